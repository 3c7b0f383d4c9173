import pytest

from replay.library.folder import FolderStore
from replay.workspace.visit import Visitor
from tests.workspace.visiting import new_tab


@pytest.fixture
def store(tmp_path):
    return FolderStore(tmp_path / "library")


@pytest.fixture
def tab(store):
    return new_tab(store, Visitor())


@pytest.fixture
def other_tab(tab, store):
    """Of the same browser."""
    return new_tab(store, tab.visit.visitor)
