"""Run by compile.mjs, under the browser's version of Python. Each file or folder in /site becomes a NAME.zst there."""

import io
import sys
import zipfile
from pathlib import Path
from py_compile import PycInvalidationMode, compile

_SMALLEST = 19


def compile_all(folder: Path) -> None:
    # The libraries go without their docstrings and assertions. Koudi stays as it is.
    optimize = 0 if folder.name == "koudi" else 2
    for source in sorted(folder.rglob("*.py")):
        shown_as, target = source.relative_to(folder).as_posix(), str(source.with_suffix(".pyc"))
        compile(str(source), target, shown_as, True, optimize, PycInvalidationMode.UNCHECKED_HASH)
        source.unlink()


def zipped(folder: Path) -> bytes:
    """Not compressed, since the files compress better together. Without times, the same files make the same bytes."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            archive.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return output.getvalue()


if sys.version_info >= (3, 14) and __name__ == "__main__":
    from compression import zstd

    for path in sorted(Path("/site").iterdir()):
        if path.is_dir():
            compile_all(path)
        contents = zipped(path) if path.is_dir() else path.read_bytes()
        path.with_suffix(".zst").write_bytes(zstd.compress(contents, _SMALLEST))
