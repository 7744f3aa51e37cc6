"""Whose each stake and card is, on scripted arms and readings."""

import math
from dataclasses import replace

import numpy as np
import pytest

from scoring.cards import Card
from scoring.faces import Face
from tests.camera.scripted import GRID, SIZE, ScriptedTable, Thing, reach_of, seats_of
from vision.bets import Doubt, Trouble
from vision.live.owners import HandOwners
from vision.readings import Box, Reading, SeenCard, SeenDie
from vision.seats import Reach, Seats, Whose

FAMILY = seats_of("An", "Bình", "Chi", "Út")
STAG, GOURD, CRAB, SHRIMP = (120, 110), (270, 110), (270, 260), (430, 260)
RED, BLUE = (45.0, 60.0, 40.0), (35.0, 20.0, -55.0)


def sure(*players):
    return [((player,), True) for player in players]


def whose(seats, reach):
    return Whose.of(seats.chances(reach), reach)


@pytest.mark.parametrize("player", FAMILY.players)
@pytest.mark.parametrize("place", [STAG, GOURD, SHRIMP])
def test_an_arm_points_back_to_its_seat_wherever_it_reaches(player, place):
    assert whose(FAMILY, reach_of(player, place))[1:] == ((player,), True)


def test_neighbours_are_a_doubt_until_their_sleeves_tell():
    def seats(one, other):
        return Seats((("An", Reach((0.5, 0.3), 0.1, sleeve=one)), ("Bình", Reach((0.5, 0.3), -0.1, sleeve=other))))

    assert whose(seats(None, None), Reach((0.5, 0.3), 0.02))[1:] == (("An", "Bình"), False)
    assert whose(seats(RED, BLUE), Reach((0.5, 0.3), 0.02, sleeve=BLUE))[1:] == (("Bình",), True)


def test_players_who_change_places_are_doubted_and_then_learnt():
    seats = Seats((("An", reach_of("An", sleeve=RED)), ("Út", reach_of("Út", sleeve=BLUE))))
    assert not whose(seats, reach_of("Út", GOURD, sleeve=RED)).sure
    seats = seats.taught("An", reach_of("Út", GOURD, sleeve=RED))
    assert whose(seats, reach_of("Út", CRAB, sleeve=RED))[1:] == (("An",), True)


def test_an_arm_that_is_named_again_is_the_last_name_s_alone():
    assert FAMILY.taught("Dũng", reach_of("An")).players == ("Bình", "Chi", "Út", "Dũng")


def test_the_same_counters_go_to_whoever_laid_them_in_that_order():
    table = ScriptedTable(FAMILY)
    for player, place in [("Chi", GOURD), ("An", SHRIMP), ("Bình", (300, 120))]:
        table.lay(player, place)
    assert table.owners == sure("Chi", "An", "Bình")
    assert [stake.face for stake in table.stakes] == ["gourd", "shrimp", "gourd"]


def test_an_arm_that_passes_over_a_stake_is_not_its_owner():
    table = ScriptedTable(FAMILY).move(An=(430, 190), Bình=(200, 150))
    table.things += [Thing((430, 190)), Thing((200, 150))]
    table.wait(0.2).move(Bình=None).move(An=None).wait(0.5)
    assert {stake.box.centre: stake.whose.player for stake in table.stakes} == {(430, 190): "An", (200, 150): "Bình"}


@pytest.mark.parametrize(("player", "owners"), [("Út", ("Út",)), ("Chi", ())])
def test_a_stake_laid_under_a_head_is_of_the_arm_that_went_that_way(player, owners):
    table = ScriptedTable(FAMILY).move(**{player: (290, 130)})
    table.head = 220, 130
    table.wait(0.2).things.append(Thing(STAG))
    table.wait(0.2).head = None
    table.wait(0.1).move(**{player: None}).wait(0.5)
    assert table.stakes[0].whose.likeliest[:1] == owners


def test_an_unknown_arm_is_named_once_for_all_that_it_laid():
    table = ScriptedTable(Seats())
    table.lay("Chi", GOURD), table.lay("Chi", (400, 120)), table.lay("An", STAG)
    assert table.owners == [((), False)] * 3
    table.mat.seats = Seats().taught("Chi", table.stakes[0].whose.reach)
    assert table.wait(0.1).owners == [*sure("Chi", "Chi"), ((), False)]


