"""How much the kits may hold. Past a face's share the oldest examples make room; past the rest comes a refusal."""

KITS = 50
NAME_LENGTH = 60
DICE_IN_A_LESSON = 12
# Lessons and play each have their own share of a face, so that a long night never pushes a lesson out.
EXAMPLES_PER_FACE_AND_SOURCE = 20
CROP_SIDE = 64
CROP_BYTES = 16_384  # a PNG of pure noise at that size takes 12.5 kB
FILE_BYTES = 256 * 2**20  # every kit full of crops of that size, and the file's own overhead
