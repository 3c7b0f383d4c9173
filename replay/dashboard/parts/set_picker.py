"""The choice of a lesson set to add to."""

from replay.screens import inputs
from replay.workspace.workspace import Workspace


def set_picker(workspace: Workspace) -> str:
    """Returns the chosen set's id. A new set is made only when something is added to it."""
    editor, words = workspace.lesson_sets, workspace.words
    titles = {id: editor.title_of(lesson_set) for id, lesson_set in editor.listed(deleted=False)}
    titles[editor.next_id] = words("lessons.new")
    # A guess among several would put the chapter where nobody looks for it.
    only = next(iter(titles)) if len(titles) == 2 and not editor.target else editor.next_id
    chosen = editor.target if editor.target in titles else only
    field = inputs.attribute(editor, "target")._replace(value=chosen)
    inputs.select(field, words("lessons.into"), list(titles), titles.__getitem__, filter_mode=None)
    return chosen
