"""Correct one thing, and see the hand judged again."""

from collections.abc import Callable

import streamlit as st

from replay.cards import NO_TRUMP, RANKS, SUITS, Cards
from replay.dashboard import board, saving, ui
from replay.dashboard.desk import Desk
from replay.dashboard.panels import remembered
from replay.formats.typed.fields import cards_in, items_in
from replay.formats.typed.phrases import cards_text
from replay.record import corrections
from replay.record.hand import Hand
from replay.record.numbering import trick_numbers
from replay.record.parts import LONGEST_NAME, Forgotten, MissedTrick, Play
from replay.referee.surplus_cards import surpluses
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.wording.problems import spot_text, surplus_text


def show(desk: Desk) -> None:
    words = desk.hand_words
    ui.text(_result(desk), "heading")
    ui.problems(desk.judgement.errors, words)
    _surplus(desk)
    if desk.hand.format > 1:
        remembered.show(desk)
    with st.expander(words("correct.play"), expanded=True):
        _play(desk)
    with st.expander(words("correct.swap")):
        _swap(desk)
    with st.expander(words("correct.contract"), expanded=any(not error.trick for error in desk.judgement.errors)):
        _contract(desk)
    with st.expander(words("correct.details")):
        _details(desk)


def _result(desk: Desk) -> str:
    words, judgement = desk.hand_words, desk.judgement
    status = None if judgement.errors else verdict.status_text(judgement, words)
    return words.sentences(verdict.headline(judgement, words), status)


def _apply(desk: Desk, change: Callable[[Hand], Hand], key: str, disabled: bool = False) -> None:
    saving.edit_button(desk, desk.words("correct.apply"), key, change, disabled=disabled)


def _surplus(desk: Desk) -> None:
    words = desk.hand_words
    for surplus in surpluses(desk.hand, desk.judgement.rules)[:1]:
        ui.text(surplus_text(surplus, desk.hand, words), "warning")
        if surplus.missing:
            wrong = st.selectbox(
                words("correct.which_copy"),
                dict.fromkeys(surplus.copies),
                format_func=lambda spot: spot_text(spot, desk.hand, words),
            )
            right = st.selectbox(words("correct.really"), dict.fromkeys(surplus.missing), format_func=words.card)
            _apply(desk, lambda hand, wrong=wrong, right=right: corrections.with_card(hand, wrong, right), "mend_copy")  # type: ignore[misc]


def _play(desk: Desk) -> None:
    words, hand = desk.hand_words, desk.hand
    plays: dict[tuple[int, int], Play | MissedTrick | Forgotten] = {}
    for number, trick in zip(trick_numbers(hand), hand.tricks, strict=False):
        if isinstance(trick, tuple):
            plays |= {(number, place): play for place, play in enumerate(trick)}
        else:
            plays[number, 0] = trick
    if not plays:
        ui.text(words("correct.no_plays"), "quiet")
        return
    seats = {at: play.seat if isinstance(play, Play) else 0 for at, play in plays.items()}
    # Start from the play at fault, or else the one on the table.
    wanted = [f"{error.trick}.{error.seat or 0}" for error in desk.judgement.errors] or [board.frame(desk)["at"]]
    shown = next((index for index, at in enumerate(plays) if f"{at[0]}.{seats[at]}" in wanted), 0)

    def label(at: tuple[int, int]) -> str:
        """It leaves out the cards, so that the choice survives their correction."""
        who = f"{at[1] + 1}. {words.seat(seats[at])}" if seats[at] else words("reason.missed")
        return f"{verdict.when(hand, at[0], words)} · {who}"

    number, place = st.selectbox(
        words("correct.which_play"),
        list(plays),
        shown,
        label,
        key=f"which_play_{desk.seeks}_{desk.step}_{wanted if desk.judgement.errors else ''}",
    )
    play = plays[number, place]
    if isinstance(play, MissedTrick):
        _missed_trick(desk, number, play)
    elif isinstance(play, Forgotten):
        remembered.gap(desk, number, play)
    else:
        _cards(desk, number, place, play)


