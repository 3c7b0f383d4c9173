"""The engine's review, shown as it arrives."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

from replay.analysis import annotating, telling
from replay.analysis.decisions import Finding, Review
from replay.dashboard import board, forms, reviewing, saving, trying, ui
from replay.dashboard.desk import Desk
from replay.record.study import ENGINE
from replay.viewer.view import points_target
from replay.wording.blocks import Block

REFRESH_SECONDS = 0.7
EXACT_COLOUR, ESTIMATE_COLOUR, COSTLY_COLOUR = "#2a9163", "#8a8f98", "#e5383b"


def show(desk: Desk) -> None:
    if not desk.hand.in_full():
        # Said at once, since starting the engine can take half a minute.
        ui.text(desk.words("skipped.from_memory"), "warning")
        return
    words, state = desk.words, reviewing.review_of(desk.judgement).state
    busy = state in ("starting", "running")
    # Outside the fragment, where Streamlit would drop a press made while the whole page reruns.
    with st.container(horizontal=True, horizontal_alignment="right"):
        if busy and (job := reviewing.current_job()):
            st.button(words("keys.cancel"), on_click=job.cancel)
        elif state == "stopped":
            st.button(words("review.again"), on_click=reviewing.start, args=(desk.judgement,))
    st.fragment(_results, run_every=REFRESH_SECONDS if busy else None)(desk, busy)


def _results(desk: Desk, was_busy: bool) -> None:
    judgement, words = desk.judgement, desk.hand_words
    review = reviewing.review_of(judgement)
    busy = review.state in ("starting", "running")
    # The table is outside this fragment, so moving it takes a rerun of the whole page.
    if busy != was_busy or desk.form.pop("moved_by_chart", False):
        st.rerun()
    if busy:
        st.progress(review.progress, words(f"review.{review.state}"))
    if review.state == "stopped":
        ui.text(words("review.stopped"), "warning")
    if not busy:
        ui.blocks(telling.outcome_blocks(judgement, review, words), words)
    if review.findings:
        _chart(desk, review)
        _at_this_step(desk, review)
        _turning_points(desk, review, busy)
    ui.blocks([*telling.loss_blocks(review, words), *telling.opening_blocks(judgement, review, words)], words)
    if not busy:
        ui.blocks(telling.scope_blocks(judgement, review, words), words)
        _keep(desk, review)


def _chart(desk: Desk, review: Review) -> None:
    words, sign = desk.hand_words, telling.shown_sign(review)
    findings, costly = review.in_order(), review.turning_points()

    def place(finding: Finding) -> float:
        trick = finding.at.partition(".")[0]
        steps = [at for at in review.steps if at.partition(".")[0] == trick]
        return int(trick) + steps.index(finding.at) / 4

    figure = go.Figure(
        layout={
            "xaxis_title": words("score.chart_trick"),
            "yaxis_title": telling.measure(review, words),
            "clickmode": "event+select",
        }
    )
    series = (
        (
            "estimated",
            [each for each in findings if not each.exact],
            {"line": {"color": ESTIMATE_COLOUR, "dash": "dot"}, "mode": "lines+markers"},
        ),
        (
            "exact",
            [each for each in findings if each.exact],
            {"line": {"color": EXACT_COLOUR}, "mode": "lines+markers"},
        ),
        ("turning_points", costly, {"marker": {"color": COSTLY_COLOUR, "size": 12, "symbol": "x"}, "mode": "markers"}),
    )
    for name, some, style in series:
        values = [each.options.get(each.played or (), each.options[each.best]) for each in some]
        figure.add_scatter(
            x=[place(each) for each in some],
            y=[sign * value.mean for value in values],
            error_y={
                "array": [value.margin for value in values],
                "visible": name == "estimated",
                "width": 0,
                "thickness": 1,
            },
            customdata=[[each.at] for each in some],
            hovertext=[telling.amount(value, words, sign) for value in values],
            hoverinfo="text",
            name=words(f"review.{name}"),
            unselected={"marker": {"opacity": 1}},
            **style,
        )
    target = points_target(desk.judgement) if sign > 0 else desk.judgement.contract.bid
    if target is not None:
        figure.add_hline(target, line_dash="dash", line_color="#888")
    if here := _finding_here(desk, review):
        figure.add_vline(place(here), line_color="#3b82f6", line_width=1)

    def clicked() -> None:
        if chosen := st.session_state.evaluation["selection"]["points"]:
            board.seek_to(desk, str(chosen[0]["customdata"][0]))
            desk.form["moved_by_chart"] = True

    ui.chart(figure, "evaluation", 240, on_select=clicked, selection_mode="points")


def _finding_here(desk: Desk, review: Review) -> Finding | None:
    """For the play on the table, or else the one that comes next."""
    frame = board.frame(desk)
    return None if desk.line else review.findings.get(frame["at"]) or review.findings.get(frame.get("next") or "")


def _at_this_step(desk: Desk, review: Review) -> None:
    words, finding = desk.hand_words, _finding_here(desk, review)
    if finding is None:
        ui.text(words("review.in_variation" if desk.line else "review.step_here"), "quiet")
        return
    cost = [Block("warning", telling.finding_text(finding, words))] if finding.loss.mean else []
    ui.blocks([*telling.option_blocks(finding, review, words), *cost], words)
    if finding.line and st.button(words("review.show_line" if finding.exact else "review.show_playout")):
        trying.make_plays(desk, (), finding.at, finding.line, ENGINE)
        st.rerun()


def _turning_points(desk: Desk, review: Review, busy: bool) -> None:
    words, costly = desk.hand_words, review.turning_points()
    ui.text(words("review.turning_points"), "heading")
    if not costly and not busy:
        ui.text(words("review.no_loss"), "success")
    for finding in costly:
        with st.container(horizontal=True, vertical_alignment="center", key=f"row_turn_{finding.at}"):
            ui.text(telling.turning_point_text(finding, words), "error" if finding.blame == "mistake" else "warning")
            if st.button(words("score.show"), key=f"turn_{finding.at}"):
                board.seek_to(desk, finding.at)
                st.rerun()


def _keep(desk: Desk, review: Review) -> None:
    words = desk.hand_words
    mistakes = [finding for finding in review.in_order() if finding.blame == "mistake"]
    if mistakes:
        seats = sorted({finding.seat for finding in mistakes})
        seat = forms.pills(desk, "retry_seat", words("review.whose"), seats, lambda seat: f"{seat}. {words.seat(seat)}")
        if st.button(words("review.retry"), type="primary"):
            saving.edit(desk, partial(annotating.with_mistakes_as_quizzes, review=review, seat=seat))
            first = next(finding for finding in mistakes if seat in (None, finding.seat))
            board.seek_before(desk, first.at)
            desk.panel = "score"  # this panel would show the answer
            st.rerun()
    if review.costly():
        saving.edit_button(
            desk, words("review.add_notes"), "engine_notes", partial(annotating.with_engine_notes, review=review)
        )
