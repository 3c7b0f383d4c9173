"""The engine's review, shown as it arrives."""

from functools import partial

import streamlit as st

from replay.analysis import annotating, review_tables, review_wording
from replay.analysis.choice_wording import finding_text
from replay.analysis.findings import Finding, Review
from replay.dashboard import charts, ties
from replay.dashboard.screens.replay.coach import variation_buttons
from replay.dashboard.screens.replay.review_chart import evaluation_chart
from replay.record.step import Step
from replay.record.study import ENGINE
from replay.rules.seats import SEATS
from replay.screens import inputs, ui
from replay.screens.front_end import Field
from replay.wording.blocks import Block
from replay.workspace.open_hand import OpenHand
from replay.workspace.reviews import is_busy
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    """The table has the page drawn again while a review runs."""
    open, reviews, words = workspace.open, workspace.reviews, workspace.open.words
    if reviews.is_line_broken:
        ui.text(words("skipped.broken_variation"), "warning")
        variation_buttons(workspace)
        return
    if open.judgement.errors:
        ui.text(words("skipped.invalid"), "warning")
        return
    review = reviews.of(reviews.subject)
    seat = reviews.seat_in(review)
    with ui.slot("review_seat"):
        if review.steps and not reviews.line:
            whose = Field("reviewed_seat", seat, reviews.show_seat)
            inputs.pills(whose, words("review.whose"), SEATS, words.seat, required=True, label_visibility="collapsed")
    with ui.slot("review_button"):
        if is_busy(review):
            inputs.button(words("keys.cancel"), reviews.cancel)
        elif review.state == "stopped":
            inputs.button(words("review.again"), reviews.start, reviews.subject)
    with ui.slot("review_answer"):
        if is_busy(review):
            st.progress(review.progress, words(f"review.{review.state}"))
        else:
            _answer(workspace, review, seat)
    with ui.slot("this_variation"):
        variation_buttons(workspace)
    if review.findings and reviews.line:
        with st.expander(words("engine.choices")):
            _at_this_step(workspace, review)
    elif review.findings:
        _folds(workspace, review, seat)


def _folds(workspace: Workspace, review: Review, seat: int) -> None:
    open, words = workspace.open, workspace.open.words
    with st.expander(words("review.turning_points")):
        _turning_points(open, review, seat)
        if review.turning_points() and not is_busy(review):
            add_notes = partial(annotating.with_engine_notes, review=review)
            inputs.button(words("review.add_notes"), workspace.editor.edit, add_notes, "review", words("edit.done"))
    with st.expander(words("engine.choices")):
        _at_this_step(workspace, review)
    with st.expander(words("engine.chart")):
        _chart(open, review, seat)
    with st.expander(words("engine.details")):
        ui.blocks(review_tables.mistake_blocks(review, words), words)
        ui.blocks(review_tables.opening_blocks(open.judgement, review, words), words)
        if not is_busy(review):
            ui.blocks(review_wording.scope_blocks(open.judgement, review, words), words)


def _answer(workspace: Workspace, review: Review, seat: int) -> None:
    open, words, reviews = workspace.open, workspace.open.words, workspace.reviews
    ui.blocks(review_wording.answer_blocks(reviews.subject, review, seat, words), words)
    if not review.findings:
        return
    _next_steps(workspace, review, seat)
    can_play_on = review.to_come() and open.hand.position
    ui.text(words("engine.play_here" if can_play_on else "engine.on_the_table"), "quiet")


def _chart(open: OpenHand, review: Review, seat: int) -> None:
    def clicked() -> None:
        if chosen := ties.sent()["evaluation"]["selection"]["points"]:
            open.seek_to(Step(chosen[0]["customdata"][0]))

    figure = evaluation_chart(open.judgement, review, seat, _finding_here(open, review), open.words)
    charts.chart(figure, "evaluation", 240, on_select=clicked, selection_mode="points")


def _finding_here(open: OpenHand, review: Review) -> Finding | None:
    """For the play on the table, or else the next one; the other way round in a variation."""
    steps = (
        (open.frame.get("next"), open.frame["at"]) if open.cursor.line else (open.frame["at"], open.frame.get("next"))
    )
    return next((review.findings[at] for at in steps if at and at in review.findings), None)


def _at_this_step(workspace: Workspace, review: Review) -> None:
    open, words = workspace.open, workspace.open.words
    finding = _finding_here(open, review)
    if finding is None:
        ui.text(words("review.step_here"), "quiet")
        return
    cost = [Block("warning", finding_text(finding, words))] if finding.blame else []
    # Nothing in a variation was really played, so none of its choices is marked so.
    listed = finding._replace(played=None) if open.cursor.line else finding
    when = review_wording.when(workspace.reviews.subject, finding, words)
    ui.blocks([*cost, *review_tables.option_blocks(listed, when, words)], words)
    if finding.as_it_lay and finding.as_it_lay.line:
        line = finding.as_it_lay.line
        inputs.button(words("review.show_line"), workspace.variations.make_plays, open.path, finding.at, line, ENGINE)


def _turning_points(open: OpenHand, review: Review, seat: int) -> None:
    words, found = open.words, review.worth_a_look(seat)
    if not is_busy(review) and not found:
        ui.text(words("review.no_turning_point", seat=seat, count=len(review.judged(seat))), "quiet")
    for finding in found:
        with ui.row(f"turn_{finding.at}"):
            text = review_wording.turning_point_text(open.judgement, finding, words)
            ui.text(text, "error" if finding.is_mistake else "warning")
            inputs.button(words("score.show"), open.seek_to, finding.at, key=f"turn_{finding.at}")


def _next_steps(workspace: Workspace, review: Review, seat: int) -> None:
    open, words, reviews = workspace.open, workspace.open.words, workspace.reviews
    mistakes = review.mistakes(seat)
    shown = mistakes[0] if mistakes else review.deciding_play()
    if shown is None:
        return
    with st.container(horizontal=True, gap="small"):
        inputs.button(words("engine.show"), open.seek_to, shown.at, reviews.line, key="show_worst", type="primary")
        if mistakes and not reviews.line:
            inputs.button(words("review.retry"), reviews.retry_mistakes, review)
