"""A night, or one player's statement, cut down for the family chat. The browser draws it, and offers the text."""

from collections import Counter
from dataclasses import dataclass, field

from flask_babel import gettext as _
from flask_babel import ngettext

from ledger.rows import NightRows
from ledger.timeline import statement, timeline
from scoring.night import Night
from scoring.settling import Parties, Settlement, uncovered
from server.web.words.amounts import amount, signed
from server.web.words.entries import day, line_title, transfer_text
from server.web.words.names import game_name

_MOST_LINES = 20


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    rows: list[tuple[str, str]]  # words, amount


@dataclass(frozen=True, slots=True)
class Share:
    title: str
    subtitle: str
    sections: list[Section] = field(default_factory=list)

    @property
    def text(self) -> str:
        lines = [f"🧧 {self.title}", self.subtitle]
        for section in self.sections:
            lines += ["", section.heading, *(f"{words}: {value}" for words, value in section.rows)]
        return "\n".join(lines)


def share_night(rows: NightRows, settling: tuple[Settlement, Parties] | None) -> Share:
    night = rows.state()
    results = [
        (f"{place}. {player.name}", signed(player.result, night.token_value)) for place, player in night.standings
    ]
    if night.supply_result:
        results.append((_("The supply"), signed(night.supply_result, night.token_value)))
    rounds = ngettext("%(num)s round", "%(num)s rounds", night.played)
    sections = [Section(_("Won and lost"), results), *_transfers(night, settling, None)]
    return Share(night.name, f"{day(rows.time(1))} · {rounds}", sections)


def share_statement(rows: NightRows, player_id: str, settling: tuple[Settlement, Parties] | None) -> Share:
    night = rows.state()
    player, value = night.player(player_id), night.token_value
    lines = [line for line in statement(timeline(rows), player.id) if line.kind not in ("open", "join")]
    summary = [(_("Started with"), amount(player.start, value)), (_("Holds"), amount(player.balance, value))]
    if player.loan:
        summary.append((_("Owes the supply"), amount(player.loan, value)))
    summary.append((_("Won or lost"), signed(player.result, value)))
    sections = [Section(_("In all"), summary)]
    by_game: Counter[str] = Counter()
    for line in lines:
        if line.game:
            by_game[line.game] += line.change
    if by_game:
        sections.append(Section(_("By game"), [(game_name(game), signed(net, value)) for game, net in by_game.items()]))
    if lines:
        heading = (
            _("Round by round") if len(lines) <= _MOST_LINES else _("The last %(count)s changes", count=_MOST_LINES)
        )
        sections.append(
            Section(heading, [(line_title(line), signed(line.change, value)) for line in lines[-_MOST_LINES:]])
        )
    return Share(player.name, f"{night.name} · {day(rows.time(1))}", sections + _transfers(night, settling, player.id))


def _transfers(night: Night, settling: tuple[Settlement, Parties] | None, player_id: str | None) -> list[Section]:
    """None while they are out of date: a wrong amount must not go round the family."""
    if settling is None or uncovered(*settling):
        return []
    settlement, parties = settling
    only = player_id and parties.of(f"{night.id}/{player_id}")
    rows = []
    for transfer in settlement.transfers:
        if only in (None, parties.of(transfer.payer), parties.of(transfer.payee)):
            rows.append((transfer_text(parties, transfer, done=transfer.paid), amount(transfer.amount)))
    nights = len(settlement.nights)
    heading = _("Who pays whom") if nights == 1 else _("Who pays whom, over %(count)s nights", count=nights)
    return [Section(heading, rows)] if rows else []
