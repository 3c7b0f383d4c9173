"""The result in a sentence, what was broken or claimed, and in folds how it comes about."""

from functools import partial

from replay.analysis.dealing import GENERATED
from replay.library.content import digest
from replay.record.hand import Hand
from replay.referee.judge import Judgement
from replay.referee.memory.answering import with_answer
from replay.referee.memory.facts import Question
from replay.referee.next_hand import asks_about_a_jack
from replay.screens import inputs, ui
from replay.screens.front_end import front_end
from replay.screens.replay import dispute, keeping
from replay.viewer.frames import step_of
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.dispute import (
    alternative_blocks,
    claim_blocks,
    incident_blocks,
    turning_rule_blocks,
    violation_blocks,
)
from replay.wording.memory import answer_text
from replay.wording.sheet import ledger_blocks, result_blocks, rule_blocks, title_blocks
from replay.wording.words import Words
from replay.workspace.open_hand import OpenHand
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    open = workspace.open
    judgement, words = open.judgement, open.words
    if open.cursor.line:
        ui.text(words("score.without_variation"), "quiet")
    ui.blocks(result_blocks(judgement, words, [workspace.shelf.located(error) for error in judgement.errors]), words)
    _open_question(workspace)
    keeping.ways_on(workspace)
    with ui.slot("findings"):
        _violations(open)
        ui.blocks(open.remember("findings", lambda: _findings(judgement, words)), words)
    _points(workspace)
    dispute.folds(workspace)
    _rules(workspace)
    _, *about = title_blocks(judgement, words)
    if GENERATED in open.hand.tags:
        about.append(Block("quiet", words("replay.generated")))
    ui.blocks(about, words)


def _open_question(workspace: Workspace) -> None:
    """The likely answers to what the verdict has just asked, and the way to any other."""
    open, words = workspace.open, workspace.open.words
    question = open.judgement.question
    with ui.box(horizontal=True, gap="small", key="slot_answers"):
        if question:
            _answer_buttons(workspace, question)
        elif asks_about_a_jack(open.judgement):
            _jack_buttons(workspace)
        if question or open.judgement.errors:
            inputs.button(words("score.edit"), open.turn_to_panel, "correct", key="to_the_editor")


def _answer_buttons(workspace: Workspace, question: Question) -> None:
    words = workspace.open.words
    for place, answer in enumerate(question.answers):
        change = partial(with_answer, question=question, answer=answer)
        label = ui.label(answer_text(question, answer, words))
        key = f"once_{digest(repr(question), place)}"
        inputs.button(label, workspace.editor.edit, change, "correction", words("edit.done"), key=key)


def _jack_buttons(workspace: Workspace) -> None:
    words = workspace.open.words
    for held in (True, False):
        change, label = partial(Hand.changed, won_with_jack=held), words("asks.with_jack" if held else "asks.no_jack")
        inputs.button(label, workspace.editor.edit, change, "correction", words("edit.done"), key=f"once_jack_{held}")


def _findings(judgement: Judgement, words: Words) -> list[Block]:
    return [*claim_blocks(judgement, words), *incident_blocks(judgement, words), *turning_rule_blocks(judgement, words)]


def _violations(open: OpenHand) -> None:
    judgement, words = open.judgement, open.words
    for index, violation in enumerate(judgement.violations):
        with ui.row(f"violation_{index}"):
            ui.text(verdict.located_violation(violation, words), "error")
            if not open.hand.figures:
                inputs.button(words("score.show"), open.seek_to, step_of(violation), key=f"show_{index}")
    if judgement.violations and (fold := ui.opened_fold(words("score.impact"), "impact")):
        with fold:
            ui.blocks(open.remember("impacts", lambda: list(violation_blocks(judgement, words))), words)


def _points(workspace: Workspace) -> None:
    open = workspace.open
    judgement, words = open.judgement, open.words
    if open.hand.figures:
        with ui.slot("ledger"):
            ui.blocks(ledger_blocks(judgement, words), words)
    elif fold := ui.opened_fold(words("score.ledger"), "ledger"):
        with fold:
            ui.blocks(ledger_blocks(judgement, words), words)
            front_end().extra("points_chart", workspace)


def _rules(workspace: Workspace) -> None:
    open = workspace.open
    judgement, words = open.judgement, open.words
    fold = ui.opened_fold(words("score.rules_fold"), "rules")
    if fold is None:
        return
    with fold:
        ui.blocks(open.remember("contested", lambda: list(alternative_blocks(judgement, words, contested=True))), words)
        with ui.fold(words("sheet.others")):
            others = open.remember("others", lambda: list(alternative_blocks(judgement, words, contested=False)))
            ui.blocks(others, words)
        with ui.fold(words("score.rules")):
            ui.blocks(rule_blocks(judgement.hand.game, judgement.rules, words), words)
        dispute.change_rules(workspace)
