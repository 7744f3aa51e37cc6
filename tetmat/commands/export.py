"""`tetmat export`: a night as CSV, JSON or a workbook."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scoring.names import name_key
from scoring.refusal import Refusal
from tetmat.options import data_option, file_option, force_option

if TYPE_CHECKING:
    from ledger import NightSummary


@click.command("export")
@data_option
@click.argument("night", required=False)
@click.option(
    "--format", "form", type=click.Choice(["csv", "json", "xlsx"]), help="Default: as FILE ends, or else csv."
)
@file_option("--output", "-o", help="Write to this file, and not to standard output.")
@force_option
@click.option("--list", "listing", is_flag=True, help="List the nights, newest first, and export nothing.")
def command(
    data: Path, night: str | None, form: str | None, output: Path | None, *, force: bool, listing: bool
) -> None:
    """Export a night as CSV, as an Excel workbook, or as JSON with everything.

    NIGHT is its id or its name; without it, the newest night. The dashboard may be running.
    """
    from ledger.export import write_csv, write_json
    from server.store.data import read_data
    from server.store.folder import new_file
    from server.web.words import refusal_text
    from server.web.words.reasons import reason_text

    with read_data(data) as opened:
        nights = opened.ledger.nights()
        for name in opened.ledger.set_aside.values():
            click.echo(refusal_text(Refusal("night-set-aside", night=name)), err=True)
        if listing:
            for each in nights:
                click.echo(f"{each.night.id}  {each.started:%Y-%m-%d %H:%M}  {each.night.name}")
            return
        if not nights:
            raise Refusal("no-data", path=str(data))
        night_id = nights[0].night.id if night is None else _find(nights, night)
        file = io.BytesIO()  # written afterwards, so that a failure to write is not blamed on the ledger
        with opened.ledger.reading(night_id) as rows:
            form = form or (output.suffix.lower().lstrip(".") if output else "csv")
            if form == "json":
                write_json(rows, file)
            elif form == "xlsx":
                from server.web.review.workbook import write_night

                write_night(rows, file)
            else:
                write_csv(rows, file, reason_text)
    if output is None or str(output) == "-":
        click.echo(file.getvalue(), nl=False)
    else:
        with new_file(output, data=data, overwrite=force) as destination:
            destination.write(file.getvalue())


def _find(nights: list["NightSummary"], wanted: str) -> str:
    ids = [each.night.id for each in nights if wanted == each.night.id or name_key(wanted) == name_key(each.night.name)]
    if not ids:
        raise Refusal("no-night-matches", night=wanted)
    if len(ids) > 1:
        raise Refusal("several-nights-match", night=wanted, ids=ids)
    return ids[0]
