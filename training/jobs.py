"""The three training jobs: what each draws, and what its networks are asked."""

from abc import ABC, abstractmethod
from functools import cached_property
from itertools import product

import huggingface_hub
import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from scoring.faces import Face
from training import augment
from training.art.library import Library
from training.false_alarms import FalseAlarms
from training.finder_loss import finder_loss, proposals
from training.keeping import kept_finds, kept_looks
from training.look_loss import choose_crops, look_loss
from training.networks import EMBEDDING_SIZE, build
from training.optimiser import HALF_PRECISION
from training.pictures import bricks, cube
from training.pictures.card_scenes import draw_card_scene
from training.pictures.decks import Deck
from training.pictures.dice_scenes import TURNS, draw_close_up, draw_dice_scene
from training.pictures.dice_sets import draw_dice_set
from training.pictures.labels import SHOWN, SPOT, Scene
from training.pictures.mat_designs import draw_mat_design
from training.pictures.paint import Array, Rng
from training.pictures.photo_scenes import draw_photo_scene
from training.pictures.surfaces import draw_surface
from vision.spots import DIE_LENS, FACE_LENS, INDEX_LENS, Lens, Pyramid


class Job(ABC):
    names: tuple[str, ...]  # of its networks
    batch: int
    capacity: int  # how many examples are kept to be seen again

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.half_precision = device.type == "cuda" or HALF_PRECISION
        self.library = Library.load()
        self.networks = nn.ModuleDict({name: build(name) for name in self.names})
        self.before: nn.ModuleDict | None = None  # the networks as they began, if their answers are to be kept

    @abstractmethod
    def draw(self, rng: Rng) -> tuple[Array, ...]: ...

    @abstractmethod
    def losses(self, pixels: Tensor, labels: Tensor, step: int) -> dict[str, Tensor]: ...

    def begin(self) -> None:  # noqa: B027 - most networks start from their random weights
        """Set the first weights, when there are none to carry on from."""

    @abstractmethod
    def inputs(self, pixels: Array, labels: Array) -> tuple[Array, ...]:
        """For each network, what it would be shown of these examples."""

    def ask(self, name: str, pixels: Tensor, networks: nn.ModuleDict | None = None) -> Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.half_precision):
            return (networks or self.networks)[name](pixels).float()


