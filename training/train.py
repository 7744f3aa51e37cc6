"""Train the shipped networks on, and write them as ONNX: `python -m training.train cards`, or `dice faces`."""

import copy
import os
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import torch

import models
from training import WORK
from training.export import export
from training.jobs import JOBS, Job
from training.optimiser import Optimiser
from training.restore import restore
from training.supply import Supply

REPORT_SECONDS, SAVE_SECONDS = 30, 400
WARM_UP_STEPS = 50
TYPICAL_CHUNKS = 12


@dataclass(frozen=True)
class Plan:
    out: Path
    steps: int
    minutes: float | None
    seed: int
    workers: int
    rate: float
    batch: int | None
    start: Path
    afresh: bool
    keep: bool


def train(name: str, plan: Plan) -> None:
    # Asking this way starts no CUDA context, which the forked workers could not inherit.
    device = torch.device("cuda" if torch.cuda.device_count() else "cpu")
    torch.manual_seed(plan.seed)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    started = time.monotonic()
    job = JOBS[name](device)
    drawn = [job.inputs(*job.draw(np.random.default_rng(chunk))) for chunk in range(TYPICAL_CHUNKS)]
    typical = dict(zip(job.networks, map(list, zip(*drawn, strict=True)), strict=True))
    if plan.afresh:
        job.begin()
    else:
        # This leaves the batch norms fixed, which a small batch would only unsettle.
        for network_name, network in job.networks.items():
            examples = torch.from_numpy(np.concatenate(typical[network_name][:4]))
            restore(network, plan.start / f"{network_name}.onnx", examples)

    def save() -> None:
        for network_name, network in job.networks.items():
            export(network_name, copy.deepcopy(network), typical[network_name], plan.out)

    if plan.steps:
        with closing(Supply(job.draw, plan.seed, plan.workers, job.capacity, device)) as supply:
            _optimise(name, job, supply, plan, started, save)
    save()


def _optimise(name: str, job: Job, supply: Supply, plan: Plan, started: float, save: Callable[[], None]) -> None:
    job.networks.to(job.device, memory_format=torch.channels_last)
    job.before = copy.deepcopy(job.networks).requires_grad_(False) if plan.keep else None
    optimiser = Optimiser(job.networks)
    batch = plan.batch or job.batch
    while supply.drawn < 2 * batch:
        supply.take_next()
    step, progress, reported, saved = 0, 0.0, started, started
    recent = []
    while progress < 1:
        (supply.take_ready if plan.minutes else supply.take_next)()
        pixels, labels = supply.batch(batch)
        losses = job.losses(pixels, labels, step)
        rate = plan.rate * min(1, (step + 1) / WARM_UP_STEPS) * (1 - progress)
        optimiser.step(torch.stack(list(losses.values())).sum(), rate)
        step += 1
        recent.append(torch.stack(list(losses.values())).detach())
        now = time.monotonic()
        progress = (now - started) / 60 / plan.minutes if plan.minutes else step / plan.steps
        if now - reported > REPORT_SECONDS or progress >= 1:
            reported, means = now, torch.stack(recent).mean(0).tolist()
            recent.clear()
            figures = " ".join(f"{key} {mean:.3f}" for key, mean in zip(losses, means, strict=True))
            print(f"{name} {progress:.0%} step {step} drawn {supply.drawn}: {figures}", flush=True)
        if now - saved > SAVE_SECONDS:
            saved = now
            save()


@click.command(help=__doc__)
@click.argument("jobs", nargs=-1, required=True, type=click.Choice(list(JOBS)))
@click.option("--out", type=click.Path(path_type=Path), default=WORK / "trained", help="For the models.")
@click.option("--steps", default=30_000, show_default=True, help="With 0, only export.")
@click.option("--minutes", type=float, help="Train for this long instead, on whatever is drawn by then.")
@click.option("--seed", default=0, show_default=True)
@click.option("--workers", default=max(1, (os.cpu_count() or 2) - 1), help="Processes that draw pictures.")
@click.option("--rate", default=6e-4, show_default=True, help="The highest learning rate.")
@click.option("--batch", type=int, help="Examples a step; the job's own figure suits a CPU.")
@click.option(
    "--start", type=click.Path(exists=True, path_type=Path), default=models.FOLDER, help="The models to go on from."
)
@click.option("--afresh", is_flag=True, help="Start from no model; this suits --rate 3e-3.")
@click.option("--keep", is_flag=True, help="Hold a finder and its close look to what they already get right.")
def main(jobs: tuple[str, ...], **plan: object) -> None:
    for name in jobs:
        train(name, Plan(**plan))  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
