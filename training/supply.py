"""Fresh pictures from worker processes, kept on the training device and drawn from again and again."""

import mmap
import multiprocessing
import os
from collections import deque
from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch import Tensor

from training.pictures.paint import Array, Rng

Draw = Callable[[Rng], tuple[Array, ...]]  # one chunk of examples, as arrays of equal length

WORKER_NICENESS = 5  # where cores are short, learning comes before drawing

# Set before the workers fork, which is how they get it.
_work: list[tuple[Draw, list[Array]]] = []


class Supply:
    """Chunk n is drawn from the seed and n alone, so the number of workers changes nothing."""

    def __init__(self, draw: Draw, seed: int, workers: int, capacity: int, device: torch.device) -> None:
        cv2.setNumThreads(0)
        _work[:] = [(draw, [])]
        with multiprocessing.get_context("fork").Pool(1) as first:  # OpenGL, once used here, would not outlive a fork
            model = first.apply(_drawn, (seed, 0))
        self._slots = [_shared((4 * workers, *part.shape), part.dtype) for part in model]
        _work[:] = [(draw, self._slots)]
        self._pool = multiprocessing.get_context("fork").Pool(workers, os.nice, (WORKER_NICENESS,))
        self._seed, self._chunk, self._taken = seed, len(model[0]), 0
        self._pending = deque(self._pool.apply_async(_fill, (seed, number)) for number in range(4 * workers))
        self._capacity = capacity // self._chunk * self._chunk
        self._kept = [
            torch.empty((self._capacity, *part.shape[1:]), dtype=torch.from_numpy(part).dtype, device=device)
            for part in model
        ]

    @property
    def drawn(self) -> int:
        return self._taken * self._chunk

    def take_next(self) -> None:
        self._pending.popleft().get()
        start = self.drawn % self._capacity
        for kept, slots in zip(self._kept, self._slots, strict=True):
            kept[start : start + self._chunk] = torch.from_numpy(slots[self._taken % len(slots)])
        self._pending.append(self._pool.apply_async(_fill, (self._seed, self._taken + len(self._slots[0]))))
        self._taken += 1

    def take_ready(self) -> None:
        for _ in range(len(self._pending)):
            if self._pending[0].ready():
                self.take_next()

    def batch(self, size: int) -> list[Tensor]:
        chosen = torch.randint(min(self.drawn, self._capacity), (size,), device=self._kept[0].device)
        return [kept[chosen] for kept in self._kept]

    def close(self) -> None:
        self._pool.terminate()


def _shared(shape: tuple[int, ...], dtype: np.dtype) -> Array:
    return np.frombuffer(mmap.mmap(-1, int(np.prod(shape)) * dtype.itemsize), dtype).reshape(shape)


def _drawn(seed: int, number: int) -> tuple[Array, ...]:
    return _work[0][0](np.random.default_rng([seed, number]))


def _fill(seed: int, number: int) -> None:
    for slots, part in zip(_work[0][1], _drawn(seed, number), strict=True):
        slots[number % len(slots)] = part
