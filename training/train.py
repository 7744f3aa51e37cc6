"""Train networks and write them as ONNX: `python -m training.train cards`, or `dice faces`."""

import os
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import torch

from training import WORK
from training.export import export
from training.jobs import JOBS, Job
from training.optimiser import Optimiser
from training.supply import Supply

REPORT_SECONDS = 30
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
    resume: Path | None


def train(name: str, plan: Plan) -> None:
    # Asking this way starts no CUDA context, which the forked workers could not inherit.
    device = torch.device("cuda" if torch.cuda.device_count() else "cpu")
    torch.manual_seed(plan.seed)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    started = time.monotonic()
    job = JOBS[name](device)
    if plan.resume:
        job.networks.load_state_dict(torch.load(plan.resume / f"{name}.pt"))
    else:
        job.begin()
    if plan.steps:
        with closing(Supply(job.draw, plan.seed, plan.workers, job.capacity, device)) as supply:
            _optimise(name, job, supply, plan, started)
    typical = [job.inputs(*job.draw(np.random.default_rng(chunk))) for chunk in range(TYPICAL_CHUNKS)]
    for (network_name, network), batches in zip(job.networks.items(), zip(*typical, strict=True), strict=True):
        export(network_name, network, list(batches), plan.out)


def _optimise(name: str, job: Job, supply: Supply, plan: Plan, started: float) -> None:
    job.networks.to(job.device, memory_format=torch.channels_last)
    optimiser = Optimiser(job.networks)
    batch = plan.batch or job.batch
    while supply.drawn < 2 * batch:
        supply.take_next()
    step, progress, reported = 0, 0.0, time.monotonic()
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
            _save(job, plan.out / f"{name}.pt")


def _save(job: Job, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    weights = job.networks.state_dict()
    torch.save({key: (value.half() if value.ndim > 1 else value).cpu() for key, value in weights.items()}, file)


@click.command(help=__doc__)
@click.argument("jobs", nargs=-1, required=True, type=click.Choice(list(JOBS)))
@click.option("--out", type=click.Path(path_type=Path), default=WORK / "trained", help="For checkpoints and models.")
@click.option("--steps", default=30_000, show_default=True, help="With 0, only export.")
@click.option("--minutes", type=float, help="Train for this long instead, on whatever is drawn by then.")
@click.option("--seed", default=0, show_default=True)
@click.option("--workers", default=max(1, (os.cpu_count() or 2) - 1), help="Processes that draw pictures.")
@click.option("--rate", default=3e-3, show_default=True, help="The highest learning rate.")
@click.option("--batch", type=int, help="Examples a step; the job's own figure suits a CPU.")
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="Start from this folder's checkpoints.")
def main(jobs: tuple[str, ...], **plan: object) -> None:
    for name in jobs:
        train(name, Plan(**plan))  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
