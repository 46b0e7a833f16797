import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from infra import tools


@pytest.fixture
def made(tmp_path, monkeypatch):
    monkeypatch.setattr(tools, "TOOLS", tmp_path / "tools")
    return []


def keep(made, *sources, fails=False):
    def make(home):
        home.mkdir()
        time.sleep(0.01)  # lets another caller in, if anything would
        (home / "program").touch()
        made.append(home)
        if fails:
            raise OSError

    return tools.kept_folder("tool", make, made_from=sources, needs="program")


def test_callers_at_the_same_moment_share_one_install(made):
    with ThreadPoolExecutor(4) as pool:
        homes = set(pool.map(lambda _: keep(made), range(4)))
    assert made == list(homes)


def test_a_tool_is_installed_again_when_its_pins_change_or_it_is_damaged(made, tmp_path):
    pins = tmp_path / "pins.txt"
    pins.write_text("old")
    keep(made, pins)
    pins.write_text("new")
    (keep(made, pins) / "program").unlink()
    keep(made, pins)
    keep(made, pins)
    assert len(made) == 3


def test_an_interrupted_install_is_not_taken_for_a_whole_one(made):
    with pytest.raises(OSError):
        keep(made, fails=True)
    keep(made)
    assert len(made) == 2
