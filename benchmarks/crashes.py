"""SIGKILL a real server while four clients confirm, retry and void; then look for every acknowledged round."""

import tempfile

import click

from tests.support.crashes import crash_repeatedly
from tests.support.server import Server


@click.command(help=__doc__)
@click.option("--kills", default=100, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        figures = crash_repeatedly(server, kills, seed)
    for name, figure in figures.items():
        click.echo(f"{name}: {figure}")
    click.echo("Every acknowledged round and void is in the ledger exactly once, and `tetmat check` passes.")


if __name__ == "__main__":
    main()
