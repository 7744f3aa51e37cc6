"""Train counter-piles: `python -m training.counters.piles --minutes 20`."""

import time
from collections import deque
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training import WORK
from training.counters import shipping
from training.counters.learner import Learner
from training.counters.networks import PileCounter, PileTutor
from training.counters.piled import Sitting, sitting
from training.counters.props import training_art
from training.counters.scenes import Studio
from training.counters.solid_piles import solid_sitting
from training.pictures.paint import Array, Rng, pick
from vision.bets.networks import FORM, ODDS, RAYS, TALLEST, TRAITS

SITTINGS, EACH = 12, 8  # in a batch: so many sittings, each with one crop of its lesson and the rest of play
SOLID, SOLID_EVERY = 8, 16  # so many of them are rendered, and one more is after so many steps


def batch_of(rng: Rng, drawn: deque[Sitting], rendered: deque[Sitting]) -> tuple[Array, ...]:
    crops, shares = [], ((drawn, SITTINGS - SOLID), (rendered, SOLID))
    for lesson, play in (some[at] for some, share in shares for at in rng.choice(len(some), share, replace=False)):
        crops += [pick(rng, lesson), *(play[at] for at in np.resize(rng.permutation(len(play)), EACH - 1))]
    pixels, counts, mixed, depths, thickness = map(np.array, zip(*crops, strict=True))
    mirrored, order = rng.random(len(crops)) < 0.5, rng.permutation(3)
    for rays in (pixels, depths):
        rays[mirrored] = rays[mirrored, ::-1]
    pixels = pixels[..., [*order, *order + 3, 6, 7]]
    shades = np.exp(rng.normal(0, 0.1, (len(crops), 1, 1, 1))).astype(np.float32)  # or a crop is soon known by heart
    pixels[..., :6] = np.minimum(pixels[..., :6] * shades, 255)
    return pixels, counts, mixed, depths, thickness


def losses_of(answer: Tensor, counts: Tensor, mixed: Tensor, depths: Tensor, thickness: Tensor) -> dict[str, Tensor]:
    """Each crop of play is counted twice: with its kind's lesson, and as a counter that was never taught."""
    traits, played = answer[:, TRAITS], torch.arange(len(answer)) % EACH > 0
    factors = answer[:, ODDS].unflatten(1, (TALLEST + 1, -1))
    taught = factors[..., 0] + (factors[..., 1:] * traits[::EACH].repeat_interleave(EACH, 0)[:, None]).sum(2)
    forms = functional.normalize(answer[:, FORM])
    ends, shown = answer[:, ODDS.stop :].tensor_split([RAYS // 2 * PileTutor.ENDS], 1)
    lengths = (depths == 1).sum(2) / 4 - 5, (depths == 2).sum(2) / 3, (depths > 2).sum(2) / 4
    wanted = torch.stack([*lengths, (depths.amax(2) - 2.0).clamp(0)], 2).unflatten(1, (-1, 2)).mean(2).flatten(1)
    classes = depths[:, ::2].clamp(max=PileTutor.DEPTHS - 1).flatten(1).long()
    drawn = slice((SITTINGS - SOLID) * EACH)  # the others have no depths, and their one camera would tell a form
    likeness, own = forms[drawn][played[drawn]] @ forms[drawn][::EACH].T, played[drawn].nonzero()[:, 0] // EACH
    return {
        "taught": functional.cross_entropy(taught[played, :TALLEST], counts[played] - 1),
        "untaught": 0.4 * functional.cross_entropy(factors[played, :TALLEST, 0], counts[played] - 1),
        "mixed": functional.binary_cross_entropy_with_logits(factors[:, TALLEST, 0], mixed.float()),
        "thickness": 0.3 * functional.smooth_l1_loss(traits[:, 0], (thickness.float() / 0.11).log() * 1.5, beta=0.1),
        "form": 0.15 * functional.cross_entropy(likeness * 10, own),
        "ends": 1.3 * functional.smooth_l1_loss(ends[drawn], wanted[drawn], beta=0.2),
        "depths": 1.3 * functional.cross_entropy(shown[drawn].unflatten(1, (PileTutor.DEPTHS, -1)), classes[drawn]),
    }


@click.command(help=__doc__)
@click.option("--minutes", type=float, default=20, help="Of processor time, drawing included.")
@click.option("--seed", default=0)
@click.option("--rate", default=3e-3)
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="A folder of models to go on from.")
@click.option("--out", type=click.Path(path_type=Path), default=WORK / "trained")
def main(minutes: float, seed: int, rate: float, resume: Path | None, out: Path) -> None:
    torch.manual_seed(seed)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    rng, network, file = np.random.default_rng(seed), PileCounter(), out / "counter-piles.onnx"
    studio, drawn, rendered = Studio(rng, training_art()), deque[Sitting](maxlen=8000), deque[Sitting](maxlen=2000)

    def add(sittings: deque[Sitting], crops: Sitting) -> None:
        if all(crops):
            sittings.append(crops)

    while len(rendered) < 100:
        add(drawn, sitting(studio))
        add(rendered, solid_sitting(studio))
    typical = np.concatenate([batch_of(rng, drawn, rendered)[0] for _ in range(3)])
    if resume:
        shipping.read(network, resume / file.name, typical)
    learner, started, step, recent = Learner(PileTutor(network), answers=3), time.process_time(), 0, []
    out.mkdir(parents=True, exist_ok=True)
    while (done := (time.process_time() - started) / (60 * minutes)) < 1:
        step += 1
        if step % 8 == 0 or len(drawn) < 500:
            add(drawn, sitting(studio))
        if step % SOLID_EVERY == 0:
            add(rendered, solid_sitting(studio))
        pixels, *labels = batch_of(rng, drawn, rendered)
        losses = losses_of(learner.answer(pixels), *map(torch.from_numpy, labels))
        learner.step(sum(losses.values()), rate * min(step / 30, 1, 0.02 + (1 - done) / 0.9))
        recent.append([loss.item() for loss in losses.values()])
        if step % 500 == 0:
            print(f"{done:4.0%} step {step}", *losses, np.mean(recent, axis=0).round(3), flush=True)
            recent.clear()
            torch.save(learner.averaged.module.counter.state_dict(), file.with_suffix(".pt"))
    shipping.write(learner.averaged.module.counter, file, typical)


if __name__ == "__main__":
    main()
