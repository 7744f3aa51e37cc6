"""Rounds in which something goes wrong with the camera, or somebody meddles with the dice."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tests.support.filming.film import Lens, Trouble
from tests.support.filming.play import Play, Stake
from tests.support.filming.staging import FACES, Staging
from training.pictures.paint import pick

BLINDING: tuple[Trouble, ...] = ("flare", "dark", "white", "blur", "freeze", "gap")
TURNING: tuple[Trouble, ...] = ("turn", "half-turn", "mirror")
LENSES = (Lens(), Lens(), Lens(flicker=0.1, noise=5), Lens(tremor=1))
# What is done to dice that lie open, and is no roll.
MEDDLING: dict[str, Callable[[Play], object]] = {
    "covered unshaken": lambda play: play.cover().wait(1).lift().wait(0.4),
    "die turned": lambda play: play.turn_die(pick(play.rng, FACES)).wait(0.4),
    "dice put down": lambda play: play.set_dice().wait(0.4),
    "arm over dice": lambda play: play.reach(1, "plate"),
}
UPSETS = (
    *("none",) * 6,
    *("thrown",) * 2,
    "peek",
    *MEDDLING,
    *(f"{trouble} {when}" for trouble in BLINDING for when in ("shown", "betting", "reveal")),
    *(f"{trouble} {when}" for trouble in TURNING for when in ("shown", "covered")),
)


def play_round(play: Play, upset: str) -> None:
    """One stake, laid at the last moment, keeps a round short. It is swept only now and then."""
    rng, staging = play.rng, play.stage.staging
    trouble, _, when = upset.partition(" ")
    spoil = partial(play.upset, next((each for each in (*BLINDING, *TURNING) if each == trouble), "flare"))
    if upset != "thrown":
        play.shake(in_view=rng.random() < 0.3)
    if when == "covered":
        spoil()
    if when == "betting":
        spoil(rng.uniform(1.3, 3.2))
    seat = int(rng.integers(1, staging.seats))
    play.bet(Stake(seat, staging.kinds[seat - 1], pick(rng, FACES))).wait(0.2)
    if when == "reveal":
        spoil(rng.uniform(1.3, 3), after=-0.9)
    if upset == "peek":
        play.peek()
    if upset == "thrown":
        play.throw()
    else:
        play.lift(pick(rng, ["lift", "lift", "tip", "slide"]), rng.uniform(0.4, 0.9))
    play.wait(1.8 if when in ("betting", "reveal") else 0.4)
    if when == "shown":
        spoil(seconds := rng.uniform(0.4, 3) if trouble in BLINDING else np.inf)
        play.wait(min(seconds, 3) + 1.2 if trouble in BLINDING else 1.5)
    elif upset in MEDDLING:
        MEDDLING[upset](play)
    if len(play.stakes) > 3:
        play.sweep().wait(0.3)


def upset_play(seed: int, each: int) -> tuple[Play, list[str]]:
    """So many rounds at that seed's table, and the upset of each."""
    play = Play(Staging.any(seed), LENSES[seed % len(LENSES)], seed)
    upsets = [UPSETS[at] for at in play.rng.permutation(len(UPSETS))[:each]]
    for upset in upsets:
        play_round(play, upset)
    return play, upsets
