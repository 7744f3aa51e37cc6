"""`tetmat doctor`."""

from pathlib import Path

import click

from tetmat import window
from tetmat.options import data_option, file_option, force_option


@click.command("doctor")
@data_option
@click.option("--camera", default="0", metavar="SOURCE", help="The camera to try, as for serve. Default: the first.")
@file_option(
    "--report",
    "file",
    help="Also save a report to send to a helper: these findings, the versions and the log, with no name or key.",
)
@force_option
def command(data: Path, camera: str, file: Path | None, *, force: bool) -> None:
    """Check the models, the data folder, the camera and the network, and say what to do."""
    from server.checkup import Verdict, examine, report
    from server.store.folder import new_file

    findings = []
    for part, finding in examine(data, camera):
        click.echo("\n".join(finding.lines(part)))
        findings.append((part, finding))
    if file:
        with new_file(file, data=data, overwrite=force) as saved:
            saved.write(report(findings, data).encode())
        window.say(f"Hãy gửi tệp này cho người giúp mình: {file}", f"Send this file to whoever helps you: {file}")
    if any(finding.verdict is Verdict.PROBLEM for _, finding in findings):
        raise click.exceptions.Exit(1)