def test_seats_are_asked_for_again_once_the_mat_is_seen_another_way_round():
    table = ScriptedTable(FAMILY)
    table.grid = GRID[2:] + GRID[:2]
    table.wait(5).lay("Chi", GOURD)
    assert table.owners == [((), False)]
    table.mat.seats = FAMILY.taught("Bình", table.stakes[0].whose.reach)
    table.lay("Chi", (400, 120))
    assert table.owners == sure("Bình", "Bình")


def test_a_stake_that_no_arm_left_is_nobody_s():
    table = ScriptedTable(FAMILY)
    table.things.append(Thing(CRAB))
    assert table.wait(1).stakes[0].whose == Whose()


def test_a_kind_that_is_a_player_s_decides():
    table = ScriptedTable(FAMILY)
    table.lay("Chi", GOURD, kind="An")
    assert table.owners == sure("An")


def test_a_nudged_stake_keeps_its_owner_and_one_laid_anew_does_not():
    table = ScriptedTable(FAMILY)
    bean = table.lay("An", GOURD)
    first = table.stakes[0].identity
    table.visit("Chi", GOURD, lambda: setattr(bean, "at", (295, 120)))
    assert (table.owners, table.stakes[0].identity, table.stakes[0].box.centre) == (sure("An"), first, (295, 120))
    assert table.visit("Út", bean.at, table.things.clear).stakes == ()
    table.lay("Chi", bean.at)
    assert table.owners == sure("Chi") and table.stakes[0].identity != first


def test_a_covered_note_is_remembered_until_both_are_taken():
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB, kind="vnd-10000", half=40)
    table.lay("Bình", (280, 255), kind="vnd-50000", half=45)
    assert [stake.kind for stake in table.wait(5).stakes] == ["vnd-10000", "vnd-50000"]
    assert table.owners == sure("An", "Bình")
    assert table.visit("Út", CRAB, table.things.clear).wait(0.5).stakes == ()


def test_a_note_under_another_of_its_value_is_not_that_one_nudged():
    table = ScriptedTable(FAMILY)
    under = table.lay("An", CRAB, kind="vnd-10000", half=40)
    table.lay("Bình", (295, 260), kind="vnd-10000", half=40)
    assert table.wait(5).owners == sure("An", "Bình")
    assert table.visit("An", (240, 260), lambda: table.things.remove(under)).wait(5).owners == sure("Bình")


def test_a_nudged_note_is_one_note_and_keeps_its_owner():
    table = ScriptedTable(FAMILY)
    note = table.lay("An", CRAB, kind="vnd-10000", half=40)
    assert table.visit("Bình", CRAB, lambda: setattr(note, "at", (295, 260))).wait(5).owners == sure("An")


def test_what_shows_of_a_covered_note_may_be_misread():
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB, kind="vnd-10000", half=40)
    scrap = replace(table.stakes[0], kind="vnd-200000", sure=False, box=Box(200, 220, 270, 300))
    scrap = replace(scrap, corners=((200, 220), (270, 220), (270, 300), (200, 300)), shows_at=(245, 260))
    table.misread = lambda read: read + [scrap for seen in read if seen.kind == "vnd-50000"]
    table.lay("Bình", (305, 260), kind="vnd-50000", half=40)
    assert [(stake.kind, stake.sure) for stake in table.wait(9).stakes] == [("vnd-10000", True), ("vnd-50000", True)]


def test_the_other_end_of_a_covered_note_is_no_second_note():
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB, kind="vnd-10000", half=50)
    end = replace(table.stakes[0], box=Box(220, 210, 255, 310), shows_at=(235, 260))
    end = replace(end, corners=((220, 210), (255, 210), (255, 310), (220, 310)))
    table.misread = lambda read: read + [end for seen in read if seen.kind == "vnd-50000"]
    table.lay("Bình", (305, 260), kind="vnd-50000", half=30)
    assert [stake.kind for stake in table.wait(9).stakes] == ["vnd-10000", "vnd-50000"]


