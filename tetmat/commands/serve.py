"""`tetmat serve`."""

import contextlib
import os
import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scoring.refusal import Refusal
from tetmat.options import data_option

if TYPE_CHECKING:
    from server.services import Services

_STOPPING_SECONDS = 5


@click.command("serve")
@data_option
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8686, or the next free one.")
@click.option("--no-browser", is_flag=True, help="Print the sign-in link instead of opening it.")
@click.option("--lan", is_flag=True, help="Let phones and a television on this network connect.")
@click.option("--address", metavar="IP", help="The one address of this computer at which they may connect.")
@click.option("--camera", metavar="SOURCE", help="Watch a camera number, a video file or a stream's address.")
@click.option("--demo", is_flag=True, help="Try tetmat with sample pictures, in a folder that is thrown away.")
def command(
    data: Path, port: int | None, no_browser: bool, lan: bool, address: str | None, camera: str | None, demo: bool
) -> None:
    """Start the dashboard and open it in the browser, signed in."""
    from server import folder_lock
    from server.services import Services
    from server.store.data import verify_not_lost
    from server.web.serving import link_from_running_server, serve
    from server.web.words import refusal_text

    stop_asked = _listen_for_stop()
    with contextlib.ExitStack() as stack:
        if demo:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tetmat-demo-")))
        try:
            stack.enter_context(folder_lock.hold(data))
        except Refusal as refusal:
            link = None if no_browser or refusal.code != "already-running" else link_from_running_server(data)
            if link is None:
                raise
            click.echo(refusal_text(refusal))
            _open(link)
            return

        verify_not_lost(data)
        services = stack.enter_context(Services(data, demo=demo, camera_source=camera))
        page = _start_demo(services) if demo else None
        dashboard = stack.enter_context(serve(services, port, address))
        network = services.access.network
        click.echo("This is a demo: nothing is kept." if demo else f"Data folder: {data}")
        if lan or network.left_on:
            try:
                network.open()
                click.echo(f"Phones and the television: scan the codes at {dashboard.url}/devices")
            except Refusal as refusal:
                click.echo(refusal_text(refusal), err=True)
        click.echo(f"tetmat is running at {dashboard.url} (Ctrl-C stops it)")
        if no_browser:
            _show(dashboard.sign_in_link(page))
        elif not stop_asked():  # a text-mode browser would hold this thread until it quits
            threading.Thread(target=_open, args=(dashboard.sign_in_link(page),), daemon=True).start()
        while not stop_asked():
            time.sleep(0.2)
    click.echo("tetmat has stopped.")


def _listen_for_stop() -> Callable[[], bool]:
    """Ctrl-C is only noted. As an exception it could land in the middle of stopping, and leave threads running."""
    asked: list[float] = []

    def note(*_: object) -> None:
        asked.append(time.monotonic())
        if asked[-1] - asked[0] > _STOPPING_SECONDS:  # stuck; what was confirmed is on disk already
            os._exit(1)

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, note)
    return lambda: bool(asked)


def _start_demo(services: "Services") -> str:
    from server.table.demo import start_demo

    return f"/nights/{start_demo(services.table)}"


def _open(link: str) -> None:
    if not webbrowser.open(link):
        _show(link)


def _show(link: str) -> None:
    click.echo(f"Sign in with this link, which works once: {link}")
