"""Plays one round of the demo in Chromium and saves the manual's pictures: python -m docs.images.record."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, expect, sync_playwright

from sample_images import samples
from tests.support.browsers import PATIENCE_MS
from tests.support.server import Server

FOLDER = Path(__file__).parent
SCREEN = (1280, 800)
MOVING_SIZE = (880, 550)
SAMPLE = next(sample for sample in samples() if sample.name == "roll-2")


def picture_of(page: Page) -> Image.Image:
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    page.evaluate("scrollTo(0, 0)")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save_still(page: Page, name: str) -> None:
    picture_of(page).quantize(dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


class Film:
    def __init__(self) -> None:
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []

    def hold(self, picture: Image.Image, seconds: float) -> None:
        self._frames.append(picture.resize(MOVING_SIZE, Image.Resampling.LANCZOS).quantize(dither=Image.Dither.NONE))
        self._milliseconds.append(round(1000 * seconds))

    def tap(self, page: Page, selector: str) -> None:
        """Rings what is about to be tapped, and taps it."""
        target = page.locator(selector)
        expect(target).to_be_enabled()
        picture, box = picture_of(page), target.bounding_box()
        assert box is not None
        corners = (box["x"] - 8, box["y"] - 8, box["x"] + box["width"] + 8, box["y"] + box["height"] + 8)
        ImageDraw.Draw(picture).rounded_rectangle(corners, radius=18, outline="#1456c8", width=7)
        self.hold(picture, 0.8)
        target.click()

    def save(self, name: str) -> None:
        first, *rest = self._frames
        first.save(FOLDER / name, save_all=True, append_images=rest, duration=self._milliseconds, loop=0, optimize=True)


def open_page(browser: Browser, url: str, size: tuple[int, int]) -> Page:
    device = browser.new_context(
        locale="en-US", viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce"
    )
    page = device.new_page()
    page.goto(url)
    return page


def record(browser: Browser, server: Server) -> None:
    expect.set_options(timeout=PATIENCE_MS)
    console = open_page(browser, server.first_link, SCREEN)
    console.wait_for_url("**/nights/*")
    television = console.context.new_page()  # the dealer's own browser needs no code
    television.goto(f"{server.url}/tv")
    devices = console.context.new_page()
    devices.goto(f"{server.url}/devices")
    phone = open_page(browser, devices.get_by_text(f"{server.url}/j/").inner_text(), (360, 640))
    phone.locator("#names button").nth(1).click()
    console.click(".admission .primary")
    expect(console.locator(".admission")).to_have_count(0)
    expect(phone.locator(".mat")).to_be_visible()
    save_still(phone, "phone.png")

    film = Film()
    film.hold(picture_of(console), 1.2)
    film.tap(console, "#players button >> nth=3")
    film.tap(console, "[data-key='mat/crab']")
    expect(console.locator("[data-key='mat/crab'] .own")).to_be_visible()
    film.tap(console, f"[data-sample={SAMPLE.name}]")
    expect(console.locator("#dice .die .face-name")).to_have_text(list(SAMPLE.faces))  # never picture a misreading
    film.hold(picture_of(console), 2.5)
    save_still(console, "console.png")
    film.tap(console, "#confirm")
    expect(television.locator(".hand-over")).to_be_visible()
    film.hold(picture_of(television), 3.5)
    save_still(television, "table-screen.png")
    film.save("round.gif")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "--demo", "--lan") as demo,
        sync_playwright() as playwright,
    ):
        record(playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]), demo)
