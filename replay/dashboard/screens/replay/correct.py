"""Correct one thing, and see the hand judged again."""

from functools import partial

import streamlit as st

from replay.cards import NO_TRUMP, RANKS, SUITS
from replay.dashboard import inputs, ui
from replay.dashboard.parts import table_form
from replay.dashboard.screens.replay import correct_plays, drafts, remembered, versions
from replay.dashboard.screens.replay.drafts import field
from replay.record import corrections
from replay.record.corrections import Spot
from replay.record.parts import LONGEST_TEXT
from replay.referee.surplus_cards import surpluses
from replay.rules.options import SIDES
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.wording.problems import spot_text, surplus_text
from replay.workspace.calculator import shapes_for
from replay.workspace.correction_forms import (
    ContractForm,
    DetailsForm,
    PlacingsForm,
    SwapForm,
    TotalsForm,
    WrongCopyForm,
)
from replay.workspace.workspace import Workspace

MOST_POINTS = 1000


def show(workspace: Workspace) -> None:
    hand, judgement, words = workspace.open.hand, workspace.open.judgement, workspace.open.words
    ui.text(workspace.editor.result_text().text, "heading")
    with ui.slot("faults"):
        ui.problems(judgement.errors, words)
        _surplus(workspace)
    with ui.slot("remembered"):
        if hand.format > 1:
            remembered.show(workspace)
    with ui.slot("play"):
        if hand.figures:
            with st.expander(words("missing.totals"), expanded=True):
                _totals(workspace)
        else:
            _cards(workspace)
    with st.expander(words("correct.contract"), expanded=any(not error.trick for error in judgement.errors)):
        _contract(workspace)
    with st.expander(words("correct.details")):
        _details(workspace)
    versions.show(workspace)


def _cards(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.open.words
    with st.expander(words("correct.play"), expanded=True):
        correct_plays.change_one(workspace)
    with st.expander(words("missing.heading")):
        correct_plays.add_missing(workspace)
    with st.expander(words("correct.swap")):
        _swap(workspace)
    lacks_placings = any(remark.code == "needs_placings" for remark in open.judgement.remarks)
    if open.hand.finish_order or lacks_placings:
        with st.expander(words("fact.finish_order")):
            draft = workspace.editor.draft(PlacingsForm.of(open.hand))
            inputs.text(
                field(draft, "placings"), words("fact.finish_order"), placeholder=words("calculator.placings_example")
            )
            drafts.correction_button(workspace, draft)


def _surplus(workspace: Workspace) -> None:
    hand, words = workspace.open.hand, workspace.open.words
    for surplus in surpluses(hand, workspace.open.judgement.rules)[:1]:
        ui.text(surplus_text(surplus, hand, words), "warning")
        if not surplus.missing:
            continue
        copies, missing = list(dict.fromkeys(surplus.copies)), list(dict.fromkeys(surplus.missing))
        draft = workspace.editor.draft(WrongCopyForm(copies[0], missing[0]), tuple(copies))
        inputs.select(
            field(draft, "wrong"), words("correct.which_copy"), copies, lambda spot: spot_text(spot, hand, words)
        )
        inputs.select(field(draft, "right"), words("correct.really"), missing, words.card)
        drafts.correction_button(workspace, draft)


def _swap(workspace: Workspace) -> None:
    hand, words = workspace.open.hand, workspace.open.words

    def label(spot: Spot) -> str:
        return f"{words.card(spot.card)} · {spot_text(spot, hand, words)}"

    draft = workspace.editor.draft(SwapForm())
    spots = list(dict.fromkeys(corrections.spots(hand)))
    for which in ("first", "second"):
        inputs.select(field(draft, which), words(f"correct.{which}"), spots, label, optional=True)
    drafts.correction_button(workspace, draft)


def _totals(workspace: Workspace) -> None:
    rules, words = workspace.open.judgement.rules, workspace.open.words
    draft = workspace.editor.draft(TotalsForm.of(workspace.open.hand))
    with st.container(horizontal=True, gap="small", key="figures"):
        for name in ("defender_points", "kitty_points"):
            inputs.number(field(draft, name), words(f"fact.{name}"), 0, MOST_POINTS, step=5)
    side = field(draft, "last_trick")
    inputs.pills(side, words("fact.last_trick"), SIDES, lambda name: words(f"side.{name}"), required=True)
    shapes = shapes_for(rules)
    if draft.as_filled.won_with not in shapes:
        shapes.append(draft.as_filled.won_with)
    shape_text = partial(verdict.shape_text, words=words)
    inputs.pills(field(draft, "won_with"), words("fact.won_with"), shapes, shape_text, required=True)
    if rules.dig == "points_if_trump":
        inputs.toggle(field(draft, "not_trump"), words("calculator.not_trump"))
    if rules.finish != "none":
        inputs.text(
            field(draft, "placings"), words("fact.finish_order"), placeholder=words("calculator.placings_example")
        )
    drafts.correction_button(workspace, draft)


def _contract(workspace: Workspace) -> None:
    judgement, words = workspace.open.judgement, workspace.open.words
    draft = workspace.editor.draft(ContractForm.of(judgement, words))
    inputs.select(field(draft, "banker"), words("form.banker"), SEATS, words.seat)
    inputs.select(field(draft, "trump"), words("form.trump"), [*SUITS, NO_TRUMP], lambda suit: words(f"suit.{suit}"))
    if judgement.rules.auction == "bids":
        inputs.number(field(draft, "bid"), words("form.bid"), 0, MOST_POINTS, optional=True, step=5)
    if judgement.rules.has_level:
        inputs.select(field(draft, "level"), words("form.level"), RANKS)
    inputs.text(field(draft, "buried"), words("form.buried"))
    drafts.correction_button(workspace, draft)


def _details(workspace: Workspace) -> None:
    open, editor, words = workspace.open, workspace.editor, workspace.open.words
    draft = editor.draft(DetailsForm.of(open.hand, words))
    inputs.text(field(draft, "title"), words("correct.title"), max_chars=LONGEST_TEXT)
    inputs.date(field(draft, "date"), words("correct.date"))
    inputs.text(field(draft, "tags"), words("correct.tags"))
    table_form.names(draft.form.names, words, draft.id)
    if len(open.hand_ids) > 1:
        inputs.toggle(field(draft, "renames_on_sheet"), words("evening.rename_everywhere"))
    inputs.button(words("correct.apply"), editor.apply_details, draft, key=f"apply_{draft.id}")
