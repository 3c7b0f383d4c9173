"""Packs Python, the libraries and Koudi as small as they go, and already compiled."""

import shutil
import tarfile
import tempfile
import warnings
import zipfile
from pathlib import Path

from replay.pocket.building.fetching import Runtime, node_tool, run
from replay.resources import shipped

_PACKAGE = Path(__file__).parents[2]
_NOT_FOR_THE_BROWSER = shutil.ignore_patterns(
    "__pycache__", "_data", "building", "cli", "dashboard", "kernel", "*.d.ts"
)
# The large parts of Python's own library that nothing here imports.
_UNUSED = (
    "_pydatetime _pydecimal _pyio _pylong _pyrepl argparse bdb cProfile configparser ctypes dbm doctest ftplib http "
    "imaplib mailbox multiprocessing optparse pdb pickletools plistlib poplib profile pstats pydoc smtplib "
    "socketserver sqlite3 statistics tarfile trace unittest wave wsgiref xmlrpc "
    "encodings/cp[1578]* encodings/iso* encodings/mac* encodings/euc* encodings/koi* encodings/shift* "
    "email/_header_value_parser email/mime logging/config logging/handlers urllib/request xml/dom xml/sax "
    "pydantic/v1 pydantic/mypy pydantic/experimental pydantic/networks pydantic/color"
)


def packed_runtime(runtime: Runtime, cache: Path) -> dict[str, bytes]:
    """By name. They are compressed here, since a web host may not do it."""
    with tempfile.TemporaryDirectory() as temporary:
        scripts, archives = Path(temporary, "scripts"), Path(temporary, "archives")
        pyodide, unzstd = (_unpack_package(cache / pin.file, scripts / pin.file) for pin in runtime.npm)
        _unpack_libraries(pyodide / "python_stdlib.zip", [cache / pin.file for pin in runtime.pip], archives)
        shutil.copytree(_PACKAGE, archives / "koudi/replay", ignore=_NOT_FOR_THE_BROWSER)
        shutil.copytree(shipped("sample_games"), archives / "koudi/replay/_data/sample_games")
        shutil.copyfile(pyodide / "pyodide.asm.wasm", archives / "python")
        shutil.copyfile(pyodide / "pyodide.asm.mjs", archives / "glue")
        shutil.copyfile(pyodide / "pyodide-lock.json", archives / "lock")
        run("node", [node_tool("node"), Path(__file__).with_name("compile.mjs"), pyodide, archives])
        # Some hosts do not know that .mjs is a script, or will not serve a suffix that is new to them.
        return {
            "loader.js": (pyodide / "pyodide.mjs").read_bytes(),
            "unzstd.js": (unzstd / "esm/index.mjs").read_bytes(),
            **{f"{file.stem}.bin": file.read_bytes() for file in sorted(archives.glob("*.zst"))},
        }


def _unpack_package(package: Path, folder: Path) -> Path:
    """Its hash has been checked, so its names can be trusted."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        shutil.unpack_archive(package, folder, "gztar")
    return folder / "package"


def _unpack_libraries(pythons_own: Path, wheels: list[Path], archives: Path) -> None:
    """Python reads `library` without unpacking it. Compiled modules must be real files, so they go in `native`."""
    library = archives / "library"
    shutil.unpack_archive(pythons_own, library, "zip")
    for wheel in wheels:
        shutil.unpack_archive(wheel, archives / "native" if "wasm32" in wheel.name else library, "zip")
    unused = [path for name in _UNUSED.split() for pattern in (name, f"{name}.py") for path in library.glob(pattern)]
    for path in {
        *unused,
        *library.rglob("*.so"),
        *library.rglob("*.c"),
        *archives.rglob("*.pyi"),
        *archives.glob("*/*.dist-info"),
    }:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def licences(runtime: Runtime, cache: Path) -> str:
    """Whoever publishes the site passes these programs on."""
    parts = [Path(__file__).with_name("licences.txt").read_text(encoding="utf-8")]
    for pin in runtime.npm:
        with tarfile.open(cache / pin.file) as package:
            texts = [package.extractfile(name) for name in package.getnames() if "LICEN" in name]
            parts += [f"== {pin.requirement} ==\n\n{text.read().decode()}" for text in texts if text]
    for pin in runtime.pip:
        with zipfile.ZipFile(cache / pin.file) as wheel:
            names = [name for name in wheel.namelist() if ".dist-info/" in name and "LICEN" in name]
            parts += [f"== {pin.requirement} ==\n\n{wheel.read(name).decode()}" for name in names]
    return "\n\n".join(parts)
