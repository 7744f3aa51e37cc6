"""Train counter-piles, on a GPU if there is one: `python -m training.counters.piles --minutes 20`."""

import copy
import os
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import click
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
from training.pictures.paint import Array, Rng
from training.supply import Supply
from vision.bets.networks import FORM, ODDS, RAYS, TALLEST, TRAITS

TAUGHT, PLAYED = 3, 37  # crops that are kept of a sitting
EACH = 8  # and that a batch has of it: one of its lesson, and the rest of play
FORMS = 4  # sittings whose forms are told apart
FIRST_EXAMPLES, REPORT_SECONDS = 100, 30


def example(studio: Studio, rng: Rng) -> tuple[Array, ...]:
    """Two drawn sittings and a rendered one, as the fields of their crops."""
    studio.rng.bit_generator.state = rng.bit_generator.state  # each worker has a copy of one studio

    def kept(make: Callable[[Studio], Sitting]) -> list[Array]:
        while not all(made := make(studio)):
            pass
        parts = zip(made, (TAUGHT, PLAYED), strict=True)
        crops = [part[at] for part, count in parts for at in np.resize(rng.permutation(len(part)), count)]
        return [np.array(field) for field in zip(*crops, strict=True)]

    return tuple(np.stack(field)[None] for field in zip(*map(kept, (sitting, sitting, solid_sitting)), strict=True))


def batch_of(examples: list[Tensor]) -> list[Tensor]:
    """The first half is of the drawn sittings, and the second has each rendered one twice."""
    count, device = len(examples[0]), examples[0].device
    places = torch.arange(4 * count, device=device)[:, None]
    rows, sittings = places % count, (places // count).clamp(max=2)
    lesson = torch.randint(TAUGHT, (4 * count, 1), device=device)
    crops = torch.cat([lesson, TAUGHT + torch.rand(4 * count, PLAYED, device=device).argsort()[:, : EACH - 1]], 1)
    pixels, counts, mixed, depths, thickness = (field[rows, sittings, crops].flatten(0, 1) for field in examples)
    mirrored, order = torch.rand(len(pixels), 1, 1, device=device) < 0.5, torch.rand(3, device=device).argsort()
    pixels, depths = pixels.where(mirrored[..., None], pixels.flip(1)), depths.where(mirrored, depths.flip(1))
    shades = (0.1 * torch.randn(len(pixels), 1, 1, 1, device=device)).exp()  # or a crop is soon known by heart
    pixels[..., :6] = (pixels[..., torch.cat([order, order + 3])] * shades).clamp(max=255).byte()
    return [pixels, counts, mixed, depths, thickness]


def losses_of(answer: Tensor, counts: Tensor, mixed: Tensor, depths: Tensor, thickness: Tensor) -> dict[str, Tensor]:
    """Each crop of play is counted twice: with its kind's lesson, and as a counter that was never taught."""
    traits, heights = answer[:, TRAITS], counts.unflatten(0, (-1, EACH))[:, 1:].flatten() - 1
    factors = answer[:, ODDS].unflatten(1, (TALLEST + 1, -1))
    played = factors.unflatten(0, (-1, EACH))[:, 1:, :TALLEST]
    taught = played[..., 0] + (played[..., 1:] * traits[::EACH, None, None]).sum(3)
    ends, shown = answer[:, ODDS.stop :].tensor_split([RAYS // 2 * PileTutor.ENDS], 1)
    lengths = (depths == 1).sum(2) / 4 - 5, (depths == 2).sum(2) / 3, (depths > 2).sum(2) / 4
    wanted = torch.stack([*lengths, (depths.amax(2) - 2.0).clamp(0)], 2).unflatten(1, (-1, 2)).mean(2).flatten(1)
    classes = depths[:, ::2].clamp(max=PileTutor.DEPTHS - 1).flatten(1).long()
    drawn = slice(len(answer) // 2)  # the others have no depths, and their one camera would tell a form
    forms = functional.normalize(answer[drawn, FORM]).unflatten(0, (-1, FORMS, EACH))
    likeness = torch.einsum("gpcf,glf->glpc", forms[:, :, 1:], forms[:, :, 0])
    own = torch.arange(FORMS, device=answer.device)[:, None].expand_as(likeness[:, 0])
    return {
        "taught": functional.cross_entropy(taught.flatten(0, 1), heights),
        "untaught": 0.4 * functional.cross_entropy(played[..., 0].flatten(0, 1), heights),
        "mixed": functional.binary_cross_entropy_with_logits(factors[:, TALLEST, 0], mixed.float()),
        "thickness": 0.3 * functional.smooth_l1_loss(traits[:, 0], (thickness.float() / 0.11).log() * 1.5, beta=0.1),
        "form": 0.15 * functional.cross_entropy(likeness * 10, own),
        "ends": 1.3 * functional.smooth_l1_loss(ends[drawn], wanted[drawn], beta=0.2),
        "depths": 1.3 * functional.cross_entropy(shown[drawn].unflatten(1, (PileTutor.DEPTHS, -1)), classes[drawn]),
    }


@click.command(help=__doc__)
@click.option("--minutes", type=float, default=20)
@click.option("--seed", default=0)
@click.option("--rate", default=3e-3)
@click.option("--batch", default=4, show_default=True, help="Examples a step, an even number. A GPU takes 24.")
@click.option("--kept", default=2000, show_default=True, help="Examples to see again, of 1.7 MB each.")
@click.option("--workers", default=max(1, (os.cpu_count() or 2) - 1), help="Processes that draw.")
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="A folder of models to go on from.")
@click.option("--out", type=click.Path(path_type=Path), default=WORK / "trained")
def main(
    minutes: float, seed: int, rate: float, batch: int, kept: int, workers: int, resume: Path | None, out: Path
) -> None:
    device = torch.device("cuda" if torch.cuda.device_count() else "cpu")
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    out.mkdir(parents=True, exist_ok=True)
    studio, file = Studio(np.random.default_rng(seed), training_art()), out / "counter-piles.onnx"
    with closing(Supply(partial(example, studio), seed, workers, kept, device)) as supply:
        torch.set_num_threads(max(1, (os.cpu_count() or 2) - workers))
        while supply.drawn < FIRST_EXAMPLES:
            supply.take_next()
        network, typical = PileCounter(), batch_of(supply.batch(12))[0].cpu().numpy()
        if resume:
            shipping.read(network, resume / file.name, typical)
        learner, started = Learner(PileTutor(network).to(device), answers=3), time.monotonic()
        step, reported, recent = 0, started, []
        while (done := (time.monotonic() - started) / (60 * minutes)) < 1:
            step += 1
            supply.take_ready()
            pixels, *labels = batch_of(supply.batch(batch))
            losses = losses_of(learner.answer(pixels), *labels)
            parts = torch.stack([*losses.values()])
            learner.step(parts.sum(), rate * min(step / 30, 1, 0.02 + (1 - done) / 0.9))
            recent.append(parts.detach())
            if time.monotonic() - reported > REPORT_SECONDS:
                means, reported, recent = torch.stack(recent).mean(0).cpu().numpy().round(3), time.monotonic(), []
                print(f"{done:4.0%} step {step} drawn {supply.drawn}", *losses, means, flush=True)
                torch.save(_averaged(learner).state_dict(), file.with_suffix(".pt"))
    shipping.write(_averaged(learner), file, typical)


def _averaged(learner: Learner) -> torch.nn.Module:
    return copy.deepcopy(learner.averaged.get_submodule("module.counter")).cpu()


if __name__ == "__main__":
    main()
