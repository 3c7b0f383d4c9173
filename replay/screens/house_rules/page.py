"""A table's rules: what differs from the preset, a few questions, every rule by group, and ways to send them."""

from pathlib import Path

from replay.record.parts import LONGEST_NAME
from replay.rules.options import Rules
from replay.rules.presets import rules_for
from replay.rules.questions import Question, answers_to, questions_for
from replay.screens import inputs, ui
from replay.screens.components import copyable, long_picture
from replay.screens.front_end import Field, Label, front_end
from replay.screens.parts import rule_picker, table_form
from replay.wording.blocks import Block
from replay.wording.rules import (
    agreement_blocks,
    answer_label,
    example_blocks,
    fixed_rulings,
    question_blocks,
    rule_text,
    value_text,
)
from replay.wording.words import Words
from replay.workspace.rule_form import RuleForm
from replay.workspace.rule_links import rule_fields
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    words, form = workspace.words, workspace.evening.form.rules
    ui.styles(Path(__file__).with_suffix(".css"))
    with ui.box(key="narrow"):
        table_form.game(workspace.evening.form, words)
        rule_picker.saved_rules_picker(workspace, form)
        with ui.slot("rule_problems"):
            rule_picker.rule_problems(form, words, "rules_page")
        with ui.slot("own_rules"):
            _own_rules(form, words)
        with ui.slot("rule_questions"):
            if rules := form.in_force:
                _questions(form, rules, words)
        ui.text(words("house.all"), "heading")
        with ui.slot("more_rules"):
            for group, options in form.groups().items():
                _fold(group, form, options, words)
        with ui.fold(words("house.fixed")):
            ui.blocks([Block("plain", text) for text in fixed_rulings(form.for_layout, words)], words)
        with ui.slot("keep_rules"):
            _keep(workspace, form)
        with ui.slot("send_rules"):
            if rules:
                _send(workspace, form, rules)


def _own_rules(form: RuleForm, words: Words) -> None:
    overrides = form.overrides
    if not overrides:
        ui.text(words("house.no_changes"), "quiet")
        return
    ui.text(words("house.own"), "heading")
    for option, value in overrides.items():
        with ui.row(f"own_{option}"):
            ui.text(rule_text(option, value, words))
            inputs.button(words("house.take_back"), form.reset, option, key=f"reset_{option}", type="tertiary")
    ui.text(words("house.in_use"), "quiet")


def _questions(form: RuleForm, rules: Rules, words: Words) -> None:
    ui.text(words("house.first"), "heading")
    for question in questions_for(form.game, rules):
        with ui.box(key=f"rule_question_{question.option}", gap="xsmall"):
            ui.blocks(question_blocks(question, rules, words), words)
            _answers(form, question, rules, words)


def _answers(form: RuleForm, question: Question, rules: Rules, words: Words) -> None:
    answers = answers_to(question, form.game, rules)

    def take(answer: object) -> None:
        form.take(question.option, answers[answer])

    chosen = Field(f"answer_{question.option}_{form.game}", question.answer_under(rules), take)
    name = words(f"option.{question.option}")
    inputs.pills(
        chosen,
        name,
        list(answers),
        lambda answer: answer_label(question, answer, words),
        required=True,
        label_visibility="collapsed",
    )


def _fold(group: str, form: RuleForm, options: list[str], words: Words) -> None:
    fold = ui.opened_fold(words(f"rule_group.{group}"), group)
    if fold is not None:
        with fold, ui.box(key=f"rule_lines_{group}"):
            for option in options:
                _line(form, option, words)


def _line(form: RuleForm, option: str, words: Words) -> None:
    usual = value_text(option, rules_for(form.game).values[option], words)
    is_changed = option in form.overrides
    value = value_text(option, form.overrides[option], words) if is_changed else usual
    label = Label(words(f"option.{option}"), value, words("house.changed") if is_changed else "")
    fold = ui.opened_fold(label, f"line_{option}")
    if fold is None:
        return
    with fold:
        rule_picker.option_input(form, option, words, spread=True)
        example = example_blocks(option, form.for_layout, words)
        ui.blocks([*example, Block("quiet", words("house.usual", text=usual))], words)


def _keep(workspace: Workspace, form: RuleForm) -> None:
    book, words = workspace.rule_book, workspace.words
    with ui.box(horizontal=True, vertical_alignment="bottom", gap="small"):
        inputs.text(inputs.attribute(book, "typed_name"), words("house.name"), max_chars=LONGEST_NAME)
        inputs.button(words("house.save"), book.save, form, type="primary", disabled=bool(form.problems))
        if form.overrides and not form.problems:
            inputs.button(words("house.reset"), book.use, form, None)
        if house := book.deletable(form):
            label = ui.label(words("rule_book.delete", name=house.name))
            inputs.button(label, book.delete, house, key=f"once_delete_rules_{house.name}")


def _send(workspace: Workspace, form: RuleForm, rules: Rules) -> None:
    words = workspace.words
    blocks = agreement_blocks(form.game, rules, workspace.rule_book.name_in_force(form), words)
    ui.text(words("house.send"), "heading")
    link = front_end().link_to({"page": "house_rules", **rule_fields(form)})
    copyable.show(link, words, "rules_link", words("house.copy_link"))
    front_end().extra("link_reach", workspace)
    long_picture.show(lambda: blocks, words, "rules_picture", words("house.picture"))