def test_a_doubtful_note_keeps_its_value_when_it_is_once_read_as_a_part_of_its_neighbour():
    table = ScriptedTable(FAMILY)
    table.misread = lambda read: [replace(seen, sure=False) for seen in read]
    table.lay("An", CRAB, kind="vnd-2000", half=40)
    both = replace(table.stakes[0], kind="vnd-10000", sure=True, confidence=0.98, box=Box(230, 220, 390, 300))
    table.misread = lambda read: [replace(both, corners=((230, 220), (390, 220), (390, 300), (230, 300)))]
    assert [stake.kind for stake in table.wait(5).stakes] == ["vnd-2000"]


def test_a_note_that_shows_only_beside_the_one_upon_it_is_not_that_one_misread():
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB, kind="vnd-10000", half=40)
    under = replace(table.stakes[0], kind="vnd-200000", sure=False, box=Box(190, 220, 270, 300), shows_at=(210, 260))
    under = replace(under, corners=((190, 220), (270, 220), (270, 300), (190, 300)))
    table.misread = lambda read: [under]
    assert [stake.kind for stake in table.wait(4).stakes] == ["vnd-10000", "vnd-200000"]


@pytest.mark.parametrize(("aside", "notes"), [(13, [(1, ()), (1, ())]), (3, [(1, (2,))])])
def test_a_note_laid_nearly_on_its_like_is_counted_or_asked_about(aside, notes):
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB, kind="vnd-10000", half=40)
    table.lay("Bình", (CRAB[0] + aside, CRAB[1]), kind="vnd-10000", half=40, pattern=1)
    assert [(stake.count, stake.other_counts) for stake in table.wait(5).stakes] == notes


@pytest.mark.parametrize(("places", "doubts"), [([CRAB], [Trouble.BANKNOTE]), ([(240, 260), (300, 260)], [])])
def test_two_arms_that_leave_one_note_in_sight_are_a_doubt(places, doubts):
    table = ScriptedTable(FAMILY).move(An=(260, 260), Út=(280, 260)).wait(0.2)
    table.things += [Thing(place, "vnd-10000", half=40, pattern=place[0]) for place in places]
    table.wait(0.2).move(An=None, Út=None).wait(1)
    assert [doubt.trouble for doubt in table.at(table.now).doubts] == doubts


def test_of_two_arms_at_a_note_it_is_likelier_of_the_one_that_left_no_other():
    table = ScriptedTable(FAMILY).move(An=(262, 260), Út=(290, 260)).wait(0.2)
    table.things += [Thing((200, 260), "vnd-10000", half=30), Thing((272, 260), "vnd-20000", half=30)]
    table.wait(0.2).move(An=None, Út=None).wait(1)
    assert {stake.kind: stake.whose.likeliest for stake in table.stakes} == {
        "vnd-10000": ("An",),
        "vnd-20000": ("Út", "An"),
    }


def test_a_scrap_that_shows_later_beneath_that_note_is_the_other_arm_s_note():
    table = ScriptedTable(FAMILY).move(An=(260, 260), Út=(280, 260)).wait(0.2)
    table.things.append(Thing(CRAB, "vnd-10000", half=40))
    table.wait(0.2).move(An=None, Út=None).wait(1)
    under = replace(table.stakes[0], kind="vnd-200000", sure=False, box=Box(190, 220, 270, 300), shows_at=(210, 260))
    table.misread = lambda read: [*read, replace(under, corners=((190, 220), (270, 220), (270, 300), (190, 300)))]
    assert [set(stake.whose.likeliest) for stake in table.wait(4).stakes] == [{"An", "Út"}] * 2
    assert table.at(table.now).doubts == ()


def test_what_is_added_to_a_pile_is_the_visitor_s():
    table = ScriptedTable(FAMILY)
    pile = table.lay("An", CRAB, count=2)
    table.visit("Bình", CRAB, lambda: vars(pile).update(count=5, pattern=1))
    assert ([stake.count for stake in table.stakes], table.owners) == ([2, 3], sure("An", "Bình"))


def test_a_pile_that_fingers_changed_is_asked_about_though_it_reads_the_same():
    table = ScriptedTable(FAMILY)
    pile = table.lay("An", CRAB)
    assert table.visit("An", CRAB).stakes[0].is_certain
    table.visit("An", CRAB, lambda: vars(pile).update(pattern=1))
    assert (table.stakes[0].count, table.stakes[0].other_counts) == (1, (2,))


