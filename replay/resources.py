"""Finds the folders that ship with the package."""

from pathlib import Path
from typing import Literal


def shipped(folder: Literal["sample_games", "schemas"]) -> Path:
    """A wheel has them inside the package; a checkout has them beside it."""
    package = Path(__file__).parent
    in_checkout = package.parent / folder
    return in_checkout if not (package / "_data").is_dir() else package / "_data" / folder
