"""The engine's review, shown as it arrives."""

from functools import partial

import streamlit as st

from replay.analysis import annotating, review_wording
from replay.analysis.findings import Finding, Review
from replay.dashboard import inputs, ui
from replay.dashboard.screens.replay.coach import variation_buttons
from replay.dashboard.screens.replay.review_chart import evaluation_chart
from replay.record.step import Step
from replay.record.study import ENGINE
from replay.wording.blocks import Block
from replay.workspace.open_hand import OpenHand
from replay.workspace.reviews import is_busy
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    """The table has the page drawn again while a review runs.

    A fragment with a timer would not do: a late run of it lands in containers that have gone, and blanks the page.
    """
    open, reviews, words = workspace.open, workspace.reviews, workspace.open.words
    if not open.hand.in_full():
        # Said at once, since starting the engine can take half a minute.
        ui.text(words("skipped.from_memory"), "warning")
        return
    if reviews.is_line_broken:
        ui.text(words("skipped.broken_variation"), "warning")
        variation_buttons(workspace)
        return
    review = reviews.of(reviews.subject)
    with ui.slot("review_button"):
        if is_busy(review):
            inputs.button(words("keys.cancel"), reviews.cancel)
        elif review.state == "stopped":
            inputs.button(words("review.again"), reviews.start, reviews.subject)
    with ui.slot("review_answer"):
        if is_busy(review):
            st.progress(review.progress, words(f"review.{review.state}"))
        else:
            _answer(workspace, review)
    with ui.slot("this_variation"):
        variation_buttons(workspace)
    if review.findings and reviews.line:
        with st.expander(words("engine.choices")):
            _at_this_step(workspace, review)
    elif review.findings:
        _folds(workspace, review)


def _folds(workspace: Workspace, review: Review) -> None:
    open, words = workspace.open, workspace.open.words
    with st.expander(words("review.turning_points")):
        _turning_points(open, review)
        if review.costly() and not is_busy(review):
            add_notes = partial(annotating.with_engine_notes, review=review)
            inputs.button(words("review.add_notes"), workspace.editor.edit, add_notes, "review", words("edit.done"))
    with st.expander(words("engine.choices")):
        _at_this_step(workspace, review)
    with st.expander(words("engine.chart")):
        _chart(open, review)
    with st.expander(words("engine.details")):
        ui.blocks(review_wording.loss_blocks(review, words), words)
        ui.blocks(review_wording.opening_blocks(open.judgement, review, words), words)
        if not is_busy(review):
            ui.blocks(review_wording.scope_blocks(open.judgement, review, words), words)


def _answer(workspace: Workspace, review: Review) -> None:
    words, reviews = workspace.open.words, workspace.reviews
    judgement = reviews.subject
    if review.state == "stopped":
        ui.text(review_wording.stopped_text(review, words), "warning")
    if not review.findings:
        if review.state == "done":
            ui.blocks(review_wording.scope_blocks(judgement, review, words), words)
        return
    ui.blocks(review_wording.answer_blocks(judgement, review, words), words)
    _next_steps(workspace, review)
    can_play_on = review.to_come() and workspace.open.hand.position
    ui.text(words("engine.play_here" if can_play_on else "engine.on_the_table"), "quiet")


def _chart(open: OpenHand, review: Review) -> None:
    def clicked() -> None:
        if chosen := inputs.sent()["evaluation"]["selection"]["points"]:
            open.seek_to(Step(chosen[0]["customdata"][0]))

    figure = evaluation_chart(open.judgement, review, _finding_here(open, review), open.words)
    ui.chart(figure, "evaluation", 240, on_select=clicked, selection_mode="points")


def _finding_here(open: OpenHand, review: Review, line: str = "") -> Finding | None:
    """For the play on the table, or else the next one; the other way round if the review is of a variation."""
    if open.cursor.line != line:
        return None
    steps = (open.frame.get("next"), open.frame["at"]) if line else (open.frame["at"], open.frame.get("next"))
    return next((review.findings[at] for at in steps if at and at in review.findings), None)


def _at_this_step(workspace: Workspace, review: Review) -> None:
    open, words, line = workspace.open, workspace.open.words, workspace.reviews.line
    finding = _finding_here(open, review, line)
    if finding is None:
        ui.text(words("review.step_here" if open.cursor.line == line else "review.in_variation"), "quiet")
        return
    cost = [Block("warning", review_wording.finding_text(finding, words))] if finding.loss.mean else []
    # Nothing in a variation was really played, so none of its choices is marked so.
    listed = finding._replace(played=None) if line else finding
    ui.blocks([*review_wording.option_blocks(listed, review, words), *cost], words)
    if finding.line:
        label = words("review.show_line" if finding.exact else "review.show_playout")
        inputs.button(label, workspace.variations.make_plays, open.path, finding.at, finding.line, ENGINE)


def _turning_points(open: OpenHand, review: Review) -> None:
    words, costly = open.words, review.turning_points()
    if not is_busy(review) and not costly:
        ui.text(words("review.no_loss"), "success")
    for finding in costly:
        with ui.row(f"turn_{finding.at}"):
            ui.text(
                review_wording.turning_point_text(finding, words), "error" if finding.blame == "mistake" else "warning"
            )
            inputs.button(words("score.show"), open.seek_to, finding.at, key=f"turn_{finding.at}")


def _next_steps(workspace: Workspace, review: Review) -> None:
    open, words, reviews = workspace.open, workspace.open.words, workspace.reviews
    blamed = review_wording.play_to_blame(reviews.subject, review)
    mistakes = [] if reviews.line else [finding for finding in review.in_order() if finding.blame == "mistake"]
    seats = sorted({finding.seat for finding in mistakes})
    if not (blamed or seats):
        return
    with st.container(horizontal=True, gap="small"):
        if blamed:
            inputs.button(words("engine.show"), open.seek_to, blamed.at, reviews.line, key="show_worst", type="primary")
        if seats:
            inputs.button(words("review.retry"), reviews.retry_mistakes, review)
    if len(seats) > 1:
        inputs.pills(inputs.attribute(reviews, "retry_seat"), words("review.whose"), seats, words.seat)
