"""`tetmat backup`: the ledger, photos and kits in one file."""

import os
from pathlib import Path

import click

from tetmat.options import by_night, data_option, force_option


@click.command("backup")
@data_option
@click.argument("file", type=click.Path(), default=".")
@force_option
def command(data: Path, file: str, *, force: bool) -> None:
    """Write the ledger, photos, kits and recorded calls to one file. The dashboard may be running.

    If FILE is a folder, or is left out, the backup is named after the date and time. It holds no keys. The exit
    status is 1 if something damaged had to be left out.
    """
    from server.store.backup import backup_name, write_backup
    from server.store.data import read_data
    from server.store.folder import new_file
    from server.web.words.keeping import backup_lines

    with read_data(data) as opened:
        path = Path(file)
        if path.is_dir() or file.endswith(("/", os.sep)):
            path /= backup_name(opened)
        with new_file(path, data=data, overwrite=force) as output:
            done = write_backup(opened, output, by_night)
    for line in backup_lines(done):
        click.echo(line, err=True)
    if not done.whole:
        raise click.ClickException(f"The backup {path} is not complete. Run: tetmat repair, and back up again.")
    click.echo(f"Backed up to {path}")