def _missed_trick(desk: Desk, number: int, trick: MissedTrick) -> None:
    words, key = desk.hand_words, f"{number}_{trick.winner}_{trick.points}"
    winner = st.selectbox(words("keys.who_won"), SEATS, trick.winner - 1, words.seat, key=f"winner_{key}")
    points = st.number_input(words("keys.how_many"), 0, 1000, trick.points, 5, key=f"points_{key}")
    _apply(desk, lambda hand: corrections.with_missed_trick(hand, number, winner, points), "mend_play")


def _cards(desk: Desk, number: int, place: int, play: Play) -> None:
    words = desk.hand_words
    # Keyed by the play, so that the fields start afresh for each.
    key = f"{number}_{place}_{play.seat}_{play.cards}_{play.attempt}"
    cards = st.text_input(words("correct.cards"), cards_text(play.cards, words), key=f"cards_{key}")
    attempt = (
        ""
        if place
        else st.text_input(words("correct.attempt"), cards_text(play.attempt or (), words), key=f"attempt_{key}")
    )
    seat = st.selectbox(words("correct.seat"), SEATS, play.seat - 1, words.seat, key=f"seat_{key}")
    _apply(
        desk,
        lambda hand: corrections.with_play(hand, number, place, seat, _told(cards), _told(attempt)),
        "mend_play",
    )


def _told(text: str) -> Cards:
    return tuple(cards_in(text, vague=True))


def _swap(desk: Desk) -> None:
    words = desk.hand_words
    spots = list(dict.fromkeys(corrections.spots(desk.hand)))
    first, second = (
        st.selectbox(
            words(f"correct.{which}"),
            spots,
            None,
            lambda spot: f"{words.card(spot.card)} · {spot_text(spot, desk.hand, words)}",
            placeholder="",
        )
        for which in ("first", "second")
    )
    banker = desk.judgement.contract.banker
    _apply(
        desk,
        lambda hand: corrections.with_swap(hand, first, second, banker) if first and second else hand,
        "mend_swap",
        not (first and second),
    )


def _contract(desk: Desk) -> None:
    words, hand, rules, contract = desk.hand_words, desk.hand, desk.judgement.rules, desk.judgement.contract
    trumps = [*SUITS, NO_TRUMP]
    chosen = {
        "banker": st.selectbox(
            words("form.banker"), SEATS, contract.banker and contract.banker - 1, words.seat, placeholder=""
        ),
        "trump": st.selectbox(
            words("form.trump"),
            trumps,
            trumps.index(contract.trump) if contract.trump else None,
            lambda suit: words(f"suit.{suit}"),
            placeholder="",
        ),
        "bid": st.number_input(words("form.bid"), 0, 1000, contract.bid, 5)
        if rules.auction == "bids"
        else contract.bid,
        "level": st.selectbox(words("form.level"), RANKS, RANKS.index(contract.level))
        if rules.has_level
        else contract.level,
    }
    changes = {name: value for name, value in chosen.items() if value != getattr(contract, name)}
    buried = st.text_input(words("form.buried"), cards_text(hand.buried or (), words))
    _apply(desk, lambda hand: hand.changed(**changes, buried=cards_in(buried, vague=True) or None), "mend_contract")


def _details(desk: Desk) -> None:
    words, hand = desk.hand_words, desk.hand
    title = st.text_input(words("correct.title"), words.prose(hand.title))
    date = st.date_input(words("correct.date"), hand.date)
    tags = st.text_input(words("correct.tags"), ", ".join(hand.tags))
    old_names = hand.players or ("",) * len(SEATS)
    with st.container(horizontal=True, gap="small", key="players"):
        names = [
            st.text_input(words("word.seat", number=seat), name, LONGEST_NAME) for seat, name in enumerate(old_names, 1)
        ]
    changes = {
        "title": hand.title if title == words.prose(hand.title) else title or None,
        "tags": hand.tags or None if tags == ", ".join(hand.tags) else items_in(tags) or None,
        "players": names if any(names) else None,
    }
    _apply(desk, lambda hand: hand.changed(date=date, **changes), "mend_details")
