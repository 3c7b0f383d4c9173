"""Chooses a table's house rules. The widgets are built from the options' own definitions."""

from functools import partial

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.inputs import Field
from replay.rules.presets import option_schemas
from replay.wording.rules import rule_text, value_text
from replay.wording.words import Words
from replay.workspace.rule_form import RuleForm
from replay.workspace.workspace import Workspace


def option_input(form: RuleForm, option: str, words: Words, scope: str = "rule") -> None:
    schema, label = option_schemas()[option], words(f"option.{option}")
    field = inputs.item(form.values, option, f"{scope}_{form.game}")
    if "enum" in schema:
        inputs.select(field, label, schema["enum"], lambda value: value_text(option, value, words), filter_mode=None)
    elif schema["type"] == "boolean":
        inputs.toggle(field, label)
    elif schema["type"] == "integer":
        inputs.number(field, label, schema["minimum"], schema["maximum"], step=5 if schema["maximum"] > 100 else 1)
    else:
        inputs.text(field, label)


def saved_rules_picker(workspace: Workspace, form: RuleForm, scope: str = "rule") -> None:
    """It names saved rules only while the form has exactly those."""
    book, words = workspace.rule_book, workspace.words
    saved = book.saved()
    with ui.slot(f"saved_{scope}"):
        ui.problems(saved.problems, words)
        if names := list(saved.for_game(form.game)):
            label = words("house.use")
            chosen = Field(f"saved_{scope}", book.name_in_force(form), partial(book.use, form))
            inputs.select(
                chosen, label, names, optional=True, placeholder=label, label_visibility="collapsed", filter_mode=None
            )


def rule_problems(form: RuleForm, words: Words, key: str) -> None:
    """Why the rules cannot work, and a way out."""
    if form.problems:
        ui.problems(form.problems, words)
        inputs.button(words("house.reset"), form.use, {}, key=f"reset_{key}")


def house_rules(workspace: Workspace, form: RuleForm) -> None:
    """A folded editor, and a summary of what differs from the preset."""
    words = workspace.words
    saved_rules_picker(workspace, form)
    fold = st.expander(words("form.house_rules"), key="house_rules_fold", on_change="rerun")
    if fold.open:
        with fold:
            for option in form.options_to_offer():
                option_input(form, option, words)
    with ui.slot("rules_in_force"):
        rules = form.in_force
        if rules and form.overrides:
            ui.text("\n".join(rule_text(option, getattr(rules, option), words) for option in form.overrides), "quiet")