def test_a_thick_counter_that_is_plainly_single_is_not_asked_about_when_fingers_turn_it():
    table = ScriptedTable(FAMILY)
    table.misread = lambda counters: [replace(seen, count_chances=(1.0, *[0.0] * 7)) for seen in counters]
    cap = table.lay("An", CRAB)
    assert table.visit("An", CRAB, lambda: vars(cap).update(pattern=1)).stakes[0].is_certain


def test_a_stake_outlasts_a_reading_that_overlooks_it():
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB)
    table.misread = lambda counters: []
    assert table.wait(9).owners == sure("An")


def test_a_part_of_the_print_that_was_once_read_as_a_sure_counter_does_not_stay():
    table, drawing = ScriptedTable(FAMILY), np.random.default_rng(0).integers(0, 200, (64, 64, 3), np.uint8)
    table.misread = lambda counters: [replace(seen, crop=np.hstack([drawing + 30, drawing])) for seen in counters]
    table.lay("An", CRAB)
    table.misread = lambda counters: []
    assert table.wait(9).stakes == ()


def test_a_counter_that_was_read_only_while_somebody_was_over_the_mat_is_asked_about():
    table = ScriptedTable(FAMILY).move(Bình=STAG).wait(1.5)
    table.lay("Út", SHRIMP)
    table.misread = lambda counters: []
    assert [stake.sure for stake in table.move(Bình=None).wait(5).stakes] == [False]


def test_a_doubtful_find_that_is_not_seen_again_was_never_there():
    table = ScriptedTable(FAMILY)
    table.misread = lambda counters: [replace(seen, sure=False) for seen in counters]
    table.lay("An", CRAB)
    laid, table.misread = table.now, lambda counters: []
    assert table.wait(5).at(laid).counters == ()


def test_the_close_counts_what_was_laid_by_then_though_it_was_still_hidden():
    table = ScriptedTable(FAMILY)
    early = table.lay("Bình", GOURD)
    table.move(An=CRAB).things.append(Thing(CRAB))
    close = table.wait(0.5).now
    table.move(An=None).lay("Chi", SHRIMP)
    table.visit("Bình", GOURD, lambda: table.things.remove(early))
    assert [stake.whose.player for stake in table.stakes] == ["An", "Chi"]
    assert ([stake.whose.player for stake in table.at(close).counters], table.at(close).doubts) == (["Bình", "An"], ())


def test_a_stake_that_no_arm_left_is_a_doubt_if_it_is_first_seen_just_after_the_close():
    table = ScriptedTable(FAMILY)
    close = table.now
    table.things.append(Thing(CRAB))
    assert table.wait(0.5).at(close).doubts == (Doubt(Trouble.UNCOUNTED, Face.CRAB),)
    assert table.at(table.now).doubts == ()


def test_fingers_that_are_still_on_a_face_at_the_close_are_a_doubt():
    table = ScriptedTable(FAMILY).move(An=CRAB).wait(0.4)
    assert table.at(table.now).doubts == (Doubt(Trouble.HIDDEN, Face.CRAB),)


def test_a_hand_that_rests_beside_the_mat_is_no_doubt():
    table = ScriptedTable(FAMILY).move(An=(30, 150)).wait(0.4)
    assert table.at(table.now).doubts == ()


def test_what_is_laid_on_a_face_that_has_just_won_may_be_winnings():
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB)
    dice = [SeenDie(Face.CRAB, 1, True, Box(560, 40, 580, 60), table.frame.image)] * 3
    table.mat.revealed(table.now, Reading(tuple(dice), SIZE, 0))
    table.lay("Út", (305, 260)), table.lay("Chi", STAG)
    table.mat.covered(table.now)
    table.lay("Bình", (230, 230))
    assert [(stake.after_reveal, stake.is_certain) for stake in table.stakes] == [
        (False, True), (True, False), (False, True), (False, True),
    ]  # fmt: skip


@pytest.mark.parametrize(("kind", "may_be_winnings"), [("bean", True), ("vnd-10000", True), ("sweet", False)])
def test_another_arm_than_the_lifter_s_pays_only_in_the_winner_s_kind_or_in_notes(kind, may_be_winnings):
    table = ScriptedTable(FAMILY)
    table.lay("An", CRAB)
    since = table.now
    dice = [SeenDie(Face.CRAB, 1, True, Box(560, 140, 580, 160), table.frame.image)] * 3
    table.visit("Út", (570, 150)).mat.revealed(since, Reading(tuple(dice), SIZE, 0))
    table.lay("Bình", (320, 230), kind=kind)
    assert [stake.after_reveal for stake in table.stakes] == [False, may_be_winnings]


