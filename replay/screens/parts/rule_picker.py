"""Chooses a table's house rules. The widgets are built from the options' own definitions."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from replay.problems import Problem
from replay.rules.declaration import GROUPS, Group
from replay.rules.options import OPTIONS
from replay.rules.presets import option_schemas, values_to_try
from replay.screens import inputs, ui
from replay.screens.front_end import Field, front_end
from replay.wording.blocks import Block
from replay.wording.problems import problem_text
from replay.wording.rules import rule_text, value_text
from replay.wording.words import Words
from replay.workspace.rule_form import RuleForm
from replay.workspace.workspace import Workspace


def option_input(form: RuleForm, option: str, words: Words, scope: str = "rule", *, spread: bool = False) -> None:
    """`spread` lays an option's choices out, where they would otherwise be in a list that drops down."""
    schema, label = option_schemas()[option], words(f"option.{option}")
    field = inputs.item(form.values, option, f"{scope}_{form.game}")._replace(store=partial(form.choose, option))

    def said(value: object) -> str:
        return value_text(option, value, words)

    if "enum" in schema and spread:
        inputs.pills(field, label, schema["enum"], said, required=True)
    elif "enum" in schema:
        inputs.select(field, label, schema["enum"], said, filter_mode=None)
    elif schema["type"] == "boolean":
        inputs.toggle(field, label)
    elif schema["type"] == "integer":
        usual = values_to_try(option, form.for_layout)
        in_fives = bool(usual) and all(isinstance(value, int) and value % 5 == 0 for value in usual)
        inputs.number(field, label, schema["minimum"], schema["maximum"], step=5 if in_fives else 1)
    elif "enum" in schema.get("items", ()):
        # The form holds a list as text.
        chosen = Field(field.name, field.value.split(), lambda values: field.store(" ".join(values)))
        inputs.multiselect(chosen, label, schema["items"]["enum"], lambda value: said([value]))
    else:
        inputs.text(field, label)
        if schema["items"].get("type") == "array":
            ui.text(words("house.rows_hint"), "quiet")


def problem_blocks(problems: Iterable[Problem], words: Words) -> list[Block]:
    """Each under its option's name on the screen, and not its path in a record."""
    blocks = []
    for problem in problems:
        option = (problem.path or "").removeprefix("rules.").partition("[")[0]
        label = words(f"option.{option}") if option in OPTIONS else ""
        blocks.append(Block("error", words.labelled(label, problem_text(replace(problem, path=None), words))))
    return list(dict.fromkeys(blocks))


def saved_rules_picker(workspace: Workspace, form: RuleForm, scope: str = "rule") -> None:
    """It names saved rules only while the form has exactly those."""
    book, words = workspace.rule_book, workspace.words
    saved = book.saved()
    with ui.slot(f"saved_{scope}"):
        ui.blocks(problem_blocks(saved.problems, words), words)
        if names := list(saved.for_game(form.game)):
            label = words("house.use")
            chosen = Field(f"saved_{scope}", book.name_in_force(form), partial(book.use, form))
            inputs.select(
                chosen, label, names, optional=True, placeholder=label, label_visibility="collapsed", filter_mode=None
            )


def rule_problems(form: RuleForm, words: Words, key: str) -> None:
    """Why the rules cannot work, and a way out."""
    if form.problems:
        ui.blocks(problem_blocks(form.problems, words), words)
        label = words("house.last_working" if form.working else "house.reset")
        inputs.button(label, form.use, form.working, key=f"reset_{key}")


def inputs_by_group(form: RuleForm, words: Words, scope: str = "rule", first: Group = GROUPS[0]) -> None:
    """One group at a time, starting with `first`."""
    groups = form.groups()
    chosen: dict[Group, Group] = front_end().remembered("rule_groups", {})
    shown = chosen.get(first, first)
    shown = shown if shown in groups else next(iter(groups))
    inputs.pills(
        Field(f"group_{scope}", shown, partial(chosen.__setitem__, first)),
        words("house.all"),
        list(groups),
        lambda group: words(f"rule_group.{group}"),
        required=True,
        label_visibility="collapsed",
    )
    for option in groups[shown]:
        option_input(form, option, words, scope)


def house_rules(workspace: Workspace, form: RuleForm) -> None:
    """A folded editor, and a summary of what differs from the preset."""
    words = workspace.words
    saved_rules_picker(workspace, form)
    fold = ui.opened_fold(words("form.house_rules"), "house_rules")
    if fold is not None:
        with fold:
            inputs_by_group(form, words)
    with ui.slot("rules_in_force"):
        rules = form.in_force
        if rules and form.overrides:
            ui.text("\n".join(rule_text(option, getattr(rules, option), words) for option in form.overrides), "quiet")
