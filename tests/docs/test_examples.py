"""Runs the manual's examples, page by page, in a folder with the pictures that they name and one night played."""

import doctest
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from sample_images import samples
from server.services import Services
from tests.support.server import CHECKOUT, KEY
from tetmat.cli import main
from tetmat.commands import serve
from tetmat.options import user_data_folder

PAGES = {path.name: path.read_text("utf-8") for path in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def command_lines(text):
    """The arguments of each call of tetmat. `run.py test` is what is running now."""
    calls = re.findall(r"^(?:tetmat|python3 run\.py|py run\.py)( .*)?$", "".join(blocks(text, "sh")), re.M)
    return [arguments for call in calls if (arguments := shlex.split(call, comments=True)) != ["test"]]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    from server.web.app import create_app

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TETMAT_DEALER_KEY", KEY)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    shutil.copytree(CHECKOUT / "sample_images", "sample_images")
    roll = next(sample for sample in samples() if sample.faces and not sample.teach)
    for name, sample in {
        "crabs.jpg": next(sample for sample in samples() if sample.teach and sample.faces[0] == "crab"),
        "roll.jpg": roll,
        "table.jpg": roll,
        "deal.jpg": next(sample for sample in samples() if sample.hands),
    }.items():
        shutil.copy(sample.path, name)

    user_data_folder().mkdir()
    with Services(user_data_folder()) as services:
        client = create_app(services).test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
        night = client.post("/api/nights", json={"name": "Mùng 1", "players": ["Bà", "Tí"]}).json["id"]
        client.post(f"/ui/camera/photos?night={night}", data=roll.path.read_bytes())
        draft = services.table.snapshot(night)["round"]
        confirmed = client.post(f"/ui/nights/{night}/drafts/{draft['id']}/confirm", json={"seal": draft["seal"]})
        assert confirmed.status_code == 200


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if command_lines(text)])
def test_the_commands_work_as_written(name, desk, monkeypatch):
    # Serving would open the real network or camera, so only its options are checked; tests/tetmat runs it.
    monkeypatch.setattr(serve.command, "callback", lambda **_: None)
    for arguments in command_lines(PAGES[name]):
        if "doctor" in arguments:
            arguments += ["--camera", "no-camera.avi"]
        result = CliRunner().invoke(main, arguments, input="y\n", catch_exceptions=False)
        assert result.exit_code == 0, f"{arguments}: {result.output}"


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if blocks(text, "pycon")])
def test_the_python_gives_what_is_shown(name, desk, request, monkeypatch):
    session = "\n".join(blocks(PAGES[name], "pycon"))
    if "127.0.0.1:8686" in session:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        session = session.replace("http://127.0.0.1:8686", request.getfixturevalue("server").url)
    examples = doctest.DocTestParser().get_doctest(session, {}, name, name, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
