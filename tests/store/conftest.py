import random

import numpy as np
import pytest
from click.testing import CliRunner

from calibration.kits.records import NamedDie
from ledger.settlements import Settlements
from scoring.faces import Face
from server.store.data import Data
from server.store.photos import small_jpeg
from tests.support.nights import Evening, play_randomly
from tetmat.cli import main


@pytest.fixture
def data(services):
    return Data(services.ledger, services.photos, services.kits)


@pytest.fixture
def table(data):
    """A night of six rounds with two photos, a settlement and open bets, in a folder with a kit."""
    evening = Evening(data.ledger, broke="tab", opening={"settle_later": True})
    pixels = np.random.default_rng(0)
    for seed in (1, 2):
        photo = data.photos.save(evening.id, small_jpeg(pixels.integers(0, 256, (36, 64, 3), np.uint8)))
        play_randomly(evening, random.Random(seed), 3, photo)
    Settlements(data.ledger).create("s", [evening.id])
    data.ledger.set_open_bets(evening.id, {"note": [1]})
    data.kits.teach_named("Bộ của Nội", [NamedDie(Face.CRAB, pixels.integers(0, 256, (64, 64, 3), np.uint8))])
    return evening


@pytest.fixture
def tetmat(data):
    """Runs a command on the data folder, or on another, and expects that exit status."""

    def run(command, *arguments, folder=data.folder, status=0):
        result = CliRunner().invoke(
            main, [command, "--data", str(folder), *map(str, arguments)], catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def backup(table, tetmat, tmp_path):
    tetmat("backup", tmp_path / "sổ Tết.tetmat")
    return tmp_path / "sổ Tết.tetmat"
