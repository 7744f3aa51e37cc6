"""Train the finder of notes, and then the namer on what the finder in `models` finds."""

import time
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

import models
from training import WORK
from training.export import traced
from training.notes.networks import VOTE_SIZE, NoteFinder, NoteNamer
from training.notes.scenes import SIDE, NoteStudio, Scene
from training.optimiser import HALF_PRECISION, Optimiser
from training.pictures import paint
from training.pictures.paint import Array, Rng, pick
from training.quantise import quantise
from training.restore import restore
from training.streamline import streamline
from vision.bets.mat import project
from vision.bets.notes import NOTHING
from vision.bets.papers import FRAME, REACH, STRIDE, Paper, brightened, crop_of, from_crop, papers_in

_TO_FINDER = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]], np.float32)
_CELL = 2 * STRIDE
_TO_CELLS = np.array([[1, 0, 0.5 - _CELL / 2], [0, 1, 0.5 - _CELL / 2], [0, 0, _CELL]]) / _CELL
_PLACES = np.arange(SIDE // _CELL) * STRIDE + (STRIDE - 1) / 2
_ORDERS = np.array([np.roll(order, turn) for order in ([0, 1, 2, 3], [3, 2, 1, 0]) for turn in range(4)])


def _halved(scene: Scene) -> Array:
    return brightened(paint.resized(scene.picture, SIDE / 2, SIDE / 2))


def _cells(scene: Scene) -> Array:
    return scene.owners[_CELL // 2 :: _CELL, _CELL // 2 :: _CELL]


def _recoloured(rng: Rng, pixels: Array) -> Array:
    gains = np.exp(rng.normal(0, 0.04, 3) + rng.normal(0, 0.04) * np.array([1, 0, -1]) + rng.normal(0, 0.1))
    return cv2.transform(np.ascontiguousarray(pixels), np.diag(gains))


def _retinted(rng: Rng, crop: Array) -> Array:
    """A coloured table swings a camera's white balance so far that only the print can be trusted."""
    mixing, cast = np.eye(4, 5), pick(rng, [3, 7, 16])
    vivid = paint.log_uniform(rng, 0.6, 1.5) if rng.random() < 0.88 else rng.uniform(0, 0.5)
    hue = cv2.Rodrigues(np.full(3, rng.normal(0, pick(rng, [0.05, 0.1, 0.25]))))[0]  # turned about grey
    mixing[:3, :3] = hue * vivid + (1 - vivid) / 3
    mixing[:3, 4] = rng.normal(0, cast, 3)
    return cv2.transform(crop, mixing)


class FinderLesson:
    batch, fresh, shortest = 32, 4, 62  # pictures a step, the scenes drawn for it, and their shortest note

    def __init__(self, rng: Rng) -> None:
        self.rng, self.network = rng, NoteFinder()
        self.stock: deque[tuple[Array, Array, Array, Array]] = deque(maxlen=6000)

    def add(self, scenes: list[Scene]) -> None:
        self.stock.extend((_halved(one), _cells(one).copy(), one.corners / 2 - 0.25, one.shown) for one in scenes)

    def examples(self) -> tuple[Array, ...]:
        return tuple(map(np.array, zip(*(self._example() for _ in range(self.batch)), strict=True)))

    def _example(self) -> tuple[Array, Array]:
        pixels, cells, corners, shown = pick(self.rng, self.stock)
        points = corners[..., 0] + 1j * corners[..., 1]
        for _ in range(self.rng.integers(4)):
            pixels, cells, points = np.rot90(pixels), np.rot90(cells), 1j * (SIDE / 2 - 1 - points)
        if self.rng.random() < 0.5:
            pixels, cells, points = pixels[:, ::-1], cells[:, ::-1], SIDE / 2 - 1 - points.conj()
        along, across = points @ [-0.5, 0.5, 0.5, -0.5], points @ [-0.5, -0.5, 0.5, 0.5]
        sides = np.sort(abs(np.array([along, across])), axis=0)
        twice = (along**2 + across**2) / (sides**2).sum(0) * 1.5
        fourfold = np.exp(1j * np.angle(along**4 / abs(along) ** 3 + across**4 / abs(across) ** 3))
        weights = (shown > 0) / np.sqrt(4 + np.bincount(cells.ravel(), minlength=len(shown) + 1)[1:])
        middles, turns = points.mean(1) / REACH, (twice.real, twice.imag, fourfold.real, fourfold.imag)
        each = np.array([shown * 0 + 1, weights, middles.real, middles.imag, *np.log(sides[::-1] / REACH), *turns])
        votes = np.c_[np.zeros(VOTE_SIZE), each].astype(np.float32)[:, cells]
        votes[2] -= _PLACES / REACH
        votes[3] -= _PLACES[:, None] / REACH
        return _recoloured(self.rng, pixels), votes

    @staticmethod
    def losses(answer: Tensor, votes: Tensor) -> Tensor:
        is_note = functional.binary_cross_entropy_with_logits(answer[:, 0], votes[:, 0])
        voting = votes[:, 1] > 0
        ours, true = answer.permute(0, 2, 3, 1)[voting], votes.permute(0, 2, 3, 1)[voting]
        weights, off = true[:, 1] / true[:, 1].sum(), (ours[:, 2:] - true[:, 2:]).abs()
        error = off[:, :2].sum(1) / true[:, 5].exp() * 1.5 + off[:, 2:] @ torch.tensor([1, 1, 0.6, 0.6, 0.25, 0.25])
        merit = (ours[:, 1] + (error.detach() + 0.1).log()).abs()
        return torch.stack([3 * is_note, weights @ error, 0.2 * weights @ merit])


@dataclass(frozen=True)
class _Look:
    scene: Scene
    paper: Paper
    note: int | None  # which of the scene's


class NamerLesson:
    batch, fresh, shortest = 64, 4, 88

    def __init__(self, rng: Rng) -> None:
        self.rng, self.network = rng, NoteNamer()
        self.stock: deque[_Look] = deque(maxlen=9000)

    def add(self, scenes: list[Scene]) -> None:
        """What the finder makes of each scene, the notes as they truly lie, and places that are no note."""
        answers = models.answers("note-finder", np.array([_halved(scene) for scene in scenes]))
        for scene, answer in zip(scenes, answers, strict=True):
            answer[0] += self.rng.uniform(0, 2)  # more false finds than a reading has
            cells, taken = _cells(scene), set()
            for paper in sorted(papers_in(answer, _TO_FINDER), key=lambda paper: -cv2.countNonZero(paper.shows)):
                owners = np.bincount(cells[paper.shows > 0]) / cv2.countNonZero(paper.shows)
                note = int(owners.argmax()) - 1
                if owners[0] > 0.6 or ((note in taken or owners.max() < 0.5) and paper.shown < 0.25):
                    self.stock.append(_Look(scene, paper, None))
                elif note >= 0 and note not in taken and owners.max() > 0.55 and scene.shown[note]:
                    taken.add(note)
                    if scene.shown[note] > 0.85 and not paper.is_square and self.rng.random() < 0.3:
                        continue  # whole and flat, which is soon learnt
                    self.stock.append(_Look(scene, paper, note))
                    if self.rng.random() < 0.8:  # a second look
                        corners = _nearest(scene.corners[note], paper.corners).astype(np.float32)
                        self.stock.append(_Look(scene, replace(paper, corners=corners), note))
            if self.rng.random() < 0.3:
                self._add_stray(scene, cells)

    def _add_stray(self, scene: Scene, cells: Array) -> None:
        """A rectangle on the bare table, or a scrap of a note, which a finer scale may take for a whole one."""
        rng, scale = self.rng, self.rng.uniform(0.5, 1.6)
        place = paint.placed_at(rng.uniform(30, SIDE - 30, 2), rng.uniform(0, 7), scale, scale * rng.uniform(0.8, 2))
        corners, shows = project(place, FRAME - FRAME.mean(0)), np.zeros_like(cells)
        cv2.fillConvexPoly(shows, project(_TO_CELLS, corners).round().astype(np.int32), 255)
        paper, under = Paper(corners, shows, _TO_CELLS), cells[shows > 0]
        areas = [cv2.contourArea(scene.corners[owner - 1].astype(np.float32)) for owner in set(under.tolist()) - {0}]
        if (under > 0).mean() < 0.1 or min(areas) > 6 * paper.area:
            self.stock.append(_Look(scene, paper, None))

    def examples(self) -> tuple[Array, ...]:
        return tuple(map(np.array, zip(*(self._example() for _ in range(self.batch)), strict=True)))

    def _example(self) -> tuple[Array, int, Array]:
        rng, look = self.rng, pick(self.rng, self.stock)
        shaken = FRAME + (rng.normal(0, 0.7, (4, 2)) + rng.normal(0, 1, 2)) * (1.5, 1) * rng.uniform(0.3, 2)
        corners = project(from_crop(look.paper.corners), shaken)[
            rng.choice(_ORDERS[:: 1 if look.paper.is_square else 2])
        ]
        crop = _retinted(rng, crop_of(look.scene.picture, replace(look.paper, corners=corners)))
        if look.note is None:
            return crop, NOTHING, np.zeros(8, np.float32)
        true = project(np.linalg.inv(from_crop(corners)), _nearest(look.scene.corners[look.note], corners))
        return crop, look.scene.kinds[look.note], ((true - FRAME) / REACH).clip(-4, 4).ravel()

    @staticmethod
    def losses(answer: Tensor, kinds: Tensor, corners: Tensor) -> Tensor:
        naming = functional.cross_entropy(answer[:, : NOTHING + 1], kinds, label_smoothing=0.005)
        return torch.stack([naming, 1.5 * (answer[:, NOTHING + 1 :] - corners)[kinds != NOTHING].abs().mean()])


def _nearest(corners: Array, to: Array) -> Array:
    """The same corners, in the order that brings them closest to the others."""
    return np.asarray(corners[_ORDERS[((corners[_ORDERS] - to) ** 2).sum((1, 2)).argmin()]])


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(["finder", "namer"]))
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--minutes", default=10.0)
@click.option("--rate", default=3e-3)
@click.option("--seed", default=0)
@click.option("--afresh", is_flag=True, help="Otherwise it goes on from the last run, or from the shipped network.")
def train(name: str, data: Path, minutes: float, rate: float, seed: int, afresh: bool) -> None:
    started, rng, kept = time.monotonic(), np.random.default_rng(seed), WORK / f"note-{name}.pt"
    torch.manual_seed(seed)
    lesson = FinderLesson(rng) if name == "finder" else NamerLesson(rng)
    studio, network = NoteStudio(rng, data, shortest=lesson.shortest), lesson.network
    lesson.add([studio.scene() for _ in range(200)])
    if kept.exists() and not afresh:
        network.load_state_dict(torch.load(kept))
    elif not afresh:
        restore(network, models.FOLDER / f"note-{name}.onnx", torch.from_numpy(lesson.examples()[0]))
    if isinstance(network, NoteNamer) and afresh:
        network.start_from(load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")))
    elif isinstance(network, NoteNamer):
        network.settle()
    optimiser, recent, step = Optimiser(network.to(memory_format=torch.channels_last)), deque[Array](maxlen=100), 0
    network.train()
    while (done := (time.monotonic() - started) / 60 / minutes) < 1:
        lesson.add([studio.decoy(), *(studio.scene() for _ in range(lesson.fresh))])
        pixels, *truth = lesson.examples()
        with torch.autocast("cpu", enabled=HALF_PRECISION):
            answer = network(torch.from_numpy(pixels))
        losses = lesson.losses(answer.float(), *map(torch.from_numpy, truth))
        optimiser.step(losses.sum(), rate * min((step := step + 1) / 30, 1, (1 - done) / 0.7 + 0.01))
        recent.append(losses.detach().numpy())
        if step % 200 == 0:
            print(f"step {step}, {done:.0%}:", np.mean(recent, axis=0).round(3), flush=True)
    torch.save(network.state_dict(), kept)
    batches, file = [lesson.examples()[0] for _ in range(4)], WORK / f"note-{name}.onnx"
    quantise(traced(network, torch.from_numpy(batches[0][:1]), any_size=name == "finder"), batches, file)
    if name == "finder":
        streamline(file)


if __name__ == "__main__":
    train()
