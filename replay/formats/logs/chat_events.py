"""The lines of rbtying/shengji's chat pane, each as an event."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from replay.cards import BIG_JOKER, LITTLE_JOKER, SUIT_SYMBOLS, Card, Cards
from replay.formats.spelling import CARD_OF_PICTURE

Kind: TypeAlias = Literal[
    "start",
    "before_play",
    "call",
    "call_taken_back",
    "attempt",
    "play",
    "play_taken_back",
    "trick_won",
    "kitty",
    "kitty_points",
    "banker_won",
    "banker_lost",
    "rank",
    "next_banker",
    "finished",
    "ended_early",
    "friend",
    "setting",
    "garbled",
    "other",
    "chat",
]

_CARD_OF_WORD: dict[str, Card] = {"HJ": BIG_JOKER, "LJ": LITTLE_JOKER, **CARD_OF_PICTURE}
_SUIT_OF_SIGN = {sign: suit for suit, sign in SUIT_SYMBOLS.items()}
_CARD = f"(?:10|[2-9JQKA])[♠♥♣♦]|HJ|LJ|[{''.join(CARD_OF_PICTURE)}]"
_CARDS = f"(?P<cards>(?:(?:{_CARD})[\ufe0e\ufe0f]? ?)+)"
_NAME = "(?P<name>.+)"
_POINTS = "(?P<number>-?[0-9]{1,6})"
# A name is free text, so each pattern is known by how it ends. The first that fits counts.
_WORDINGS: tuple[tuple[Kind, str], ...] = (
    ("other", ".+ set the leader to .+"),
    ("play", f"{_NAME} played {_CARDS}"),
    ("trick_won", f"{_NAME} wins the trick and gets {_POINTS} points"),
    ("trick_won", rf"{_NAME} wins the trick, but gets no points(?: :\()?"),
    ("call", f"{_NAME} bid (?:(?P<number>[1-9]) )?{_CARDS}"),
    ("attempt", f"{_NAME} tried to throw {_CARDS}, but .+ can beat it"),
    ("play_taken_back", f"{_NAME} took back their last play"),
    ("call_taken_back", f"{_NAME} took back their last bid"),
    ("start", f"{_NAME} started the game"),
    ("before_play", f"{_NAME} (?:(?:picked up|put down) the bottom cards|revealed a card from the bottom of the deck)"),
    ("kitty", f"{_CARDS} in kitty"),
    ("kitty_points", f"{_POINTS} points were buried .+ with a multiplier of (?P<value>[0-9]{{1,9}})"),
    ("banker_won", f"Landlord team won, opposing team only collected {_POINTS} points"),
    ("banker_lost", f"Landlord team lost, opposing team collected {_POINTS} points"),
    ("rank", rf"{_NAME} (?:has advanced to rank|must defend on rank|set their rank to) (?P<value>\w+)"),
    ("next_banker", f"{_NAME} will start the next game"),
    ("finished", "The game has finished"),
    ("ended_early", f"{_NAME} ended the game early"),
    ("friend", f"{_NAME} (?:has joined the team|tried to join the team, but was already a member)"),
    ("setting", f"{_NAME} (?P<value>set (?:the|throws) .+|removed the throw penalty)"),
    ("garbled", rf"{_NAME} (?:played|bid|tried to throw) (?P<value>(?:[0-9JQKA?]|[^\x00-\x7f])\S*)(?:, but .+)?"),
)
_PATTERNS = tuple((kind, re.compile(pattern)) for kind, pattern in _WORDINGS)
_SENDER = "GAME:"
_LONGEST_EVENT = 1000


class Event(NamedTuple):
    """One line, which is characters `start` to `end` of the text. For chat, `value` is the whole line."""

    kind: Kind
    line: int
    start: int
    end: int
    name: str = ""
    cards: Cards = ()
    number: int = 0
    value: str = ""


def is_chat_log(text: str) -> bool:
    """A typed hand may have a line `GAME: shengji`, so the sender alone is not enough."""
    return _SENDER in text and any(event.kind not in ("chat", "other") for event in events_in(text))


def events_in(text: str) -> Iterator[Event]:
    start = 0
    for number, line in enumerate(text.split("\n"), 1):
        said = line.replace("\xa0", " ").strip()
        if said:
            yield _event(said, Event("chat", number, start, start + len(line), value=said))
        start += len(line) + 1


def _event(said: str, as_chat: Event) -> Event:
    if not said.startswith(_SENDER):
        return as_chat
    message = said.removeprefix(_SENDER).strip()
    if f" {_SENDER} " in message:
        return as_chat._replace(kind="garbled", value=message)  # the line breaks were lost
    if len(message) <= _LONGEST_EVENT:
        for kind, pattern in _PATTERNS:
            if match := pattern.fullmatch(message):
                parts = match.groupdict("")
                return as_chat._replace(
                    kind=kind,
                    name=parts.get("name", ""),
                    cards=tuple(map(_card, re.findall(_CARD, parts.get("cards", "")))),
                    number=int(parts.get("number") or 0),
                    value=parts.get("value", ""),
                )
    return as_chat._replace(kind="other")


def _card(word: str) -> Card:
    return _CARD_OF_WORD.get(word) or _SUIT_OF_SIGN[word[-1]] + word[:-1]
