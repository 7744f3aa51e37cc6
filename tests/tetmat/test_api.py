import subprocess
import sys

import pytest
from click.testing import CliRunner

import tetmat
from sample_images import samples
from tests.support.server import CHECKOUT
from tetmat.cli import main


def test_the_released_names_stay():
    assert set(tetmat.__all__) == {"Refusal", "read_cards", "read_dice"}


def test_importing_tetmat_loads_nothing_heavy():
    code = "import sys, tetmat.cli; assert not {'cv2', 'flask', 'numpy', 'onnxruntime'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT, check=True)


def test_cards_are_read_from_a_path_or_from_bytes():
    deal = next(sample for sample in samples() if sample.hands)
    for photo in (deal.path, str(deal.path), deal.path.read_bytes()):
        read = {seen["card"] for seen in tetmat.read_cards(photo)["cards"]}
        assert read == {str(card) for hand in deal.hands for card in hand}


def test_dice_are_read_with_a_kit_taught_on_the_command_line(tmp_path):
    lessons = [f"{sample.path}={sample.faces[0]}" for sample in samples() if sample.teach]
    assert CliRunner().invoke(main, ["teach", "dice", "--data", str(tmp_path), "--kit", "Nhà", *lessons]).exit_code == 0
    roll = next(sample for sample in samples() if sample.faces and not sample.teach)
    dice = tetmat.read_dice(roll.path, kit="Nhà", data=tmp_path)["dice"]
    assert [(die["face"], die["guess"]) for die in dice] == [(face, False) for face in roll.faces]


def test_bad_input_is_a_refusal_with_a_code(tmp_path):
    with pytest.raises(tetmat.Refusal) as refused:
        tetmat.read_cards(b"not a picture")
    assert refused.value.code == "not-a-picture"
    with pytest.raises(tetmat.Refusal, match="unknown-kit"):
        tetmat.read_dice(b"", kit="none", data=tmp_path)
