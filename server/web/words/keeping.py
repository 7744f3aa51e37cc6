"""What a check or a restore found, for the dashboard and the command line."""

from flask_babel import gettext as _

from server.store.checking import Report
from server.store.data import Data
from server.store.restoring import Restored
from server.web.words import refusal_text
from server.web.words.names import list_of


def check_lines(report: Report) -> list[str]:
    counts = {"nights": report.nights, "entries": report.entries, "photos": report.photos}
    verdict = _("Problems found: %(count)s.", count=len(report.problems)) if report.problems else _("All is well.")
    checked = _("Nights checked: %(nights)s. Entries replayed: %(entries)s. Photos: %(photos)s.", **counts)
    return [*map(refusal_text, report.problems), checked, verdict]


def restore_lines(restored: Restored, data: Data) -> list[str]:
    nights = restored.nights
    counts = {"nights": len(nights.added + nights.replaced), "photos": restored.photos, "kits": restored.kits}
    lines = [_("Nights restored: %(nights)s. Photos: %(photos)s. Sets of dice: %(kits)s.", **counts)]
    if nights.same:
        lines.append(_("Nights that were here already, just the same: %(count)s.", count=len(nights.same)))
    if nights.kept:
        names = list_of([data.ledger.night(night_id).name for night_id in nights.kept])
        lines.append(_("Different from the backup, and left as it is here: %(names)s.", names=names))
    if restored.kits_kept:
        lines.append(
            _("Sets of dice that differ, and were left as they are here: %(count)s.", count=restored.kits_kept)
        )
    if restored.safety_copy:
        lines.append(_("What was here before is kept in %(path)s.", path=restored.safety_copy))
    return lines
