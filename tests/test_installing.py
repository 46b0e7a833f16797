"""Installed outside the checkout, the bot does the same. Only our own package is installed afresh."""

import json
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.needs("git")

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "-qq", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("engine", "handlers", "infra"):
        shutil.copytree(ROOT / name, folder / name)
    for name in (".gitignore", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for step in ("init -q", "add .", "-c user.name=test -c user.email=test@example.org commit -qm test"):
        run("git", *step.split(), cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git URL"])
def test_installed_elsewhere(repository, tmp_path, way):
    source = f"git+{repository.as_uri()}"
    if way == "wheel":
        run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, source)
        (source,) = tmp_path.glob("*.whl")
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", tmp_path / "site", source)
    # -S leaves the checkout, which is installed in this environment too, out of reach.
    environment = {
        "PYTHONPATH": ":".join([str(tmp_path / "site"), *site.getsitepackages()]),
        "HOME": str(tmp_path),
    }
    requests = [{"text": "tor:3@14", "faces": [7, 6, 3, 1]}, {"text": "oracle:action", "faces": [1]}]
    typed = "".join(json.dumps(request) + "\n" for request in requests)
    command = [sys.executable, "-S", tmp_path / "site/bin/dicebot", "chat", "--json"]
    rolled, oracle = map(json.loads, run(*command, input=typed, env=environment, cwd=tmp_path).splitlines())
    assert (rolled["results"][0]["outcome"], oracle["results"][0]["items"]) == ("great", ["Scheme"])
