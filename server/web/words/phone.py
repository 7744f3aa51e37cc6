"""What players' phones are told."""

from flask_babel import gettext

from ledger.records import Line
from server.web.words.marks import N_
from server.web.words.names import game_name

REFUSALS = {"not-your-player": N_("This phone has not been admitted for that player.")}

_MOVES = {
    "open": N_("Starting tokens"),
    "join": N_("Starting tokens"),
    "borrow": N_("Borrowed"),
    "repay": N_("Repaid"),
    "give": N_("Lì xì"),
    "final-count": N_("Final count"),
}


def line_text(line: Line) -> str:
    if line.game:
        return " · ".join((gettext("Round %(number)s", number=line.number), game_name(line.game)))
    return str(gettext(_MOVES[line.kind]))
