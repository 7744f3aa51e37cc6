"""`tetmat check`: replay the ledger and look for damage."""

import sys
from pathlib import Path

import click

from tetmat.options import data_option


@click.command("check")
@data_option
def command(data: Path) -> None:
    """Replay every entry, and report a damaged file, a wrong balance or a missing photo.

    The exit status is 1 if anything is wrong. The dashboard may be running.
    """
    from server.store.checking import check
    from server.store.data import open_data
    from server.web.words.keeping import check_lines
    from tetmat.progress import by_night

    with open_data(data) as opened:
        report = check(opened, by_night)
    click.echo("\n".join(check_lines(report)))
    sys.exit(1 if report.problems else 0)
