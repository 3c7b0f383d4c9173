"""Follows a chat log's events and gathers them into hands, still by the players' names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from replay.cards import JOKERS, RANK_OF, Cards
from replay.formats.logs.chat_events import Event
from replay.problems import Problem
from replay.rules.seats import SEATS
from replay.validation import quoted

# What the site says when a setting changes, and the option that it sets. None restores the default.
_OPTION_OF_SETTING: dict[str, tuple[str, str | int | None]] = {
    "set the throw penalty to 10 points per throw": ("throw_fine", 10),
    "removed the throw penalty": ("throw_fine", None),
    "set throws to be evaluated based on all of the cards": ("throw_compare", "every_unit"),
    "set throws to be evaluated based on the highest card": ("throw_compare", "highest_card"),
    "set throws to be evaluated based on the longest component": ("throw_compare", "largest_unit"),
    "set the penalty for points in the bottom to twice the size of the last trick": ("kitty_multiplier", None),
    "set the penalty for points in the bottom to two to the power of the size of the last trick": (
        "kitty_multiplier",
        "power_of_cards",
    ),
}
_COUNT_SETTING = re.compile(r"set the number of (decks|cards in the bottom) to (?:([0-9]{1,3})|default)")
_ENDINGS = ("kitty", "kitty_points", "banker_won", "banker_lost", "next_banker", "finished")


class LoggedPlay(NamedTuple):
    cards: Cards
    attempt: Cards
    line: int


@dataclass
class LoggedTrick:
    """`plays` are by name, in the order made."""

    plays: dict[str, LoggedPlay] = field(default_factory=dict)
    won: Event | None = None


@dataclass
class Room:
    """What outlasts a hand."""

    options: dict[str, str | int] = field(default_factory=lambda: {"throw_compare": "every_unit"})
    finding_friends: bool = False

    def with_setting(self, wording: str) -> "Room":
        if wording.startswith("set the game mode to "):
            return Room(self.options, "Finding Friends" in wording)
        if count := _COUNT_SETTING.fullmatch(wording):
            option = "decks" if count[1] == "decks" else "kitty"
            return self._with_option(option, int(count[2]) if count[2] else None)
        return self._with_option(*_OPTION_OF_SETTING[wording]) if wording in _OPTION_OF_SETTING else self

    def _with_option(self, option: str, value: str | int | None) -> "Room":
        others = {name: kept for name, kept in self.options.items() if name != option}
        return Room(others if value is None else others | {option: value}, self.finding_friends)


@dataclass
class LoggedHand:
    """`from_the_start` is false when the paste may begin in mid-play."""

    room: Room
    from_the_start: bool = False
    events: list[Event] = field(default_factory=list)
    calls: list[Event] = field(default_factory=list)
    tricks: list[LoggedTrick] = field(default_factory=list)
    called_rank: str | None = None
    problems: list[Problem] = field(default_factory=list)
    _attempts: dict[str, Cards] = field(default_factory=dict)

    def last(self, *kinds: str) -> Event | None:
        return next((event for event in reversed(self.events) if event.kind in kinds), None)

    @property
    def played_out(self) -> bool:
        return bool(self.last(*_ENDINGS)) and not self.last("ended_early")

    @property
    def first_line(self) -> int:
        return next((event.line for event in self.events if event.kind != "chat"), 1)

    def take(self, event: Event) -> None:
        self.events.append(event)
        match event.kind:
            case "start" | "before_play":
                self.from_the_start |= not self.tricks
            case "call":
                self._call(event)
            case "call_taken_back":
                if self.calls and self.calls[-1].name == event.name:
                    self.calls.pop()
            case "attempt":
                self._attempts[event.name] = event.cards
            case "play":
                self._play(event)
            case "play_taken_back":
                self._take_back(event)
            case "trick_won":
                self._open_trick().won = event
            case "garbled":
                self.problems.append(Problem("log_garbled", {"text": quoted(event.value)}, line=event.line))

    def _call(self, event: Event) -> None:
        self.from_the_start = True
        # Older versions print a count and one card.
        self.calls.append(event._replace(cards=event.cards * (event.number or 1)))
        if event.cards[0] not in JOKERS:
            self.called_rank = RANK_OF[event.cards[0]]

    def _open_trick(self) -> LoggedTrick:
        if not self.tricks or self.tricks[-1].won:
            self.tricks.append(LoggedTrick())
        return self.tricks[-1]

    def _play(self, event: Event) -> None:
        trick = self._open_trick()
        if event.name in trick.plays:
            if len(trick.plays) < len(SEATS):
                self.problems.append(Problem("log_plays_twice", {"text": quoted(event.name)}, line=event.line))
            # The line that names the winner may have been left out.
            trick = LoggedTrick()
            self.tricks.append(trick)
        trick.plays[event.name] = LoggedPlay(event.cards, self._attempts.pop(event.name, ()), event.line)

    def _take_back(self, event: Event) -> None:
        attempt = self._attempts.pop(event.name, None)
        play = self._open_trick().plays.pop(event.name, None)
        made_before_the_paste = not self.from_the_start and len(self.tricks) == 1
        if not (play or attempt or made_before_the_paste):
            self.problems.append(Problem("log_no_play_to_take_back", {"text": quoted(event.name)}, line=event.line))


def logged_hands(events: Iterable[Event]) -> list[LoggedHand]:
    room = Room()
    hands = [LoggedHand(room)]
    for event in events:
        under_way = hands[-1].tricks or hands[-1].from_the_start
        if (event.kind == "start" and under_way) or (event.kind == "call" and hands[-1].tricks):
            hands.append(LoggedHand(room))
        if event.kind == "setting":
            room = room.with_setting(event.value)
            if not under_way:
                hands[-1].room = room
        elif event.kind == "start" and any(earlier.kind in _ENDINGS for earlier in hands[-1].events):
            hands.append(LoggedHand(room))  # the paste began with the last lines of an earlier hand
        hands[-1].take(event)
    return hands
