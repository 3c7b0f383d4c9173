"""A logged hand's banker, level and trump: from the log where it shows them, and otherwise asked."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from replay.cards import JOKERS, PRINTED_SUIT, RANK_OF
from replay.formats.drafts import Answers, Choice, Question, level_choices, trump_choices
from replay.formats.logs.chat_events import Event
from replay.formats.logs.chat_hands import LoggedHand
from replay.formats.spelling import read_rank, read_trump
from replay.formats.typed.fields import keyed
from replay.formats.typed.names import Names
from replay.problems import Problem, RecordError
from replay.rules.options import Rules
from replay.validation import quoted

_ASKED = ("banker", "level", "trump")


class Contract(NamedTuple):
    """`banker` is a name. Whatever is None has a question."""

    banker: str | None
    level: str | None
    trump: str | None
    questions: tuple[Question, ...]


class Added(NamedTuple):
    """A line such as `level: 5`, which someone added to the log to answer a question."""

    field: str
    value: str
    line: int


def added_line(event: Event, players: Collection[str]) -> Added | None:
    """A player may be called "level", and then the line is chat."""
    if event.kind != "chat" or event.value.partition(":")[0] in players:
        return None
    key = keyed(event.value)
    return Added(key.field, key.value, event.line) if key and key.field in _ASKED else None


class Asker:
    """Settles one hand's contract. `number` is the hand's, where the log has several."""

    def __init__(
        self, logged: LoggedHand, players: Sequence[str], added: Sequence[Added], answers: Answers, number: int | None
    ) -> None:
        self._logged, self._players, self._added = logged, players, added
        self._answers, self._number = answers, number
        self._questions: list[Question] = []

    def contract(self, rules: Rules, ranks: Mapping[str, str]) -> Contract:
        """`ranks` has each player's rank before this hand, as far as the log has shown them."""
        calls = self._logged.calls
        by_name = tuple(Choice(name, "text", {"text": name}) for name in self._players if name)
        banker = self._settled("banker", self._shown_banker(), self._read_name, by_name)

        called_ranks = [RANK_OF[call.cards[0]] for call in calls if call.cards[0] not in JOKERS]
        shown_level = called_ranks[-1] if called_ranks else self._logged.called_rank or ranks.get(banker or "")
        level = self._settled("level", shown_level, read_rank, level_choices(rules))

        shown_trump = PRINTED_SUIT[calls[-1].cards[0]] if calls else None
        trump = self._settled("trump", shown_trump, read_trump, trump_choices(rules))
        return Contract(banker, level, trump, tuple(self._questions))

    def _shown_banker(self) -> str | None:
        if self._logged.from_the_start:
            return self._players[0]
        result, heir = self._logged.last("banker_won", "banker_lost"), self._logged.last("next_banker")
        if not (result and heir and heir.name in self._players):
            return None
        # The bank passes to the partner after a hold, and to the next seat after a loss.
        seats_back = 2 if result.kind == "banker_won" else 1
        return self._players[self._players.index(heir.name) - seats_back]

    def _read_name(self, text: str) -> str | None:
        if text in self._players:
            return text
        seat = None if text.strip().isdigit() else Names(self._players).find(text)
        return self._players[seat - 1] if seat else None

    def _settled(
        self, field: str, shown: str | None, read: Callable[[str], str | None], choices: tuple[Choice, ...]
    ) -> str | None:
        value = shown
        for added in self._added:
            stated = read(added.value) if added.field == field else None
            if stated and value not in (None, stated):
                facts = {"text": quoted(added.value), "due": value}
                raise RecordError([Problem("log_says_otherwise", facts, line=added.line)])
            value = value or stated
        key = field if self._number in (None, 1) else f"{field}.{self._number}"
        value = value or read(self._answers.get(key, ""))
        if not value:
            asked = Problem(f"log_needs_{field}", {"text": self._players[0]}, line=self._logged.first_line)
            self._questions.append(Question(key, asked, choices))
        return value or None
