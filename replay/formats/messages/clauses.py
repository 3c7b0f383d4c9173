"""A clause says one thing. These are the kinds of word that it is recognised by."""

from dataclasses import dataclass
from typing import Literal

from replay.formats.messages.inquiry import Span
from replay.formats.messages.tokens import TELLER, Person, Token

IN_TURN = ("next_in_turn", "last_in_turn")
CROWDS = ("others", "they", "we", "defenders", "nobody")
PLAY_VERBS = ("leads", "plays", "follows", "discards", "ruffs", "draws", "throws")
OPENS = ("leads", "draws", "throws")
MARKERS = ("trick", "tricks", "first_tricks", "from_end", "last_tricks", "last_cards", "last_trick", "next_trick")
PLACINGS = ("first_out", "second_out", "third_out")
FIGURES = ("rank", "named_joker", "both_jokers", "number", "amount")


@dataclass
class Clause:
    tokens: list[Token]
    sentence: int
    mood: Literal["told", "supposed", "asked"] = "told"
    speaker: Person = TELLER
    follows_a_comma: bool = False

    def has(self, *kinds: str) -> bool:
        return any(word.means(*kinds) for word in self.tokens)

    def all(self, *kinds: str) -> list[Token]:
        return [word for word in self.tokens if word.means(*kinds)]

    @property
    def kinds(self) -> frozenset[str]:
        return frozenset().union(*(word.kinds for word in self.tokens))

    @property
    def span(self) -> Span:
        return min(word.start for word in self.tokens), max(word.end for word in self.tokens)

    @property
    def has_subject(self) -> bool:
        return self.has("person", *CROWDS, *IN_TURN)


class Sentence(Clause):
    """All of a sentence's words. Each of its clauses asks about them, so their kinds are gathered only once."""

    def __init__(self, clauses: list[Clause]) -> None:
        super().__init__([word for clause in clauses for word in clause.tokens], 0)
        self._kinds = self.kinds

    def has(self, *kinds: str) -> bool:
        return not self._kinds.isdisjoint(kinds)
