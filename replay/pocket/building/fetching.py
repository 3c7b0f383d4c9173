"""Fetches the pinned runtime through the user's own pip and npm, so that their mirrors and proxies apply."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from pydantic import BaseModel

from replay.problems import refusal

_LINES_OF_OUTPUT_SHOWN = 3


class Pin(BaseModel):
    requirement: str
    file: str
    sha256: str

    def is_in(self, folder: Path) -> bool:
        path = folder / self.file
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


class Runtime(BaseModel):
    python: str
    platforms: list[str]
    npm: list[Pin]
    pip: list[Pin]


def pinned_runtime() -> Runtime:
    return Runtime.model_validate(tomllib.loads(Path(__file__).with_name("runtime.toml").read_text(encoding="utf-8")))


def node_tool(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise refusal("needs_npm")
    return path


def run(name: str, command: Sequence[str | Path]) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise refusal("tool_failed", name=name, text=" ".join(done.stderr.splitlines()[-_LINES_OF_OUTPUT_SHOWN:]))


def fetch(runtime: Runtime, cache: Path) -> None:
    """Afterwards `cache` has every pinned file, with the right hash."""
    npm = node_tool("npm")
    missing = [pin for pin in (*runtime.npm, *runtime.pip) if not pin.is_in(cache)]
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        if packages := [pin.requirement for pin in missing if pin in runtime.npm]:
            run("npm", [npm, "pack", *packages, "--ignore-scripts", "--pack-destination", folder])
        if wheels := [pin.requirement for pin in missing if pin in runtime.pip]:
            run("pip", [*_pip_download(runtime), "--dest", folder, *wheels])
        for pin in missing:
            if not pin.is_in(Path(folder)):
                raise refusal("wrong_hash", name=pin.file)
            Path(folder, pin.file).replace(cache / pin.file)


def _pip_download(runtime: Runtime) -> list[str]:
    if find_spec("pip") is None:
        raise refusal("needs_pip", text=f"{sys.executable} -m ensurepip")
    platforms = [f"--platform={platform}" for platform in runtime.platforms]
    options = ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check", f"--python-version={runtime.python}"]
    return [sys.executable, "-m", "pip", "download", *options, *platforms]
