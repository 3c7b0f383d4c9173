"""A hand that is only partly read: what was understood, and what must still be asked."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from replay.cards import NO_TRUMP, RANKS, SUIT_SYMBOLS
from replay.problems import Problem
from replay.record.hand import Hand
from replay.rules.options import Rules

# The value chosen or typed, by the key of its question.
Answers: TypeAlias = Mapping[str, str]
StretchKind: TypeAlias = Literal["understood", "skipped", "doubtful"]


class Choice(NamedTuple):
    """A likely answer. Its button reads as the phrase `choice.{code}`, filled with `facts`."""

    value: str
    code: str
    facts: Mapping[str, object] = {}


class Question(NamedTuple):
    """`key` names what is asked, never a place in the text, so that an answer outlasts an edit."""

    key: str
    problem: Problem
    choices: tuple[Choice, ...] = ()


class Stretch(NamedTuple):
    """Characters `start` to `end` of the text, and what the reader made of them."""

    start: int
    end: int
    kind: StretchKind


class Draft(NamedTuple):
    """`hand` is the hand so far, if there is enough for one."""

    hand: Hand | None
    questions: tuple[Question, ...] = ()
    stretches: tuple[Stretch, ...] = ()
    answered: tuple[Question, ...] = ()
    skipped: tuple[str, ...] = ()  # the words of a message that were taken for chat


def trump_choices(rules: Rules) -> tuple[Choice, ...]:
    suits = [Choice(suit, "suit", {"symbol": symbol, "suit": suit}) for suit, symbol in SUIT_SYMBOLS.items()]
    return (*suits, Choice(NO_TRUMP, "no_trump")) if rules.no_trump else tuple(suits)


def level_choices(rules: Rules) -> tuple[Choice, ...]:
    return tuple(Choice(rank, "text", {"text": rank}) for rank in RANKS if rank not in rules.removed_ranks)
