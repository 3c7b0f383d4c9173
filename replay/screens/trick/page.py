"""Was this play legal, and who wins this trick?"""

from functools import partial

from replay.editing.questions import trump_label
from replay.screens import inputs, ui
from replay.screens.components import trick_pad
from replay.screens.parts import rule_picker, table_form
from replay.workspace.recorder import trumps_for
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    form, trick, words = workspace.evening.form, workspace.trick, workspace.words
    with ui.box(key="narrow"):
        table_form.game_alone(form, words, label_visibility="collapsed", wrap=False)
        trump, trumps = inputs.attribute(trick, "trump", "of_trick"), trumps_for(form.rules.for_layout)
        said = partial(trump_label, words=words)
        inputs.pills(
            trump, words("form.trump"), trumps, said, label_visibility="collapsed", wrap=False, width="stretch"
        )
        with ui.slot("trick_level"):
            table_form.level(form, words)
        with ui.slot("trick_pad"):
            if form.rules.problems:
                rule_picker.rule_problems(form.rules, words, "trick")
            else:
                trick_pad.show(trick, form, words)
        rule_picker.house_rules(workspace, form.rules)
