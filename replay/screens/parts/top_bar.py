"""The bar above every screen: the way home, where this is, and the menu."""

from replay.screens import inputs, ui
from replay.screens.front_end import Field
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    visit, words = workspace.visit, workspace.words
    with ui.box(horizontal=True, vertical_alignment="center", gap="small", wrap=False, key="navigation"):
        if visit.page != "home":
            inputs.button(words("page.home"), visit.go_to, "home", key="go_home", type="tertiary")
        _title(workspace)
        if visit.page == "replay":
            _save_button(workspace)
        if visit.page == "home":
            _language_button(workspace)
        else:
            _menu(workspace)


def _title(workspace: Workspace) -> None:
    page, open, words = workspace.visit.page, workspace.open, workspace.words
    if page != "replay":
        ui.text(words("app.full_name" if page == "home" else f"page.{page}"), "title")
    elif open.is_veiled:
        ui.text(open.heading, "title")
    else:
        _hand_picker(workspace)


def _hand_picker(workspace: Workspace) -> None:
    shelf, label = workspace.shelf, workspace.words("replay.pick")
    titles = shelf.titles()
    chosen = Field("picked", shelf.chosen, shelf.pick)
    inputs.select(chosen, label, list(titles), titles.__getitem__, label_visibility="collapsed", filter_mode=None)


def _save_button(workspace: Workspace) -> None:
    given = workspace.shelf.as_given
    if workspace.editor.can_save and not (given and given.is_sample):
        inputs.button(workspace.words("app.save"), workspace.editor.save, key="save_hand", type="primary")


def _menu(workspace: Workspace) -> None:
    """Its key changes with whatever a press in it changes, which closes it."""
    visit, words = workspace.visit, workspace.words
    with ui.menu(words("app.menu"), type="tertiary", key=f"menu_{visit.page}_{visit.language}"):
        for page in (*visit.features.jobs, *visit.features.side_pages):
            is_here = page == visit.page
            inputs.button(words(f"page.{page}"), visit.go_to, page, key=f"go_{page}", width="stretch", disabled=is_here)
        _language_button(workspace)


def _language_button(workspace: Workspace) -> None:
    label = workspace.words("app.other_language")
    inputs.button(label, workspace.visit.switch_language, key="language", type="tertiary")