class FindAndLook(Job):
    """A finder, and the network that looks closely at what it proposes, trained together."""

    lens: Lens
    square: bool
    crops_a_scene: int

    @cached_property
    def grid(self) -> Tensor:
        return torch.from_numpy(self.lens.grid.T.reshape(self.lens.side, -1, 3)).to(self.device)

    def inputs(self, pixels: Array, labels: Array) -> tuple[Array, ...]:
        spots = [rows[rows[:, SHOWN] > 0, SPOT].reshape(-1, 3, 2) for rows in labels]
        return pixels, np.concatenate(
            [Pyramid(scene).cut(its, self.lens) for scene, its in zip(pixels, spots, strict=True)]
        )

    def losses(self, pixels: Tensor, labels: Tensor, step: int) -> dict[str, Tensor]:
        for _ in range(step % (2 if self.square else 4)):
            pixels, labels = (augment.mirrored if self.square else augment.quarter_turned)(pixels, labels)
        pixels = augment.relit(pixels)
        finder, looker = self.names
        maps = self.ask(finder, pixels)
        stride = pixels.shape[1] // maps.shape[2]
        with torch.no_grad():
            proposed, heat = proposals(maps, stride, most=24)
            count = len(pixels) * self.crops_a_scene
            crops = choose_crops(pixels, labels, proposed, heat, self.grid, count, self.square)
            crops = self.false_alarms.added_to(crops, count // 4)
        answers = self.ask(looker, crops.pixels)
        self.false_alarms.note(crops, answers[:count].detach())
        losses = {"find": finder_loss(maps, labels, stride)} | look_loss(answers, crops)
        if self.before:
            losses["kept-finds"] = kept_finds(maps, self.ask(finder, pixels, self.before))
            losses["kept-looks"] = kept_looks(answers, self.ask(looker, crops.pixels, self.before), crops)
        return losses

    @cached_property
    def false_alarms(self) -> FalseAlarms:
        return FalseAlarms()


class Cards(FindAndLook):
    names = ("card-finder", "card-namer")
    batch, capacity = 12, 20_000
    lens, square, crops_a_scene = INDEX_LENS, False, 20

    def draw(self, rng: Rng) -> tuple[Array, ...]:
        deck = Deck(rng, self.library)
        drawn = [draw_card_scene(rng, self.library, deck) for _ in range(6)]
        return _stacked([*drawn, *(draw_photo_scene(rng, self.library) for _ in range(2))])


class Dice(FindAndLook):
    names = ("dice-finder", "dice-checker")
    batch, capacity = 10, 20_000
    lens, square, crops_a_scene = DIE_LENS, True, 10

    def __init__(self, device: torch.device) -> None:
        super().__init__(device)
        _cast_poses()

    def draw(self, rng: Rng) -> tuple[Array, ...]:
        deck, sets = Deck(rng, self.library), [draw_dice_set(rng, self.library) for _ in range(3)]
        mats = [draw_mat_design(rng, self.library) for _ in range(2)] * 6
        return _stacked([draw_dice_scene(rng, self.library, dice, deck, mats.pop()) for dice in sets * 4])


class Faces(Job):
    """An example is one set of dice, each of its six faces seen twice."""

    names = ("dice-faces",)
    batch, capacity = 8, 10_000
    TEMPERATURE = 0.08
    PIPS, NUMERALS, UNRELATED = 10, 20, -1  # labels beside the seven faces

    def __init__(self, device: torch.device) -> None:
        super().__init__(device)
        _cast_poses()

    def begin(self) -> None:
        weights = huggingface_hub.hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")
        self.networks["dice-faces"].start_from(safetensors.torch.load_file(weights))

    def draw(self, rng: Rng) -> tuple[Array, ...]:
        crops, labels = [], []
        for _ in range(2):
            dice = draw_dice_set(rng, self.library, {"icons": 0.14, "bau-cua": 0.66, "pips": 0.12, "numerals": 0.08})
            surface = draw_surface(rng, self.library, 192, 192, mats=0.4)
            for top, face in enumerate(dice.faces):
                counted = {"pips": self.PIPS + top, "numerals": self.NUMERALS + top}.get(dice.kind, self.UNRELATED)
                labels += 2 * [list(Face).index(face) if face else counted]
                crops += [_face_crop(rng, draw_close_up(rng, surface, dice, top)) for _ in range(2)]
        return np.reshape(crops, (2, 12, *crops[0].shape)), np.reshape(labels, (2, 12))

    def inputs(self, pixels: Array, labels: Array) -> tuple[Array, ...]:
        return (np.concatenate(pixels),)

    def losses(self, pixels: Tensor, labels: Tensor, step: int) -> dict[str, Tensor]:
        pixels, labels = pixels.flatten(0, 1), labels.flatten()
        pixels = pixels.flip(2) if step % 2 else pixels
        answers = self.ask("dice-faces", augment.nudged(augment.relit(pixels)))
        embeddings = functional.normalize(answers[:, :EMBEDDING_SIZE])
        place = torch.arange(len(labels), device=self.device)
        twin = (place[:, None] // 2 == place // 2) & (place[:, None] != place)
        # Two sets of pips may or may not look alike, so they are not told apart either.
        unjudged = ((labels[:, None] == labels) & (labels >= self.PIPS) & ~twin) | (place[:, None] == place)
        likeness = (embeddings @ embeddings.T / self.TEMPERATURE).masked_fill(unjudged, -1e4)
        own_set = likeness.masked_fill(place[:, None] // 12 != place // 12, -1e4)
        pictured = (labels >= 0) & (labels < len(Face))
        evenly = torch.full_like(answers[:, EMBEDDING_SIZE:], 1 / len(Face))
        named = functional.one_hot(labels.clamp(0, len(Face) - 1), len(Face)) * 0.93 + evenly * 0.07
        guesses = functional.cross_entropy(
            answers[:, EMBEDDING_SIZE:], torch.where(pictured[:, None], named, evenly), reduction="none"
        )
        return {
            "any-set": functional.cross_entropy(likeness, place ^ 1),
            "own-set": functional.cross_entropy(own_set, place ^ 1),
            "guess": 2 * (guesses * pictured).sum() / pictured.sum().clamp(min=1),
            "no-guess": 0.1 * (guesses * ~pictured).mean(),
        }


JOBS: dict[str, type[Job]] = {"cards": Cards, "dice": Dice, "faces": Faces}


def _stacked(scenes: list[Scene]) -> tuple[Array, ...]:
    return np.stack([scene.picture for scene in scenes]), np.stack([scene.padded_labels() for scene in scenes])


def _face_crop(rng: Rng, scene: Scene) -> Array:
    spot = scene.labels[:, SPOT].reshape(1, 3, 2)
    shaken = spot + rng.normal(0, rng.uniform(0, 0.07), (3, 2)) @ spot[:, 1:]
    return np.asarray(Pyramid(scene.picture).cut(shaken.astype(np.float32), FACE_LENS)[0])


def _cast_poses() -> None:
    """Before the workers fork, so that they share them."""
    for shape, tilt, turn in product(range(len(cube.SHAPES)), range(12), range(TURNS)):
        cube.pose(shape, tilt, turn)
        bricks.brick_poses(tilt)
