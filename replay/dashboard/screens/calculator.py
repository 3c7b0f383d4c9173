"""The quick calculator, for when nothing was recorded."""

from typing import Any

import streamlit as st

from replay.dashboard import forms, rule_picker, saving, sitting, ui
from replay.dashboard.desk import Desk
from replay.formats import calculator_input
from replay.formats.json.records import hand_from
from replay.formats.typed.names import Names
from replay.library.identity import stamp
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.parts import Shape
from replay.referee.calculator import Calculation, calculate
from replay.rules.options import Rules
from replay.rules.seats import SEATS
from replay.wording.calculator import calculation_blocks
from replay.wording.verdict import shape_text
from replay.wording.words import Words


def show(desk: Desk) -> None:
    sitting.keep_in_browser(desk)
    left, right = st.columns(2, gap="small")
    with left, st.container(key="calculator"):
        game = forms.game(desk, label_visibility="collapsed")
        inputs = st.container()
    with right:
        answer = st.container()
        with st.expander(desk.words("calculator.players")):
            players = forms.players(desk)
            rules = rule_picker.house_rules(desk, game)
            level = sitting.level(desk, rules) if rules else None
        sitting.score_sheet_buttons(desk)
    if rules is None:
        return
    words = desk.words.about(players)
    with inputs:
        banker, texts, choices = _inputs(desk, rules, words)
    with answer:
        lacks_bid = rules.needs_bid and not texts["bid"]
        if lacks_bid or not (texts["defender_points"] and texts["kitty_points"] and choices["last_trick"]):
            ui.text(words("calculator.hint"), "quiet")
            return
        record = {
            "game": game,
            "rules": rule_picker.overrides_for(desk, game),
            "players": players,
            "banker": banker,
            "level": level,
        }
        try:
            hand = hand_from({name: value for name, value in record.items() if value})
            calculation = calculate(hand, _versions(texts, Names(players)) | choices)
        except RecordError as error:
            ui.problems(error.problems, words, with_path=False)
            return
        _answer(desk, calculation, words)


def _inputs(desk: Desk, rules: Rules, words: Words) -> tuple[int | None, dict[str, str], dict[str, list[Any]]]:
    """The banker, the figures that are typed, and those that are chosen."""
    banker = forms.seat(desk, "banker", words("form.banker"), words, SEATS[0])
    typed = [*(["bid"] if rules.auction == "bids" else []), "defender_points", "kitty_points"]
    with st.container(horizontal=True, gap="small", key="figures"):
        texts = {name: forms.text(desk, f"figure_{name}", words(f"fact.{name}")) for name in typed}
    sides = forms.several(
        desk, "figure_last", words("fact.last_trick"), ("banker", "defenders"), lambda side: words(f"side.{side}")
    )
    shapes = [Shape(), *(Shape(pairs=pairs) for pairs in (1, 2, 3, 4) if rules.pairs != "none")]
    shapes += [Shape(bomb=size) for size in range(4, 4 * rules.decks + 1) if rules.bombs != "none"]
    shapes += [Shape(cards=size) for size in (2, 3, 4, 5) if rules.kitty_throw == "all_cards"]
    by_name = {shape_text(shape, Words("en")): shape for shape in shapes}
    chosen = forms.several(
        desk,
        "figure_shape",
        words("calculator.won_with"),
        list(by_name),
        lambda name: shape_text(by_name[name], words),
        wrap=False,
    )
    won_with = [by_name[name] for name in chosen] or [Shape()]
    if rules.dig == "points_if_trump" and st.toggle(
        words("calculator.not_trump"), **forms.bound(desk, "figure_not_trump", False)
    ):
        won_with = [shape.changed(trump=False) for shape in won_with]
    if rules.finish != "none":
        texts["finish_order"] = forms.text(
            desk, "figure_placings", words("fact.finish_order"), placeholder=words("calculator.placings_example")
        )
    return banker, texts, {"last_trick": sides, "won_with": won_with}


def _versions(texts: dict[str, str], names: Names) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {
        name: calculator_input.versions(text, calculator_input.point_values)
        for name, text in texts.items()
        if name != "finish_order"
    }
    return found | {
        "finish_order": calculator_input.versions(
            texts.get("finish_order", ""), lambda text: calculator_input.placings(text, names)
        )
    }


def _answer(desk: Desk, calculation: Calculation, words: Words) -> None:
    ui.blocks(calculation_blocks(calculation, words), words)
    if len(calculation.cases) > 1:
        return

    def kept() -> tuple[Hand, str | None]:
        hand = calculation.cases[0].judgement.hand
        hand = hand.changed(**stamp(hand.game))
        return hand, saving.save(desk, [hand])

    def open_verdict() -> None:
        saving.show_saved(desk, *kept())
        desk.panel = "dispute"

    with st.container(horizontal=True):
        st.button(words("match.next_hand"), type="primary", on_click=lambda: sitting.next_hand(desk, kept()[0]))
        st.button(words("calculator.open"), on_click=open_verdict)
