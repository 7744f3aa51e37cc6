"""Real photos of cards as training scenes: moved away, turned, seen from lower down, and photographed again."""

import cv2
import numpy as np

from training.art.library import Library
from training.pictures import paint
from training.pictures.camera import photograph
from training.pictures.card_scenes import LARGEST_STEP, SIDE
from training.pictures.labels import ANCHOR, LABEL_SIZE, SHOWN, SPOT, Scene
from training.pictures.paint import Rng, log_uniform, pick, placed_at, placement, project
from training.pictures.surfaces import draw_surface
from vision.spots import sizes


def draw_photo_scene(rng: Rng, library: Library) -> Scene:
    name = pick(rng, list(library.photos))
    photo, labels = library.photos[name], np.array(library.photo_labels[name], np.float32).reshape(-1, LABEL_SIZE)
    spots = labels[:, SPOT].reshape(-1, 3, 2)
    own_step = float(np.median(sizes(spots))) if len(spots) else 20
    step = min(log_uniform(rng, 7, LARGEST_STEP), own_step * 1.3)
    scale = step / own_step
    squeeze = rng.uniform(np.clip(7 / step, 0.5, 1), 1) if rng.random() < 0.4 else 1
    middle = pick(rng, list(spots[:, 0])) if len(spots) and rng.random() < 0.7 else rng.uniform(0, photo.shape[1::-1])
    view = placed_at(rng.uniform(0.2, 0.8, 2) * SIDE, 0, scale, scale * squeeze) @ placement(0, 0, rng.uniform(0, 7))
    view = view @ placed_at(-middle)
    canvas = paint.resized(draw_surface(rng, library, SIDE, SIDE), 2 * SIDE, 2 * SIDE)
    photo = cv2.convertScaleAbs(photo, alpha=225 / max(np.percentile(photo[::8, ::8], 99), 80))  # some are dim already
    paint.stamp(canvas, cv2.cvtColor(photo, cv2.COLOR_BGR2BGRA), placement(0.5, 0.5, 0, 2, 2) @ view)
    if len(spots):
        spots = np.concatenate([project(view, spots[:, 0])[:, None], spots[:, 1:] @ view[:2, :2].T], axis=1)
        labels[:, SPOT], labels[:, ANCHOR] = spots.reshape(-1, 6), project(view, labels[:, ANCHOR])
        ends = spots[:, :1] + np.array([-0.3, 0, 1, 1.2])[:, None] * spots[:, 2:]
        labels[:, SHOWN] = ((ends >= 0) & (ends < SIDE)).all(axis=2).mean(axis=1) * 0.95
    return Scene(photograph(rng, paint.resized(canvas, SIDE, SIDE), step * 0.7), labels)
