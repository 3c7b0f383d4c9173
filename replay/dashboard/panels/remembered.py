"""Correct what only a hand from memory states: its totals, the cards held, a trick's winner and a gap."""

from functools import partial

import streamlit as st

from replay.dashboard import saving, ui
from replay.dashboard.desk import Desk
from replay.formats.typed.fields import cards_in
from replay.record import corrections
from replay.record.hand import Hand
from replay.record.numbering import trick_numbers
from replay.record.parts import MOST_TRICKS, Forgotten
from replay.referee.memory.answering import with_answer
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.wording.memory import answer_text, question_line


def show(desk: Desk) -> None:
    _question(desk)
    words, question = desk.hand_words, desk.judgement.question
    with st.expander(words("remembered.totals"), expanded=bool(question and not question.answers)):
        _totals(desk)
    with st.expander(words("remembered.winner")):
        _winner(desk)


def _question(desk: Desk) -> None:
    words, question = desk.hand_words, desk.judgement.question
    if question is None:
        return
    ui.text(question_line(desk.judgement, words) or "", "warning")
    with st.container(horizontal=True):
        for index, answer in enumerate(question.answers):
            change = partial(with_answer, question=question, answer=answer)
            saving.edit_button(desk, answer_text(question, answer, words), f"answer_{question.code}_{index}", change)


def _totals(desk: Desk) -> None:
    words, hand = desk.hand_words, desk.hand
    table_points = st.number_input(words("fact.defender_points"), 0, 1000, hand.table_points, 5)
    kitty_points = st.number_input(words("fact.kitty_points"), 0, 1000, hand.kitty_points, 5)
    held = [
        st.text_input(words("remembered.held", seat=seat), words.cards(cards), key=f"held_{seat}_{cards}")
        for seat, cards in zip(SEATS, hand.held or ((),) * len(SEATS), strict=True)
    ]

    def changed(hand: Hand) -> Hand:
        hands = [cards_in(text) for text in held]
        return hand.changed(table_points=table_points, kitty_points=kitty_points, held=hands if any(hands) else None)

    saving.edit_button(desk, words("correct.apply"), "mend_totals", changed)


def _winner(desk: Desk) -> None:
    words, hand = desk.hand_words, desk.hand
    numbered = zip(trick_numbers(hand), hand.tricks, strict=False)
    told = {number: trick for number, trick in numbered if isinstance(trick, tuple)}
    if not told:
        ui.text(words("correct.no_plays"), "quiet")
        return
    number = st.selectbox(words("dispute.trick"), list(told), format_func=lambda each: verdict.when(hand, each, words))
    seats = [None, *(play.seat for play in told[number])]
    said = next((play.seat for play in told[number] if play.won), None)
    seat = st.selectbox(
        words("keys.who_won"),
        seats,
        seats.index(said),
        lambda seat: words.seat(seat) if seat else words("remembered.not_said"),
        key=f"won_{number}_{said}",
    )
    change = partial(corrections.with_winner, trick=number, seat=seat)
    saving.edit_button(desk, words("correct.apply"), "mend_winner", change)


def gap(desk: Desk, number: int, stretch: Forgotten) -> None:
    words, key = desk.hand_words, f"{number}_{stretch.forgotten}_{stretch.defender_points}_{stretch.last_trick}"
    count = st.number_input(words("remembered.count"), 1, MOST_TRICKS, stretch.count, key=f"count_{key}")
    points = st.number_input(words("remembered.running"), 0, 1000, stretch.defender_points, 5, key=f"running_{key}")
    sides = [None, "banker", "defenders"]
    side = st.selectbox(
        words("remembered.last_side"),
        sides,
        sides.index(stretch.last_trick),
        lambda side: words(f"side.{side}") if side else words("remembered.not_said"),
        key=f"side_{key}",
    )
    changes = {"forgotten": count or True, "defender_points": points, "last_trick": side}
    saving.edit_button(
        desk, words("correct.apply"), "mend_play", lambda hand: corrections.with_gap(hand, number, **changes)
    )