def test_a_bet_on_a_swept_mat_is_no_winnings_though_the_last_dice_still_lie_open():
    table = ScriptedTable(FAMILY)
    won = table.lay("An", CRAB)
    dice = [SeenDie(Face.CRAB, 1, True, Box(560, 40, 580, 60), table.frame.image)] * 3
    table.mat.revealed(table.now, Reading(tuple(dice), SIZE, 0))
    table.visit("An", CRAB, lambda: table.things.remove(won)).lay("Chi", (230, 230))
    assert [(stake.face, stake.is_certain) for stake in table.stakes] == [("crab", True)]


def test_stakes_have_owners_on_a_table_with_no_mat():
    table = ScriptedTable(FAMILY, faces=())
    table.lay("Chi", (300, 300), kind="vnd-20000", half=30)
    assert (table.owners, table.stakes[0].face) == (sure("Chi"), None)


def test_a_mat_on_which_nothing_happens_is_seldom_read():
    table = ScriptedTable()
    before = table.readings
    assert table.wait(10).readings - before <= 3


class CardTable(ScriptedTable):
    def __init__(self, seats):
        super().__init__()
        self.seats, self.cards, self.hand_owners = seats, [], HandOwners(self.visits)

    def show(self, player, names, at, hand):
        things = [Thing((at[0] + 14 * number, at[1]), name, half=6) for number, name in enumerate(names.split())]
        self.visit(player, at, lambda: self.things.extend(things))
        self.cards += [SeenCard(Card.parse(thing.kind), 1, True, thing.box, hand) for thing in things]
        return self.given

    @property
    def given(self):
        return self.hand_owners.give(1, Reading(tuple(self.cards), SIZE, 0), self.seats, 3).items


def hands(cards):
    numbers = {card.hand for card in cards}
    grouped = ([card for card in cards if card.hand == number] for number in numbers)
    return {hand[0].whose.player: " ".join(str(card.card) for card in hand) for hand in grouped}


def test_a_card_that_was_held_back_joins_its_owner_s_hand_wherever_it_lands():
    table = CardTable(FAMILY)
    table.show("An", "AS 2S", (120, 180), hand=0)
    table.show("Chi", "4H 5H 6H", (300, 290), hand=1)
    cards = table.show("An", "3S", (230, 150), hand=2)
    assert hands(cards) == {"An": "AS 2S 3S", "Chi": "4H 5H 6H"}
    assert all(card.whose.sure for card in cards)


def test_hands_that_one_person_turns_go_to_the_seats_before_which_they_lie():
    table = CardTable(FAMILY)
    places = {"An": (110, 180), "Bình": (305, 60), "Chi": (305, 300), "Út": (510, 180)}
    dealt = dict(zip(places, ["AS 2S 3S", "4H 5H 6H", "7D 8D 9D", "JC QC KC"], strict=True))
    for number, player in enumerate(places):
        cards = table.show("Út", dealt[player], places[player], hand=number)
    assert hands(cards) == dealt


def test_a_hand_of_an_unknown_arm_is_given_once_the_arm_is_named():
    table = CardTable(Seats())
    (first, *_) = table.show("Chi", "AS 2S 3S", (300, 290), hand=0)
    assert first.whose.player is None and math.isclose(first.whose.reach.heading, math.pi / 2, abs_tol=0.2)
    assert not table.hand_owners.has_news(table.seats)
    table.seats = table.seats.taught("Chi", first.whose.reach)
    assert table.hand_owners.has_news(table.seats)
    assert [card.whose[1:] for card in table.given] == sure("Chi") * 3


def test_cards_that_are_held_up_have_no_owner():
    table = CardTable(Seats()).move(Chi=(300, 200)).wait(0.5)
    table.cards = [SeenCard(Card.parse("AS"), 1, True, Box(290, 170, 310, 190), 0)]
    assert table.given[0].whose is None


def test_a_neighbour_with_no_seat_yet_is_not_taken_for_the_one_who_has():
    seats = seats_of("An").among(["An", "Bình", "Chi", "Dũng", "Út"])
    assert not whose(seats, reach_of("Dũng")).sure
    assert whose(seats, reach_of("An", GOURD)).player == "An"
