"""How long the dashboard takes to be ready: python -m benchmarks.startup."""

import statistics
import tempfile
import time

import click

from tests.support.server import Server


def seconds_to_first_page(*flags: str) -> float:
    with tempfile.TemporaryDirectory() as data:
        start = time.perf_counter()
        with Server(data, *flags) as server:
            if server.call("GET", "/")[0] != 200:
                raise click.ClickException(server.output)
            return time.perf_counter() - start


@click.command()
@click.option("--runs", default=10, type=click.IntRange(1), show_default=True)
def main(runs: int) -> None:
    """Time from starting `tetmat serve` on a new data folder to its home page having been served."""
    for flags in ((), ("--lan",), ("--demo",)):
        times = [seconds_to_first_page(*flags) for _ in range(runs)]
        click.echo(f"{' '.join(('serve', *flags))}: median {statistics.median(times):.2f} s, most {max(times):.2f} s")


if __name__ == "__main__":
    main()
