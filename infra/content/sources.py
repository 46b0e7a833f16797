"""The default packs' source files: pinned by hash, fetched once, cached outside the project."""

import hashlib
import http.client
import os
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

VERSION = "0.0.10"
GITHUB = "https://raw.githubusercontent.com/rsek/datasworn/0e995ed485d7f6bf56e30342a4b91b8348282b4c"

# An install without a network must not hang, and a wrong answer must not fill the memory.
_NPM_SECONDS = 60
_HTTP_SECONDS = 20
_MOST_BYTES = 8 * 1024 * 1024


class PacksUnavailable(Exception):
    """A source file is not in the cache, and neither npm nor GitHub gave it."""


class Source(NamedTuple):
    package: str
    file: str
    sha256: str


SOURCES = (
    Source(
        "@datasworn/ironsworn-classic",
        "classic.json",
        "a101b49064ed5a1ad7725db18a4ca6fbfe616e3ec92710e329c06d34fe37d206",
    ),
    Source(
        "@datasworn/ironsworn-classic-delve",
        "delve.json",
        "dc328768634a765da995e74c7a768b083720f942326d03bdb5203d69248a460a",
    ),
    Source(
        "@datasworn/starforged",
        "starforged.json",
        "8da80f74b70e0891e6562da2ead3463218797c7fc9b30501bf585ab6d96ebe62",
    ),
)


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.path.expanduser(base), "dicebot", f"datasworn-{VERSION}")


def fetch(source: Source) -> bytes:
    """The file's bytes, from the first place that has the pinned ones."""
    faults = []
    for place, read in (("cache", _from_cache), ("npm", _from_npm), ("GitHub", _from_github)):
        try:
            content = read(source)
        except (
            OSError,
            EOFError,
            KeyError,
            subprocess.SubprocessError,
            tarfile.TarError,
            http.client.HTTPException,
        ) as error:
            faults.append(f"{place}: {_reason(error)}")
            continue
        if hashlib.sha256(content).hexdigest() != source.sha256:
            faults.append(f"{place}: not the pinned sha256")
            continue
        if read is not _from_cache:
            with suppress(OSError):  # a read-only home only costs another download
                write_whole(cache_folder() / source.file, content)
        return content
    raise PacksUnavailable(f"Could not get {source.file} ({'; '.join(faults)}).")


def write_whole(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    partial.write_bytes(content)
    partial.replace(path)


def _from_cache(source: Source) -> bytes:
    return (cache_folder() / source.file).read_bytes()


def _from_npm(source: Source) -> bytes:
    npm = shutil.which("npm")
    if npm is None:
        raise OSError("not on the PATH")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"{source.package}@{VERSION}", "--ignore-scripts", "--fetch-retries=0"]
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_NPM_SECONDS,
        )
        for archive in Path(folder).glob("*.tgz"):
            with tarfile.open(archive) as package:
                if member := package.extractfile(f"package/json/{source.file}"):
                    return member.read(_MOST_BYTES)
    raise OSError("the package lacks the file")


def _from_github(source: Source) -> bytes:
    address = f"{GITHUB}/pkg/nodejs/{source.package}/json/{source.file}"
    with urllib.request.urlopen(address, timeout=_HTTP_SECONDS) as response:
        content: bytes = response.read(_MOST_BYTES)
    return content


def _reason(error: Exception) -> str:
    if isinstance(error, subprocess.CalledProcessError):
        return f"exit status {error.returncode}"
    if isinstance(error, subprocess.TimeoutExpired):
        return "no answer"
    return "not there" if isinstance(error, FileNotFoundError) else str(error)
