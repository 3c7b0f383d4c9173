"""The quick calculator, for when nothing was recorded."""

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.parts import evening, rule_picker, table_form
from replay.problems import RecordError
from replay.referee.judge import judge
from replay.rules.options import SIDES
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.calculator import calculation_blocks
from replay.wording.words import Words
from replay.workspace.calculator import shapes_for
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    form = workspace.evening.form
    words = workspace.words.about(form.players)
    evening.question(workspace)
    left, right = st.columns(2, gap="small")
    with left, st.container(key="calculator"):
        table_form.game(form, words, label_visibility="collapsed")
        _figures(workspace, words)
    with right:
        with ui.slot("answer"):
            _answer(workspace, words)
        with st.expander(words("calculator.players")):
            table_form.names(form.names, words)
            rule_picker.house_rules(workspace, form.rules)
            table_form.level(form, words)
        evening.sheet(workspace)


def _figures(workspace: Workspace, words: Words) -> None:
    form, figures = workspace.evening.form, workspace.calculator.figures
    rules = form.rules.for_layout
    table_form.banker(form, words, SEATS[0])
    typed = ["bid"] if rules.auction == "bids" else []
    with st.container(horizontal=True, gap="small", key="figures"):
        for name in (*typed, "defender_points", "kitty_points"):
            inputs.text(inputs.attribute(figures, name, "figure"), words(f"fact.{name}"))
    last_trick = inputs.attribute(figures, "last_trick")
    inputs.several_pills(last_trick, words("fact.last_trick"), SIDES, lambda side: words(f"side.{side}"))
    inputs.several_pills(
        inputs.attribute(figures, "won_with"),
        words("calculator.won_with"),
        shapes_for(rules),
        lambda shape: verdict.shape_text(shape, words),
        wrap=False,
    )
    if rules.dig == "points_if_trump":
        inputs.toggle(inputs.attribute(figures, "not_trump"), words("calculator.not_trump"))
    if rules.finish != "none":
        example = words("calculator.placings_example")
        inputs.text(inputs.attribute(figures, "placings"), words("fact.finish_order"), placeholder=example)


def _answer(workspace: Workspace, words: Words) -> None:
    calculator, rules = workspace.calculator, workspace.evening.form.rules
    if rules.problems:
        rule_picker.rule_problems(rules, words, "calculator")
        return
    try:
        calculation = calculator.calculation()
    except RecordError as error:
        ui.problems(error.problems, words, with_path=False)
        return
    if calculation is None:
        ui.text(words("calculator.hint"), "quiet")
        return
    blocks = list(calculation_blocks(calculation, words))
    if calculator.kept and len(calculation.cases) == 1:
        judgement = judge(calculator.hand_to_score(calculation))
        blocks += [Block("warning", text) for text in verdict.amendments(judgement, words)]
    if calculator.is_as_kept:
        blocks.append(Block("quiet", words("scoring.kept")))
    elif calculator.kept:
        blocks.append(Block("warning", words("scoring.changed")))
    ui.blocks(blocks, words)
    if len(calculation.cases) > 1:
        return
    hand_id = calculator.hand_id
    with st.container(horizontal=True):
        inputs.button(words("match.next_hand"), calculator.next_hand, hand_id, key=f"next_{hand_id}", type="primary")
        inputs.button(words("calculator.open"), calculator.open_verdict, hand_id, key=f"verdict_{hand_id}")
        if calculator.kept and not calculator.is_as_kept:
            inputs.button(words("scoring.another"), calculator.as_another_hand, hand_id, key=f"another_{hand_id}")
