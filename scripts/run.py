"""Sets up .venv from the lock file, then runs Koudi in it. Needs only Python 3.11 or later.

python scripts/run.py               open the dashboard
python scripts/run.py test [ARGS]   run the tests, on every core (-n 0 for one)
python scripts/run.py ARGS          any other koudi command
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
STAMP = VENV / "koudi-installed"


def pip_command() -> list[str]:
    """Creates .venv. Debian and Ubuntu ship Python without ensurepip; their own pip can still fill it."""
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    if not has_ensurepip and importlib.util.find_spec("pip") is None:
        sys.exit("This Python has neither venv's pip nor its own. On Debian or Ubuntu: sudo apt install python3-venv")
    venv.create(VENV, with_pip=has_ensurepip, symlinks=os.name != "nt", clear=True)
    return [str(PYTHON), "-m", "pip"] if has_ensurepip else [sys.executable, "-m", "pip", "--python", str(PYTHON)]


def set_up() -> None:
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == wanted:
        return
    print("Setting up .venv; this happens once. 正在安装，只需一次。", file=sys.stderr)
    install = [*pip_command(), "install", "--quiet", "--disable-pip-version-check"]
    for arguments in (["-r", str(LOCK)], ["--no-deps", "-e", str(ROOT)]):
        if subprocess.run([*install, *arguments], stdout=sys.stderr).returncode:
            sys.exit("The installation failed, for the reason above. Check the network and run this again.")
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "replay"], check=True)
    STAMP.write_text(wanted)


def pytest_arguments(arguments: list[str]) -> list[str]:
    """Every core is used, except by the browser tests: Chromium and the dashboard already take one each."""
    if any("browser" in argument.replace("not browser", "") for argument in arguments):
        return arguments
    # Neighbouring tests share fixtures, and work stealing keeps them together.
    return ["--numprocesses=auto", "--dist=worksteal", *arguments]


def hand_over_to(module: str, arguments: list[str]) -> NoReturn:
    """Ctrl-C, SIGTERM and the exit status are the module's own from here on."""
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process, so this one waits.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.run(command).returncode)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Koudi needs Python 3.11 or later.")
    try:
        set_up()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        hand_over_to("pytest", pytest_arguments(arguments[1:]))
    hand_over_to("replay", arguments)


if __name__ == "__main__":
    main()
