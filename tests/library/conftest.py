import pytest

from replay.library.folder import FolderStore
from replay.library.library import Library


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "library"


@pytest.fixture
def library(folder):
    return Library(FolderStore(folder))
