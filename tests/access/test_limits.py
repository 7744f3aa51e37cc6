"""Past each stated limit comes a refusal that names it, from a server that could not have held the excess."""

import sys
from pathlib import Path

import pytest

from scoring import limits as night_limits
from server.web import limits
from tests.support.oversized import black_png
from vision.photos import MAX_PIXELS

HEADROOM = 400 * limits.MEGABYTE
NIGHT = {"name": "Mùng 1", "players": ["Bà", "Tí"], "tokens": 100}


@pytest.fixture
def capped(server):
    """The server, unable to take much more memory than it has."""
    import resource

    assert server.call("POST", "/api/nights", NIGHT)[0] == 201
    data_pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[5])
    cap = data_pages * resource.getpagesize() + HEADROOM
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))
    return server


@pytest.mark.skipif(sys.platform != "linux", reason="caps another process's memory, as only Linux can")
def test_each_limit_is_named_under_a_memory_cap(capped):
    megapixels = str(MAX_PIXELS // 10**6)
    cases = [
        ("/api/read/cards", bytes(limits.PICTURE_BYTES + 1), "64 MB"),
        ("/api/read/cards", black_png(9_600), megapixels),
        ("/api/read/dice", black_png(24_000), megapixels),
        ("/api/nights", b" " * 8 * limits.MEGABYTE, "256 KB"),
        ("/api/nights", b"[" * 200_000, str(limits.JSON_DEPTH)),
        ("/api/nights", NIGHT | {"players": ["Bà", "T" * 100_000]}, str(night_limits.LONGEST_NAME)),
        ("/api/nights", NIGHT | {"name": "T" * 100_000}, str(night_limits.LONGEST_NIGHT_NAME)),
        ("/api/nights", NIGHT | {"players": [f"p{n}" for n in range(20_000)]}, str(night_limits.MOST_PLAYERS)),
        ("/api/nights", NIGHT | {"tokens": 10**300}, f"{night_limits.MOST_STARTING_TOKENS:,}"),
    ]
    for path, body, limit in cases:
        status, answer = capped.call("POST", path, **{"data" if isinstance(body, bytes) else "json": body})
        assert 400 <= status < 500
        assert limit in answer["error"]
    assert capped.call("POST", "/api/nights", NIGHT)[0] == 201


@pytest.mark.parametrize("twin", ["BÀ NỘI", " Bà  nội ", "Ba\u0300 no\u0323\u0302i", "Bà\u00a0nội"])
def test_names_that_differ_only_in_form_case_or_spacing_are_one(client, twin):
    assert client.post("/api/nights", json=NIGHT | {"players": ["Bà nội", twin]}).json["code"] == "name-taken"
