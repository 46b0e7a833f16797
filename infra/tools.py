"""Tools too heavy or too particular to share the project's environment get one each, under .tools/.

`python -m infra.tools sam` installs one and prints the folder of its programs.
"""

import fcntl
import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
REQUIREMENTS = ROOT / "infra" / "requirements"
# The pinned lists are complete, and older pips fail to match a pin to a dependency that names extras.
PIP_INSTALL = ["-m", "pip", "install", "-qq", "--disable-pip-version-check", "--require-hashes", "--no-deps"]


def ensure_tool(name: str) -> Path:
    """The bin folder of .tools/NAME, installed from infra/requirements/NAME.txt if missing or stale."""
    requirements = REQUIREMENTS / f"{name}.txt"
    home = TOOLS / name
    # A virtual environment breaks when it is moved, or when its Python goes.
    wanted = f"{hashlib.sha256(requirements.read_bytes()).hexdigest()} {home}"
    stamp, python = home / "installed-from", home / "bin" / "python"
    with only_installer_of(name):
        if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
            shutil.rmtree(home, ignore_errors=True)
            subprocess.run([sys.executable, "-m", "venv", home], check=True)
            # Compiling every module takes longer than the install, and most are never imported.
            subprocess.run([python, *PIP_INSTALL, "--no-compile", "-r", requirements], check=True)
            stamp.write_text(wanted)
    return home / "bin"


@contextmanager
def only_installer_of(name: str) -> Iterator[None]:
    """A second caller waits here for the first. The lock goes with its process, however that ends."""
    TOOLS.mkdir(exist_ok=True)
    with open(TOOLS / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


if __name__ == "__main__":
    for tool in sys.argv[1:]:
        print(ensure_tool(tool))
