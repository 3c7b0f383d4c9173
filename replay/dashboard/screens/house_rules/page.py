"""A table's rules, a line for each, and rules saved under a name. A line opens on its choices and an example."""

from collections.abc import Iterable
from pathlib import Path

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.parts import rule_picker, table_form
from replay.record.parts import LONGEST_NAME
from replay.rules.presets import example_cards, rules_for
from replay.wording.blocks import Block
from replay.wording.rules import fixed_rulings, value_text
from replay.wording.words import Words
from replay.workspace.rule_form import RuleForm
from replay.workspace.rule_groups import grouped
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    words, form = workspace.words, workspace.evening.form.rules
    st.html(Path(__file__).with_suffix(".css"))
    with st.container(key="narrow"):
        table_form.game(workspace.evening.form, words)
        rule_picker.saved_rules_picker(workspace, form)
        with ui.slot("rule_problems"):
            rule_picker.rule_problems(form, words, "rules_page")
        groups = grouped(form)
        ui.text(words("house.first"), "heading")
        _lines("first", form, groups.first, words)
        with ui.slot("more_rules"):
            for name, options in (("disputed", groups.disputed), ("others", groups.others)):
                if options:
                    _fold(name, form, options, words)
        with st.expander(words("house.fixed")):
            ui.blocks([Block("plain", text) for text in fixed_rulings(form.for_layout, words)], words)
        _keep(workspace, form)


def _fold(name: str, form: RuleForm, options: list[str], words: Words) -> None:
    fold = ui.opened_fold(words(f"house.{name}"), name)
    if fold is not None:
        with fold:
            _lines(name, form, options, words)


def _lines(name: str, form: RuleForm, options: Iterable[str], words: Words) -> None:
    with st.container(key=f"rule_lines_{name}"):
        for option in options:
            _line(form, option, words)


def _line(form: RuleForm, option: str, words: Words) -> None:
    usual = value_text(option, getattr(rules_for(form.game), option), words)
    is_changed = option in form.overrides
    value = value_text(option, form.overrides[option], words) if is_changed else usual
    label = f"**{ui.label(words(f'option.{option}'))}** {ui.label(value)}"
    if is_changed:
        label += f" *{words('house.changed')}*"
    # A new label makes a new fold, which must stay open while a number is stepped or a list is put right.
    key = f"line_{option}"
    with st.expander(label, expanded=bool(st.session_state.get(key)), key=key, on_change="rerun"):
        rule_picker.option_input(form, option, words, spread=True)
        blocks = [
            Block("cards", words("house.example"), tuple(example_cards()[option])),
            Block("plain", words(f"example.{option}")),
            Block("quiet", words("house.usual", text=usual)),
        ]
        ui.blocks(blocks, words)


def _keep(workspace: Workspace, form: RuleForm) -> None:
    book, words = workspace.rule_book, workspace.words
    changed = [words(f"option.{option}") for option in form.overrides]
    ui.text(words("house.changes", names=changed) if changed else words("house.no_changes"), "quiet")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="small"):
        inputs.text(inputs.attribute(book, "typed_name"), words("house.name"), max_chars=LONGEST_NAME)
        inputs.button(words("house.save"), book.save, form, type="primary", disabled=bool(form.problems))
        if changed and not form.problems:
            inputs.button(words("house.reset"), form.use, {})
        if house := book.saved().for_game(form.game).get(book.name_in_force(form) or ""):
            label = ui.label(words("rule_book.delete", name=house.name))
            inputs.button(label, book.delete, house, key=f"once_delete_rules_{house.name}")
