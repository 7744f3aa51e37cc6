"""From the dice found in a picture, and the faces a person named, to what a kit is taught."""

from collections.abc import Sequence

from calibration.kits import limits
from calibration.kits.agreement import strays
from calibration.kits.records import NamedDie
from scoring.faces import Face
from scoring.refusal import Refusal
from vision.dice import SAME_PICTURE, Example, Kit
from vision.readings import SeenDie


def name_dice(found: Sequence[SeenDie], faces: Sequence[Face | None]) -> list[NamedDie]:
    """Pair dice with their faces from left to right, where None marks a find that is no die.

    One face is that of them all, and then a find that is unlike the rest is left out.
    """
    if not found:
        raise Refusal("lesson-no-dice")
    if len(found) > limits.DICE_IN_A_LESSON:
        raise Refusal("lesson-too-many-dice", found=len(found), limit=limits.DICE_IN_A_LESSON)
    if not any(faces):
        raise Refusal("lesson-nothing-named")
    if len(faces) == 1 and (shown := faces[0]):
        left_out = strays(Kit([Example(shown, die.crop) for die in found]).likeness, SAME_PICTURE)
        return [NamedDie(shown, die.crop) for index, die in enumerate(found) if index not in left_out]
    if len(faces) != len(found):
        raise Refusal("lesson-count-differs", found=len(found), named=len(faces))
    return [NamedDie(face, die.crop) for face, die in zip(faces, found, strict=True) if face]
