"""What the recorder needs before the first card."""

from typing import Any

import streamlit as st

from replay.dashboard import forms, rule_picker, sitting, ui
from replay.dashboard.desk import Desk
from replay.formats.json.records import hand_from
from replay.formats.typed.fields import read_value
from replay.formats.typed.names import Names
from replay.library.identity import stamp
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.referee.whose_turn import Turns
from replay.rules.options import Rules
from replay.rules.seats import SEATS
from replay.wording.words import Words


def remember(desk: Desk, hand: Hand) -> None:
    """Start from the game, rules and players of an earlier hand, unless the visitor has chosen others."""
    if "game" not in desk.form:
        desk.form["game"] = hand.game
        rule_picker.set_overrides(desk, hand.game, hand.rules)
    for seat, name in enumerate(hand.players or (), 1):
        desk.form.setdefault(f"player_{seat}", name)


def show(desk: Desk) -> Hand | None:
    """Returns the hand to record once the visitor starts it."""
    game = forms.game(desk)
    ui.text(desk.words(f"about.{game}"), "quiet")
    players = forms.players(desk)
    words = desk.words.about(players)
    rules = rule_picker.house_rules(desk, game)
    if rules is None:
        return None
    data = {
        "game": game,
        "rules": rule_picker.overrides_for(desk, game) or None,
        "players": players,
        "banker": forms.seat(desk, "banker", words("form.banker"), words),
        "bid": forms.pills(desk, "bid", words("form.bid"), rules.bids) if rules.auction == "bids" else None,
        "level": sitting.level(desk, rules),
        "trump": forms.trump(desk, "trump", forms.trump_choices(rules)),
    }
    with st.expander(words("recorder.more")):
        _optional_inputs(desk, rules, words)
    started = st.button(words("recorder.start"), type="primary", width="stretch")
    sitting.score_sheet_buttons(desk)
    if not started:
        return None
    try:
        data |= _optional_fields(desk, rules, Names(players))
        data["first_hand"] = False if "calls" in data and sitting.sitting().hands else None
        hand = hand_from(stamp(game) | {name: value for name, value in data.items() if value is not None})
        Turns(hand)  # refuses a set-up that cannot be played
    except RecordError as error:
        ui.problems(error.problems, words, with_path=False)
        return None
    sitting.clear_form(desk)
    return hand


def _optional_inputs(desk: Desk, rules: Rules, words: Words) -> None:
    by_bids = rules.auction == "bids"
    example = words("recorder.bids_example" if by_bids else "recorder.calls_example", seat=1, next_seat=2)
    forms.text(desk, "auction", words("recorder.bids" if by_bids else "recorder.calls"), placeholder=example)
    forms.text(desk, "buried", words("form.buried"), placeholder=words("recorder.cards_example"))
    known = forms.pills(
        desk,
        "known",
        words("recorder.known"),
        ("plays", "deal", "position"),
        lambda form: words(f"recorder.{form}"),
        "plays",
    )
    if known != "plays":
        for seat in SEATS:
            forms.text(
                desk,
                f"hand_{seat}",
                ui.label(words("recorder.hand_of", seat=seat)),
                placeholder=words("recorder.cards_example"),
            )
    if known == "position":
        forms.seat(desk, "leader", words("recorder.leader"), words, SEATS[0])
        st.number_input(
            words("recorder.earlier_points"), 0, rules.deck_points, step=5, **forms.bound(desk, "earlier_points", 0)
        )


def _optional_fields(desk: Desk, rules: Rules, names: Names) -> dict[str, Any]:
    form = desk.form
    typed = {"bids" if rules.auction == "bids" else "calls": form["auction"], "buried": form["buried"]}
    fields = {field: read_value(field, text, names) for field, text in typed.items() if text.strip()}
    if form["known"] != "plays":
        start = (
            {"leader": form["leader"], "defender_points": form["earlier_points"]} if form["known"] == "position" else {}
        )
        fields[form["known"]] = {"hands": [read_value("hand", form[f"hand_{seat}"], names) for seat in SEATS], **start}
    return fields
