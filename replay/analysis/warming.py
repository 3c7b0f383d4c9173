"""Compiles the kernel ahead of its first use. `python -m replay.analysis.warming` fills numba's cache."""

import atexit
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

_lock = threading.Lock()
_compilers: list[subprocess.Popen[bytes]] = []


def start_compiling() -> None:
    """Once, and in another process, since compiling would hold up every page of this one."""
    with _lock, suppress(OSError):
        if not _compilers:
            quiet = subprocess.DEVNULL
            package_home = Path(__file__).parents[2]
            compiler = subprocess.Popen([sys.executable, "-m", __name__], cwd=package_home, stdout=quiet, stderr=quiet)
            _compilers.append(compiler)
            atexit.register(compiler.kill)
            threading.Thread(target=compiler.wait, daemon=True).start()


def wait_for_the_compile() -> None:
    """So that the work is not done twice. If that process failed, the kernel is compiled where it is first used."""
    for compiler in _compilers:
        compiler.wait()


def _load() -> None:
    wait_for_the_compile()
    from replay.analysis.engine import load_the_kernel

    load_the_kernel()


@cache
def _loader() -> threading.Thread:
    loader = threading.Thread(target=_load, daemon=True)
    loader.start()
    return loader


def engine_is_ready(patience: float | None) -> bool:
    """Loads it in the background, and waits so many seconds for that, or as long as it takes."""
    _loader().join(patience)
    return not _loader().is_alive()


if __name__ == "__main__":
    _load()
