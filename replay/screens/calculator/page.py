"""The quick calculator, for when nothing was recorded."""

from replay.problems import RecordError
from replay.screens import inputs, ui
from replay.screens.calculator import figures
from replay.screens.parts import evening, rule_picker, table_form
from replay.wording.blocks import Block
from replay.wording.calculator import doubt_blocks, settled_blocks, version_blocks
from replay.wording.dispute import turning_rule_blocks
from replay.wording.sheet import ledger_blocks
from replay.wording.words import Words
from replay.workspace.calculator import Calculator
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    form = workspace.evening.form
    words = workspace.words.about(form.players)
    is_first_hand = not workspace.evening.hand_ids()
    evening.question(workspace)
    evening.sheet(workspace)
    with ui.slot("table"):
        if is_first_hand:
            _table(workspace, words)
    figures.show(workspace, words)
    with ui.slot("answer"):
        _answer(workspace, words)
    if is_first_hand:
        rule_picker.house_rules(workspace, form.rules)
        return
    with ui.fold(words("calculator.players")):
        _table(workspace, words)
        rule_picker.house_rules(workspace, form.rules)


def _table(workspace: Workspace, words: Words) -> None:
    table_form.game(workspace.evening.form, words, label_visibility="collapsed")
    ui.text(words("form.players"), "quiet")
    table_form.players(workspace.evening.form, words)
    with ui.slot("level"):
        table_form.level(workspace.evening.form, words)
        table_form.defenders_level(workspace.evening, words)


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
        missing = words.listed(words(f"fact.{name}") for name in calculator.figures.missing(rules.for_layout))
        ui.text(words("calculator.missing", text=missing), "quiet")
        return
    if len(calculation.cases) == 1:
        judgement = calculator.judgement(calculation)
        ui.blocks([*settled_blocks(judgement, words), *_kept_blocks(calculator, words)], words)
        ui.blocks([Block("warning", text) for text in calculator.warnings(judgement, words)], words)
        _buttons(workspace, words)
        ui.blocks(turning_rule_blocks(judgement, words), words)
        working = ledger_blocks(judgement, words)
    else:
        ui.blocks([*doubt_blocks(calculation, words), *_kept_blocks(calculator, words)], words)
        working = version_blocks(calculation, words)
    with ui.fold(words("score.ledger")):
        ui.blocks(working, words)


def _kept_blocks(calculator: Calculator, words: Words) -> list[Block]:
    if not calculator.kept:
        return []
    if calculator.is_as_kept:
        return [Block("quiet", words("scoring.kept"))]
    return [Block("warning", words("scoring.changed"))]


def _buttons(workspace: Workspace, words: Words) -> None:
    calculator = workspace.calculator
    hand_id = calculator.hand_id
    with ui.box(horizontal=True, gap="small"):
        inputs.button(words("scoring.next"), calculator.next_hand, hand_id, key=f"next_{hand_id}", type="primary")
        inputs.button(words("calculator.open"), calculator.open_verdict, hand_id, key=f"verdict_{hand_id}")
        inputs.button(words("calculator.share"), calculator.open_verdict, hand_id, "share", key=f"share_{hand_id}")
        if calculator.is_as_kept:
            inputs.button(words("scoring.leave"), calculator.leave_kept_hand, key=f"leave_{hand_id}")
        elif calculator.kept:
            inputs.button(words("scoring.another"), calculator.as_another_hand, hand_id, key=f"another_{hand_id}")
