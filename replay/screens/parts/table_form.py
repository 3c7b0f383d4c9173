"""Inputs for who is playing what."""

from typing import Unpack

from replay.record.parts import LONGEST_NAME
from replay.rules.presets import GAMES
from replay.rules.seats import COMPASS, SEATS
from replay.screens import inputs, ui
from replay.screens.front_end import Field, InputLooks
from replay.wording.words import Words
from replay.workspace.evening import Evening
from replay.workspace.table_form import TableForm


def game(form: TableForm, words: Words, **looks: Unpack[InputLooks]) -> None:
    game_alone(form, words, **looks)
    ui.text(words(f"about.{form.game}"), "quiet")


def game_alone(form: TableForm, words: Words, **looks: Unpack[InputLooks]) -> None:
    chosen = inputs.attribute(form, "game")
    inputs.pills(chosen, words("form.game"), GAMES, lambda name: words(f"game.{name}"), required=True, **looks)


def players(form: TableForm, words: Words) -> None:
    """A seat that has no name of its own shows its wind as a hint, so that there is nothing to delete first."""
    with ui.box(horizontal=True, gap="small", key="players"):
        for seat, wind in zip(SEATS, COMPASS, strict=True):
            inputs.text(
                inputs.item(form.names, seat - 1, "name"),
                words("word.seat", number=seat),
                placeholder=wind,
                max_chars=LONGEST_NAME,
                label_visibility="collapsed",
                live=True,
            )


def names(typed: list[str], words: Words, scope: str) -> None:
    with ui.box(horizontal=True, gap="small", key="players"):
        for seat in SEATS:
            inputs.text(inputs.item(typed, seat - 1, scope), words("word.seat", number=seat), max_chars=LONGEST_NAME)


def banker(form: TableForm, words: Words, default: int | None = None) -> None:
    chosen = Field("banker", form.banker or default, form.give_bank_to)
    inputs.pills(chosen, words("form.banker"), SEATS, words.seat, required=default is not None, width="stretch")


def level(form: TableForm, words: Words) -> None:
    if form.ranks:
        chosen = inputs.attribute(form, "level")._replace(value=form.chosen_level)
        inputs.pills(chosen, words("form.level"), form.ranks, required=True, wrap=False)


def defenders_level(evening: Evening, words: Words) -> None:
    """Only for a sheet's first hand, and only under a house rule on levels."""
    form = evening.form
    if form.asks_defenders_level and not evening.hand_ids():
        chosen = inputs.attribute(form, "defenders_level")._replace(value=form.defenders_level or form.ranks[0])
        inputs.pills(chosen, words("form.defenders_level"), form.ranks, required=True, wrap=False)
