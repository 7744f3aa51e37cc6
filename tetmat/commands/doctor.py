"""`tetmat doctor`."""

from pathlib import Path

import click

from tetmat.options import data_option


@click.command("doctor")
@data_option
@click.option("--camera", default="0", metavar="SOURCE", help="The camera to try, as for serve. Default: the first.")
def command(data: Path, camera: str) -> None:
    """Check the models, the data folder, the camera and the network, and say what to do."""
    from tetmat.checkup import Verdict, examine

    failed = False
    for part, finding in examine(data, camera):
        click.echo(f"{finding.verdict:<8}{part}: {finding.fact}")
        if finding.advice:
            click.echo(f"{'':<8}{finding.advice}")
        failed |= finding.verdict is Verdict.PROBLEM
    if failed:
        raise click.exceptions.Exit(1)
