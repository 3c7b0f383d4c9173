"""Each tab's workspace."""

from functools import cache, lru_cache
from pathlib import Path

import streamlit as st

from replay.dashboard.settings import settings
from replay.dashboard.visitors import visitor_id
from replay.library.folder import FolderStore
from replay.locales import language_for
from replay.workspace.visit import Visitor
from replay.workspace.workspace import Workspace

MOST_VISITORS_REMEMBERED = 1000


@lru_cache(maxsize=MOST_VISITORS_REMEMBERED)
def _visitor(id: str) -> Visitor:
    return Visitor(id)


@cache
def _folder(path: str | None) -> FolderStore:
    return FolderStore(Path(path) if path else None)


def current_workspace() -> Workspace:
    if "workspace" not in st.session_state:
        given, id = settings(), visitor_id()
        visitor = _visitor(id) if id else Visitor()
        store = _folder(given.library) if given.stores else visitor.spare
        language = language_for(st.query_params.get("lang") or given.language or st.context.locale)
        workspace = Workspace(store, visitor, language, Path(given.file) if given.file else None)
        workspace.follow_link(st.query_params.to_dict())
        st.session_state.workspace = workspace
    found: Workspace = st.session_state.workspace
    return found
