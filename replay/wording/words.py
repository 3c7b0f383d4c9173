"""Fills a phrase's blanks with names, cards and terms.

A blank with two word forms gives only the form that suits its number: "{count} {count:hand|hands}".
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from string import Formatter
from typing import Any

from replay.cards import ANY_CARD, BIG_JOKER, JOKERS, SMALL_CARD, SUIT_SYMBOLS, Card, all_named, is_named
from replay.locales import LANGUAGES, Language, phrase
from replay.record.numbering import TrickName
from replay.record.parts import Translated
from replay.referee.memory.facts import Span

# A blank with one of these names holds a key of the section with the same name.
_TERMS = ("side", "suit", "finish", "source", "shape", "stake", "option", "game", "reason", "question")
_CARD_BLANKS = ("cards", "proof", "legal")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Words:
    """A language, and the players' names."""

    language: Language
    players: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if self.players:
            object.__setattr__(self, "players", tuple(map(one_line, self.players)))

    def __call__(self, key: str, /, **facts: Any) -> str:
        template = phrase(key, self.language)
        text = ""
        for literal, name, forms in _pieces(template):
            text += literal
            if name:
                text += _word_form(forms, facts[name]) if forms else self._fill(name, facts)
        return text[:1].upper() + text[1:] if template.startswith("{when}") else text

    def about(self, players: Sequence[str] | None) -> "Words":
        return _words_about(self.language, None if players is None else tuple(players))

    def _fill(self, name: str, facts: Mapping[str, Any]) -> str:
        value, kind = facts[name], name.rpartition("_")[2]
        if value is None:
            return self("word.unknown")
        if isinstance(value, TrickName):
            return self.trick(value)
        if isinstance(value, Span):
            return str(value)
        if name == "either_seats":
            return self("word.or").join(map(self.seat, value))
        if kind == "seat":
            return self.seat(value)
        if kind == "seats":
            return self.listed(map(self.seat, value))
        if kind == "card":
            return self.card(value)
        if kind in _CARD_BLANKS:
            return self.cards(value)
        if kind == "payments":
            return self.payments(value)
        if kind in _TERMS:
            return self(f"{kind}.{value}", **facts)
        return self.listed(map(str, value)) if isinstance(value, list | tuple) else str(value)

    def seat(self, seat: int) -> str:
        return (self.players[seat - 1] if self.players else "") or self("word.seat", number=seat)

    def trick(self, name: TrickName) -> str:
        return self("when.last" if name == ("from_end", 1) else f"when.{name.counted}", count=name.place)

    def card(self, card: Card) -> str:
        if not is_named(card):
            return self._vague_card(card)
        if card in JOKERS:
            return self("word.big_joker" if card == BIG_JOKER else "word.little_joker")
        return SUIT_SYMBOLS[card[0]] + card[1:]

    def _vague_card(self, card: Card) -> str:
        suit, kind = card[:-1], card[-1]
        if kind not in (ANY_CARD, SMALL_CARD):
            return self("vague.rank", rank=card[1:])
        size = "small" if kind == SMALL_CARD else "any"
        if suit in SUIT_SYMBOLS:
            return self(f"vague.{size}_of_suit", sign=SUIT_SYMBOLS[suit])
        return self(f"vague.{size}_{suit or 'card'}")

    def cards(self, cards: Iterable[Card]) -> str:
        """Vague cards are named in words, so they need more than a space between them."""
        listed = tuple(cards)
        return (" " if all_named(listed) else self("word.comma")).join(map(self.card, listed))

    def trump(self, trump: str) -> str:
        return SUIT_SYMBOLS.get(trump) or self("suit.NT")

    def payments(self, payments: Sequence[int]) -> str:
        return self.listed(f"{self.seat(seat)} {signed(amount)}" for seat, amount in enumerate(payments, 1))

    def listed(self, items: Iterable[str]) -> str:
        return self("word.comma").join(items)

    def sentences(self, *sentences: str | None) -> str:
        return self("word.gap").join(filter(None, sentences))

    def labelled(self, label: str, text: str) -> str:
        return label + self("word.colon") + text if label else text

    def prose(self, text: str | Translated | None) -> str:
        return getattr(text, self.language) if isinstance(text, Translated) else text or ""


_words_about = lru_cache(maxsize=256)(Words)


def translated(write: Callable[[Words], str], players: Sequence[str] | None = None) -> Translated:
    """For text that is stored, and may be read in either language."""
    return Translated(**{language: write(Words(language, players)) for language in LANGUAGES})


@cache
def _pieces(template: str) -> tuple[tuple[str, str | None, str | None], ...]:
    """Each stretch of plain text, with the name and the word forms of the blank that follows it."""
    return tuple((literal, name, forms) for literal, name, forms, _ in Formatter().parse(template))


def _word_form(forms: str, number: object) -> str:
    """One of "hand|hands". A list counts as its length, and a range or an unknown number as many."""
    singular, plural = forms.split("|")
    if isinstance(number, Span):
        number = number.exact
    elif isinstance(number, list | tuple):
        number = len(number)
    return singular if number in (1, "1") else plural


def signed(amount: int) -> str:
    return f"{amount:+d}" if amount else "0"


def one_line(name: str) -> str:
    """With control characters spelt out, so that a name or a title cannot break or reorder its sentence."""
    if name.isprintable():
        return name
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), name)


def run_on(prose: str) -> str:
    """Text of several lines as one, so that none of them can pass for a line of the verdict."""
    return one_line(" ".join(prose.splitlines()))
