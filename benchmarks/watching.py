"""The live camera's cost and speed: python -m benchmarks.watching cost|delay|still|slow. Linux, Chromium and ffmpeg."""

import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.owners import seats_of, staged
from benchmarks.readers import baseline_pass
from benchmarks.soak import usage
from scoring.actions import Open
from scoring.settings import Settings
from server.access import Role
from server.camera.outlook import Camera, CameraKind
from server.services import Services
from tests.support.browsers import CHROMIUM
from tests.support.filming.film import Film, Lens
from tests.support.filming.lessons import play_a_round
from tests.support.filming.play import Play, Stake
from tests.support.filming.samples import covered, picture
from tests.support.filming.staging import FACES, Staging
from tests.support.filming.teaching import taught
from tests.support.programs import need
from tests.support.server import Server, free_port
from training.pictures.paint import pick
from vision.cards import read_cards
from vision.live.pipeline import Pipeline, Setup
from vision.photos import encode
from vision.readings import NOTHING_KNOWN, Image, Known
from vision.sources.capture import video_frames

FRAMES_A_PASS = 50
# The film is played in a video element whose stream stands in for the camera, so the page knows the film's time.
# The log has that time whenever three dice come onto the screen.
PLAY_FILM = """() => {
    window.film = Object.assign(document.createElement("video"), { src: "/film.mp4", muted: true });
    navigator.mediaDevices.getUserMedia = () => film.play().then(() => film.captureStream());
    window.log = [];
    let was = false;
    new MutationObserver(() => {
        const shown = document.querySelectorAll("button.die .face-name").length >= 3;
        if (shown && !was) log.push(film.currentTime);
        was = shown;
    }).observe(document.body, { childList: true, subtree: true });
}"""


@contextlib.contextmanager
def console(
    serve: Sequence[str] = (), chromium: Sequence[str] = (), staging: Staging | None = None
) -> Iterator[tuple[Any, Page]]:
    """A server with these flags, and the console of a night on it, which bets on the mat of a staged table."""
    with tempfile.TemporaryDirectory() as data, contextlib.ExitStack() as stack:
        if staging:
            taught(staging, Path(data))
        with Services(Path(data)) as services:
            night = services.table.start(Open("Tết", tuple("ABCD"), 1000, Settings())).id
            if staging:
                services.mats.lessons.choose(night, "counters", 1)
        server, playwright = stack.enter_context(Server(data, *serve)), stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=need(*CHROMIUM), args=["--disable-gpu", *chromium])
        page = browser.new_page(locale="en-US")
        page.set_default_timeout(120_000)
        page.goto(server.link(Role.DEALER, night))
        page.wait_for_selector("#camera-start:enabled", state="attached")
        yield server, page
        browser.close()


def dismiss(server: Any, page: Page) -> None:
    night = f"/ui/nights/{page.url.rpartition('/')[2]}"
    draft = server.call("GET", f"{night}/state")[1]["night"]["round"]["id"]
    server.call("POST", f"{night}/drafts/{draft}/again", {})


def as_h264(film: Film, video: Path, *options: str, rate: int = 10) -> Path:
    plain = film.save(video.with_suffix(".avi"), rate)
    subprocess.run(["ffmpeg", "-v", "error", "-i", plain, *options, "-pix_fmt", "yuv420p", video], check=True)
    return video


def share_of_a_core(server: Any, seconds: float) -> float:
    def used() -> float:
        fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(5)  # for the first seconds of a rest, the table is read more often
    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("baseline", type=click.Path(exists=True, path_type=Path))
@click.option("--each", default=3, show_default=True, help="Rounds at a table.")
@click.option("--seed", default=3000, show_default=True)
def cost(baseline: Path, each: int, seed: int) -> None:
    """CPU time for a second of play with owners, decoding included, in turns with passes of a baseline network."""
    cv2.setNumThreads(1)
    one_pass = baseline_pass(baseline)
    for way in ("same", "cash", "cards"):
        staging = replace(staged(way, seed), kept=True)
        play, passes = Play(staging, seed=seed), []
        for _ in range(each):
            play_a_round(play, own_kinds=False, notes=way == "cash")
        with tempfile.TemporaryDirectory() as folder:
            setup = Setup("cards", read_cards) if staging.cards else taught(staging, Path(folder))
            pipeline = Pipeline(replace(setup, seats=seats_of(staging)))
            video = as_h264(play.film, Path(folder, "film.mp4"), "-preset", "veryfast")
            began = time.process_time()
            for number, frame in enumerate(video_frames(video)):
                pipeline.see(frame)
                if number % FRAMES_A_PASS == 0:
                    before = time.process_time()
                    one_pass()
                    passes.append(time.process_time() - before)
            a_second = (time.process_time() - began - sum(passes)) / play.now
        ratio = a_second / statistics.median(passes)
        click.echo(f"{way}: {play.now:.0f} s of play, {a_second * 1000:.0f} ms a second, {ratio:.2f} passes")


