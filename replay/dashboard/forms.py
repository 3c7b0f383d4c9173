"""Inputs that several pages share. Their values are kept on the desk, since Streamlit forgets a hidden widget's."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from replay.cards import NO_TRUMP, RANKS, SUITS
from replay.dashboard import ui
from replay.dashboard.desk import Desk
from replay.record.parts import LONGEST_NAME
from replay.rules.options import Rules
from replay.rules.presets import GAMES
from replay.rules.seats import COMPASS, SEATS
from replay.wording.words import Words

Choice = TypeVar("Choice")


def bound(desk: Desk, name: str, default: Any = None, allowed: Sequence[Any] | None = None) -> dict[str, Any]:
    """Arguments that tie a widget to `desk.form[name]`."""
    key = f"form_{name}"
    value = desk.form.get(name, default)
    desk.form[name] = st.session_state[key] = default if allowed is not None and value not in allowed else value
    return {"key": key, "on_change": lambda: desk.form.update({name: st.session_state[key]})}


def pills(
    desk: Desk,
    name: str,
    label: str,
    choices: Sequence[Choice],
    show: Callable[[Choice], str] = str,
    default: Choice | None = None,
    **options: Any,
) -> Any:
    """With a default, something always stays chosen."""
    binding = bound(desk, name, default, choices)
    st.pills(
        label,
        choices,
        format_func=lambda choice: ui.label(show(choice)),
        required=default is not None,
        **binding,
        **options,
    )
    return desk.form[name]


def several(
    desk: Desk, name: str, label: str, choices: Sequence[str], show: Callable[[str], str], **options: Any
) -> list[str]:
    """Pills of which more than one may be chosen."""
    desk.form[name] = [choice for choice in desk.form.get(name, ()) if choice in choices]
    st.pills(label, choices, selection_mode="multi", format_func=show, **bound(desk, name), **options)
    return list(desk.form[name])


def text(desk: Desk, name: str, label: str, default: str = "", **options: Any) -> str:
    st.text_input(label, **bound(desk, name, default), **options)
    return str(desk.form[name]).strip()


def game(desk: Desk, **options: Any) -> str:
    words = desk.words
    return str(pills(desk, "game", words("form.game"), GAMES, lambda name: words(f"game.{name}"), GAMES[0], **options))


def players(desk: Desk) -> tuple[str, ...]:
    with st.container(horizontal=True, gap="small", key="players"):
        return tuple(
            text(desk, f"player_{seat}", desk.words("word.seat", number=seat), usual, max_chars=LONGEST_NAME) or usual
            for seat, usual in zip(SEATS, COMPASS, strict=True)
        )


def seat(desk: Desk, name: str, label: str, words: Words, default: int | None = None) -> int | None:
    names = [words.seat(seat) for seat in SEATS]
    # Streamlit tells choices apart by their text.
    shown = names if len(set(names)) == len(names) else [f"{seat} {name}" for seat, name in enumerate(names, 1)]
    chosen: int | None = pills(desk, name, label, SEATS, lambda seat: shown[seat - 1], default)
    return chosen


def trump_choices(rules: Rules) -> list[str]:
    return [*SUITS, *([NO_TRUMP] if rules.no_trump else [])]


def trump(desk: Desk, name: str, choices: Sequence[str]) -> str | None:
    words = desk.words
    chosen: str | None = pills(
        desk,
        name,
        words("form.trump"),
        choices,
        lambda suit: words.trump(suit) + (words(f"suit.{suit}") if suit in SUITS else ""),
    )
    return chosen


def level(desk: Desk, name: str, rules: Rules) -> str | None:
    ranks = [rank for rank in RANKS if rank not in rules.removed_ranks]
    return str(pills(desk, name, desk.words("form.level"), ranks, default=ranks[0])) if rules.has_level else None
