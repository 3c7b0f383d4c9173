"""Every option in plain words, with a small example, and rules saved under a name."""

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.parts import rule_picker, table_form
from replay.record.parts import LONGEST_NAME
from replay.rules.presets import OPTIONS, example_cards, rules_for, source_of
from replay.wording.blocks import Block
from replay.wording.rules import fixed_rulings
from replay.wording.words import Words
from replay.workspace.rule_form import RuleForm
from replay.workspace.workspace import Workspace

COLUMNS = 3


def show(workspace: Workspace) -> None:
    words, form = workspace.words, workspace.evening.form.rules
    table_form.game(workspace.evening.form, words)
    ui.text(words(f"about.{form.game}"), "quiet")
    rule_picker.saved_rules_picker(workspace, form)
    with ui.slot("rule_problems"):
        ui.problems(form.problems, words)
    _keep(workspace, form)
    options = _in_order(form)
    for start in range(0, len(options), COLUMNS):
        for column, option in zip(st.columns(COLUMNS), options[start : start + COLUMNS], strict=False):
            with column.container(border=True, height="stretch"):
                _option(form, option, words)
    rulings = [Block("plain", text) for text in fixed_rulings(form.for_layout, words)]
    ui.blocks([Block("heading", words("heading.rulings")), *rulings], words)


def _in_order(form: RuleForm) -> list[str]:
    """The disputed ones first; options that others make idle come last."""
    offered, preset = form.options_to_offer(), rules_for(form.game)
    return sorted(OPTIONS, key=lambda option: (option not in offered, source_of(form.game, preset, option) != "ruling"))


def _option(form: RuleForm, option: str, words: Words) -> None:
    rule_picker.option_input(form, option, words)
    source = words("violation.source", source=source_of(form.game, form.for_layout, option))
    blocks = [
        Block("cards", cards=tuple(example_cards()[option])),
        Block("plain", words(f"example.{option}")),
        Block("quiet", f"{source} ({option})"),
    ]
    ui.blocks(blocks, words)


def _keep(workspace: Workspace, form: RuleForm) -> None:
    book, words = workspace.rule_book, workspace.words
    with st.container(horizontal=True, vertical_alignment="bottom"):
        inputs.text(inputs.attribute(book, "typed_name"), words("house.name"), max_chars=LONGEST_NAME)
        inputs.button(words("house.save"), book.save, form, type="primary", disabled=bool(form.problems))
        inputs.button(words("house.reset"), form.use, {})
        if house := book.saved().for_game(form.game).get(book.name_in_force(form) or ""):
            label = ui.label(words("rule_book.delete", name=house.name))
            inputs.button(label, book.delete, house, key=f"once_delete_rules_{house.name}")
