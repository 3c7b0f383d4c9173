"""What the recorder needs before the first card."""

from typing import get_args

import streamlit as st

from replay.cards import SUITS
from replay.dashboard import inputs, ui
from replay.dashboard.parts import evening, rule_picker, table_form
from replay.rules.options import Rules
from replay.rules.seats import SEATS
from replay.wording.words import Words
from replay.workspace.recorder import Known, SetupForm, trumps_for
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    form, setup = workspace.evening.form, workspace.recorder.setup
    words, rules = workspace.words.about(form.players), form.rules.for_layout
    table_form.game(form, words)
    ui.text(words(f"about.{form.game}"), "quiet")
    table_form.names(form.names, words)
    rule_picker.house_rules(workspace, form.rules)
    with ui.slot("contract"):
        rule_picker.rule_problems(form.rules, words, "recorder")
        table_form.banker(form, words)
        if rules.auction == "bids":
            inputs.pills(inputs.attribute(setup, "bid"), words("form.bid"), rules.bids)
        table_form.level(form, words)
        trump = inputs.attribute(setup, "trump")
        inputs.pills(trump, words("form.trump"), trumps_for(rules), lambda suit: _trump_text(suit, words))
    with st.expander(words("recorder.more")):
        _optional_inputs(setup, rules, words)
    inputs.button(
        words("recorder.start"),
        workspace.recorder.start,
        setup.hand_id,
        key=f"start_{setup.hand_id}",
        type="primary",
        width="stretch",
    )
    evening.sheet(workspace)


def _trump_text(trump: str, words: Words) -> str:
    return words.trump(trump) + (words(f"suit.{trump}") if trump in SUITS else "")


def _optional_inputs(setup: SetupForm, rules: Rules, words: Words) -> None:
    auction = "bids" if rules.auction == "bids" else "calls"
    example = words(f"recorder.{auction}_example", seat=1, next_seat=2)
    some_cards = words("recorder.cards_example")
    inputs.text(inputs.attribute(setup, "auction"), words(f"recorder.{auction}"), placeholder=example)
    inputs.text(inputs.attribute(setup, "buried"), words("form.buried"), placeholder=some_cards)
    known = inputs.attribute(setup, "known")
    inputs.pills(known, words("recorder.known"), get_args(Known), lambda form: words(f"recorder.{form}"), required=True)
    if setup.known != "plays":
        for seat in SEATS:
            label = ui.label(words("recorder.hand_of", seat=seat))
            inputs.text(inputs.item(setup.hands, seat - 1, "cards_of"), label, placeholder=some_cards)
    if setup.known == "position":
        inputs.pills(inputs.attribute(setup, "leader"), words("recorder.leader"), SEATS, words.seat, required=True)
        points = inputs.attribute(setup, "earlier_points")
        inputs.number(points, words("recorder.earlier_points"), 0, rules.deck_points, step=5)
