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
from replay.workspace.reviews import is_busy
from replay.workspace.workspace import Workspace

REFRESH_SECONDS = 0.7


def show(workspace: Workspace) -> None:
    open, reviews, words = workspace.open, workspace.reviews, workspace.words
    if not open.hand.in_full():
        # Said at once, since starting the engine can take half a minute.
        ui.text(words("skipped.from_memory"), "warning")
        return
    review = reviews.of(open.judgement)
    # Outside the fragment, where Streamlit would drop a press made while the whole page reruns.
    with ui.slot("review_button"):
        if is_busy(review):
            inputs.button(words("keys.cancel"), reviews.cancel)
        elif review.state == "stopped":
            inputs.button(words("review.again"), reviews.start, open.judgement)
    st.fragment(_results, run_every=REFRESH_SECONDS if is_busy(review) else None)(workspace, _page_state(workspace))


def _page_state(workspace: Workspace) -> tuple[object, ...]:
    """What the rest of the page shows, and a press in the fragment may change."""
    open = workspace.open
    review = workspace.reviews.of(open.judgement)
    return is_busy(review), open.cursor, open.hand, open.panel, tuple(workspace.notices.blocks)


def _results(workspace: Workspace, drawn_with: tuple[object, ...]) -> None:
    if _page_state(workspace) != drawn_with:
        st.rerun()
    open, words = workspace.open, workspace.open.words
    review = workspace.reviews.of(open.judgement)
    with ui.slot("review_answer"):
        if is_busy(review):
            st.progress(review.progress, words(f"review.{review.state}"))
        else:
            _answer(workspace, review)
    if not review.findings:
        return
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
    """Where the hand was lost, or else its dearest play; and what can be done about it."""
    open, words = workspace.open, workspace.open.words
    if review.state == "stopped":
        ui.text(words("review.stopped"), "warning")
    if not review.findings:
        ui.blocks(review_wording.scope_blocks(open.judgement, review, words), words)
        return
    outcome = list(review_wording.outcome_blocks(open.judgement, review, words))
    deciding = review.deciding_play() if outcome else None
    worst = deciding or next(iter(review.costly()), None)
    to_come = next((finding for finding in review.in_order() if finding.played is None), None)
    if deciding:
        ui.blocks(outcome, words)
    elif worst:
        facts = {"trick": worst.at.trick, "seat": worst.seat, "cards": worst.played, "best_cards": worst.best}
        ui.text(words("engine.dearest", **facts), "headline")
    elif to_come:
        ui.text(words("advice.next", seat=to_come.seat, cards=to_come.best), "headline")
    else:
        ui.text(words("review.no_loss"), "headline")
    if worst:
        _next_steps(workspace, review, worst)
    ui.text(words("engine.on_the_table"), "quiet")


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
    if not is_busy(review):
        if not review.deciding_play():
            ui.blocks(review_wording.outcome_blocks(open.judgement, review, words), words)
        if not costly:
            ui.text(words("review.no_loss"), "success")
    for finding in costly:
        with ui.row(f"turn_{finding.at}"):
            ui.text(
                review_wording.turning_point_text(finding, words), "error" if finding.blame == "mistake" else "warning"
            )
            inputs.button(words("score.show"), open.seek_to, finding.at, key=f"turn_{finding.at}")


def _next_steps(workspace: Workspace, review: Review, worst: Finding) -> None:
    open, words, reviews = workspace.open, workspace.open.words, workspace.reviews
    seats = sorted({finding.seat for finding in review.in_order() if finding.blame == "mistake"})
    with st.container(horizontal=True, gap="small"):
        inputs.button(words("engine.show"), open.seek_to, worst.at, key="show_worst", type="primary")
        if seats:
            inputs.button(words("review.retry"), reviews.retry_mistakes, review)
    if len(seats) > 1:
        inputs.pills(inputs.attribute(reviews, "retry_seat"), words("review.whose"), seats, words.seat)
