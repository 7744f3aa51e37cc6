"""What a night's settings and their values are called."""

from flask_babel import gettext as _

from scoring.settings import CHOICES, Settings
from server.web.words.amounts import amount
from server.web.words.marks import N_
from server.web.words.names import FACES

_NAMES = {
    "sixth": N_("The sixth face"),
    "bank": N_("Bank in bầu cua"),
    "style": N_("Cards"),
    "pot_ties": N_("A tie in cào rùa"),
    "dealer_ties": N_("A tie in cào cái"),
    "rounds": N_("Number of rounds"),
    "rotation": N_("Who deals next"),
    "broke": N_("With no tokens left"),
    "triples": N_("Three of a kind (sáp)"),
    "multipliers": N_("Strong hands pay more"),
    "min_bet": N_("Smallest bet"),
    "max_bet": N_("Largest bet"),
}
_CHOICES = {
    "sixth": FACES,
    "bank": {"supply": N_("The supply"), "dealer": N_("The dealer")},
    "style": {"south": N_("South (bài cào)"), "north": N_("North (ba cây)")},
    "pot_ties": {"split": N_("Split the pot"), "playoff": N_("Play it off")},
    "dealer_ties": {"push": N_("Nobody pays"), "dealer": N_("The dealer wins")},
    "rotation": {"fixed": N_("The same dealer"), "rotate": N_("The next seat"), "capture": N_("By capture")},
    "broke": {"out": N_("You are out"), "borrow": N_("You may borrow"), "tab": N_("You play on a tab")},
}


def setting_name(setting: str) -> str:
    return str(_(_NAMES[setting]))


def setting_choices(setting: str) -> dict[str, str]:
    return {choice: str(_(_CHOICES[setting][choice])) for choice in CHOICES[setting]}


def changed_settings(before: Settings, after: Settings, token_value: int | None) -> list[str]:
    """A line such as "Largest bet: no limit → 50" for each setting that differs."""
    old = before.as_json()
    return [
        f"{setting_name(name)}: {_value(name, old[name], token_value)} → {_value(name, new, token_value)}"
        for name, new in after.as_json().items()
        if new != old[name]
    ]


def _value(setting: str, value: str | int | None, token_value: int | None) -> str:
    match value:
        case str():
            return setting_choices(setting)[value]
        case bool():
            return str(_("in play") if value else _("not in play"))
        case int():
            return amount(value, None if setting == "rounds" else token_value)
        case None:
            return str(_("no limit"))
