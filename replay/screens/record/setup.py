"""What the recorder needs before the first card."""

from replay.editing.questions import trump_label
from replay.screens import inputs, ui
from replay.screens.parts import evening, rule_picker, table_form
from replay.workspace.recorder import preparations_for, trumps_for
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    form, setup = workspace.evening.form, workspace.recorder.setup
    words, rules = workspace.words.about(form.players), form.rules.for_layout
    evening.sheet(workspace)
    table_form.game(form, words)
    table_form.players(form, words)
    with ui.slot("contract"):
        rule_picker.rule_problems(form.rules, words, "recorder")
        table_form.banker(form, words)
        if rules.auction == "bids":
            inputs.pills(inputs.attribute(setup, "bid"), words("form.bid"), rules.bids)
        table_form.level(form, words)
        table_form.defenders_level(workspace.evening, words)
        trump = inputs.attribute(setup, "trump")
        inputs.pills(trump, words("form.trump"), trumps_for(rules), lambda suit: trump_label(suit, words))
    inputs.button(
        words("recorder.start"),
        workspace.recorder.start,
        setup.hand_id,
        key=f"start_{setup.hand_id}",
        type="primary",
        width="stretch",
    )
    ui.text(words("recorder.first"), "quiet")
    with ui.box(horizontal=True, gap="small"):
        for first in preparations_for(rules):
            prepare, key = workspace.hand_editor.prepare_recording, f"{first}_{setup.hand_id}"
            inputs.button(words(f"recorder.first_{first}"), prepare, setup.hand_id, first, key=key)
    rule_picker.house_rules(workspace, form.rules)
