"""The engine's review, shown as it arrives."""

from functools import partial

import streamlit as st

from replay.analysis import annotating, review_wording
from replay.analysis.findings import Finding, Review
from replay.dashboard import inputs, ui
from replay.dashboard.screens.replay.review_chart import evaluation_chart
from replay.record.step import Step
from replay.record.study import ENGINE
from replay.wording.blocks import Block
from replay.workspace.open_hand import OpenHand
from replay.workspace.workspace import Workspace

REFRESH_SECONDS = 0.7


def show(workspace: Workspace) -> None:
    open, reviews, words = workspace.open, workspace.reviews, workspace.words
    if not open.hand.in_full():
        # Said at once, since starting the engine can take half a minute.
        ui.text(words("skipped.from_memory"), "warning")
        return
    review = reviews.of(open.judgement)
    is_busy = _is_busy(review)
    # Outside the fragment, where Streamlit would drop a press made while the whole page reruns.
    with st.container(horizontal=True, horizontal_alignment="right"):
        if is_busy:
            inputs.button(words("keys.cancel"), reviews.cancel)
        elif review.state == "stopped":
            inputs.button(words("review.again"), reviews.start, open.judgement)
    st.fragment(_results, run_every=REFRESH_SECONDS if is_busy else None)(workspace, _page_state(workspace))


def _is_busy(review: Review) -> bool:
    return review.state in ("starting", "running")


def _page_state(workspace: Workspace) -> tuple[object, ...]:
    """What the rest of the page shows, and a press in the fragment may change."""
    open = workspace.open
    is_busy = _is_busy(workspace.reviews.of(open.judgement))
    return is_busy, open.cursor, open.hand, open.panel, tuple(workspace.notices.blocks)


def _results(workspace: Workspace, drawn_with: tuple[object, ...]) -> None:
    if _page_state(workspace) != drawn_with:
        st.rerun()
    judgement, words = workspace.open.judgement, workspace.open.words
    review = workspace.reviews.of(judgement)
    is_busy = _is_busy(review)
    if is_busy:
        st.progress(review.progress, words(f"review.{review.state}"))
    if review.state == "stopped":
        ui.text(words("review.stopped"), "warning")
    if not is_busy:
        ui.blocks(review_wording.outcome_blocks(judgement, review, words), words)
    if review.findings:
        _chart(workspace.open, review)
        _at_this_step(workspace, review)
        _turning_points(workspace.open, review)
    losses = review_wording.loss_blocks(review, words)
    ui.blocks([*losses, *review_wording.opening_blocks(judgement, review, words)], words)
    if not is_busy:
        ui.blocks(review_wording.scope_blocks(judgement, review, words), words)
        _keep(workspace, review)


def _chart(open: OpenHand, review: Review) -> None:
    def clicked() -> None:
        if chosen := inputs.sent()["evaluation"]["selection"]["points"]:
            open.seek_to(Step(chosen[0]["customdata"][0]))

    figure = evaluation_chart(open.judgement, review, _finding_here(open, review), open.words)
    ui.chart(figure, "evaluation", 240, on_select=clicked, selection_mode="points")


def _finding_here(open: OpenHand, review: Review) -> Finding | None:
    """For the play on the table, or else the one that comes next."""
    if open.cursor.line:
        return None
    steps = (open.frame["at"], open.frame.get("next"))
    return next((review.findings[at] for at in steps if at and at in review.findings), None)


def _at_this_step(workspace: Workspace, review: Review) -> None:
    open, words = workspace.open, workspace.open.words
    finding = _finding_here(open, review)
    if finding is None:
        ui.text(words("review.in_variation" if open.cursor.line else "review.step_here"), "quiet")
        return
    cost = [Block("warning", review_wording.finding_text(finding, words))] if finding.loss.mean else []
    ui.blocks([*review_wording.option_blocks(finding, review, words), *cost], words)
    if finding.line:
        label = words("review.show_line" if finding.exact else "review.show_playout")
        inputs.button(label, workspace.variations.make_plays, (), finding.at, finding.line, ENGINE)


def _turning_points(open: OpenHand, review: Review) -> None:
    words, costly = open.words, review.turning_points()
    ui.text(words("review.turning_points"), "heading")
    if not costly and not _is_busy(review):
        ui.text(words("review.no_loss"), "success")
    for finding in costly:
        with ui.row(f"turn_{finding.at}"):
            ui.text(
                review_wording.turning_point_text(finding, words), "error" if finding.blame == "mistake" else "warning"
            )
            inputs.button(words("score.show"), open.seek_to, finding.at, key=f"turn_{finding.at}")


def _keep(workspace: Workspace, review: Review) -> None:
    words, reviews = workspace.open.words, workspace.reviews
    seats = sorted({finding.seat for finding in review.in_order() if finding.blame == "mistake"})
    if seats:
        whose = inputs.attribute(reviews, "retry_seat")
        inputs.pills(whose, words("review.whose"), seats, lambda seat: f"{seat}. {words.seat(seat)}")
        inputs.button(words("review.retry"), reviews.retry_mistakes, review, type="primary")
    if review.costly():
        add_notes = partial(annotating.with_engine_notes, review=review)
        inputs.button(words("review.add_notes"), workspace.editor.edit, add_notes, "review", words("edit.done"))