@main.command()
@click.option("--tables", default=4, show_default=True)
@click.option("--each", default=5, show_default=True, help="Rolls in a table's film.")
@click.option("--times", default=5, show_default=True, help="That each film is played.")
@click.option("--rate", default=30, show_default=True, help="The camera's frames a second.")
@click.option("--seed", default=3000, show_default=True)
def delay(tables: int, each: int, times: int, rate: int, seed: int) -> None:
    """From the last die's lying open to all three on a Chromium console, in real time. One that never came is inf."""
    delays: list[float] = []
    for table in range(seed, seed + tables):
        play = Play(replace(Staging.any(table), kept=True), seed=table)
        play.bet(Stake(1, play.stage.staging.kinds[0], pick(play.rng, FACES)))  # which rides
        for _ in range(each):
            play.shake().lift(pick(play.rng, ["lift", "lift", "tip", "slide"]), play.rng.uniform(0.4, 0.9)).wait(0.3)
        with tempfile.TemporaryDirectory() as folder, console(staging=play.stage.staging) as (server, page):
            quick = "-preset", "ultrafast", "-tune", "fastdecode"
            video = as_h264(play.wait(0.5).film, Path(folder, "film.mp4"), *quick, rate=rate)
            server.call("POST", "/api/read/dice", data=encode(play.picture))  # the models load
            page.route("**/film.mp4", lambda route, _, video=video: route.fulfill(path=video))
            page.evaluate(PLAY_FILM)
            page.click("#camera-start")
            for _ in range(times):
                for played in play.rounds:
                    until = played.clear + 1.2
                    page.wait_for_function("until => film.ended || film.currentTime > until", arg=until, polling=100)
                    shown = (at for at in page.evaluate("log.splice(0)") if at >= played.lifted)
                    delays.append(next(shown, np.inf) - played.clear)
                    dismiss(server, page)
                page.evaluate("() => { film.currentTime = 0; return film.play(); }")
            click.echo(" ".join(f"{seconds:.2f}" for seconds in delays[-times * each :]))
            click.echo(f"The server: {usage(server.process.pid)}; load {os.getloadavg()[0]:.1f}")
    median, p95 = np.percentile(delays, [50, 95], method="higher")
    click.echo(f"{len(delays)} rolls: median {median:.2f} s, 95th percentile {p95:.2f} s")


@main.command()
@click.option("--seconds", default=12.0, show_default=True)
@click.option("--height", default=1080, show_default=True, help="Of the camera's picture.")
def still(seconds: float, height: int) -> None:
    """The server's share of one core while it watches still dice, under a flickering lamp, with a console open."""
    table = cv2.resize(picture("roll-1"), (height * 16 // 9, height)).astype(np.uint8)
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder, "table.mjpeg")
        frames = Film(Lens(flicker=0.05, noise=3)).hold(0.5, table).frames(30)
        video.write_bytes(b"".join(encode(frame.image) for frame in frames))
        click.echo(f"{height} lines, from the browser: {watched_by_browser(video, seconds):.1%}")
        click.echo(f"{height} lines, MJPEG at 30 a second: {watched_as_stream(video, seconds):.1%}")


def watched_by_browser(video: Path, seconds: float) -> float:
    fake = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with console(chromium=(*fake, f"--use-file-for-fake-video-capture={video}")) as (server, page):
        page.click("#camera-start")
        page.wait_for_selector(".camera-mark")
        return share_of_a_core(server, seconds)


def watched_as_stream(video: Path, seconds: float) -> float:
    address = f"http://127.0.0.1:{free_port()}/"
    play = ["-v", "quiet", "-re", "-f", "mjpeg", "-framerate", "30", "-i", "concat:" + "|".join([str(video)] * 600)]
    with subprocess.Popen(
        ["ffmpeg", "-nostdin", *play, "-c", "copy", "-f", "mpjpeg", "-listen", "1", address]
    ) as camera:
        try:
            with console(serve=("--camera", address)) as (server, page):
                page.wait_for_selector(".camera-mark")
                return share_of_a_core(server, seconds)
        finally:
            camera.kill()


@main.command()
@click.option("--reading", default=0.5, show_default=True, help="Seconds to add to every reading.")
def slow(reading: float) -> None:
    """Ten frames a second into a slowed reader: how old each is when it is read, and whether the rolls get through."""
    tables = [table for name in ("roll-1", "roll-2", "roll-3", "roll-4") for table in (covered(), picture(name))]
    sent: list[float] = []
    ages: list[float] = []
    with tempfile.TemporaryDirectory() as data, Services(Path(data)) as services:
        night = services.ledger.create_night(Open("Tết", ("A", "B"), 100, Settings())).id
        read = services.table.read

        def slowed(night_id: str, image: Image, known: Known = NOTHING_KNOWN) -> Any:
            number = sum(int(image[8, 16 * bit + 8, 0] > 128) << bit for bit in range(12))
            ages.append(time.monotonic() - sent[number])
            time.sleep(reading)
            return read(night_id, image, known)

        services.table.read = slowed  # type: ignore[method-assign]
        for table in tables:
            for _ in range(40):
                frame = table.copy()
                for bit in range(12):  # its number, in the corner
                    frame[:16, 16 * bit : 16 * bit + 16] = 124 + 8 * (len(sent) >> bit & 1)
                jpeg = encode(frame)
                sent.append(time.monotonic())
                services.watch.upload(night, Camera(CameraKind.CONSOLE), jpeg)
                time.sleep(0.1)
        snapshot = services.table.snapshot(night)
    rolls = sum(bool(draft["dice"]) for draft in (*snapshot["waiting"], snapshot["round"]))
    click.echo(
        f"{len(sent)} frames sent, {len(ages)} read, the oldest {max(ages):.2f} s old; {rolls} of 4 rolls proposed"
    )


if __name__ == "__main__":
    main()
