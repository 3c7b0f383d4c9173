"""A hand as text that is short enough for a chat."""

import re
from collections.abc import Callable, Iterator, Sequence

from replay.cards import Card
from replay.formats.json.records import one_line, with_controls_escaped
from replay.formats.typed.fields import SPELLINGS
from replay.formats.typed.phrases import cards_text, gap_text, whole_shape_text
from replay.formats.typed.reader import TypedHand, split_hands
from replay.formats.typed.rows import text_rows
from replay.locales import LANGUAGES, Language, both_languages
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.match import Match
from replay.record.parts import Forgotten, MissedTrick, Play, Trick, trick_span
from replay.record.study import Note
from replay.rules.seats import SEATS
from replay.wording.words import Words

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PLAIN_FIELDS = (
    "game",
    "players",
    "title",
    "id",
    "date",
    "tags",
    "rules",
    "dealer",
    "first_hand",
    "level",
    "deal",
    "position",
    "held",
)
_PLAY_FIELDS = (
    "bids",
    "calls",
    "banker",
    "bid",
    "trump",
    "shown",
    "buried",
    "kitty_points",
    "tricks",
    "table_points",
    "finished",
    "finish_order",
    "ending",
    "notes",
)


def hand_text(hand: Hand, language: Language) -> str:
    """Each field gets its plain form if that reads back the same, and otherwise goes as JSON on the `extra` line."""
    fields = [*_PLAIN_FIELDS, *_PLAY_FIELDS]
    if _read_back(text := _Writer(hand, language, fields, False).text()) == hand:
        return text
    texts = []
    for numbered in (False, True):
        kept = ["game"]
        for field in (field for field in fields[1:] if field in hand.model_fields_set):
            if _read_back(_Writer(hand, language, [*kept, field], numbered).text()) == hand:
                kept.append(field)
        texts.append((len(kept), not numbered, _Writer(hand, language, kept, numbered).text()))
    return max(texts)[-1]


def match_line(match: Match, language: Language) -> str:
    header = {name: value for name, value in match.as_data().items() if name not in ("hands", "format")}
    return _keyed(Words(language), "match", _json(header)) + "\n"


def _keyed(words: Words, field: str, value: object, whose: str = "") -> str:
    key = SPELLINGS[field].split("|")[LANGUAGES.index(words.language)]
    return words.labelled(f"{key} {whose}".strip(), str(value))


def _json(data: object) -> str:
    """With no sign that would start a note."""
    return with_controls_escaped(one_line(data)).replace("#", "\\u0023").replace("＃", "\\uff03")


def _read_back(text: str) -> Hand | None:
    if _CONTROL.search(text):
        return None  # it could not be shown as it is, or be copied from a terminal
    try:
        hands = split_hands(text_rows(text))
        return TypedHand(hands[0]).read() if len(hands) == 1 else None
    except RecordError:
        return None


class _Writer:
    """`numbered` writes seats by number, and on every play."""

    def __init__(self, hand: Hand, language: Language, fields: Sequence[str], numbered: bool) -> None:
        self.hand, self.words = hand, Words(language)
        self.fields = [
            field for field in fields if getattr(hand, field) not in (None, {}) and field in hand.model_fields_set
        ]
        self.names = hand.players if hand.players and not numbered else None
        self.names_plays = numbered or bool(hand.players) or hand.format > 1

    def text(self) -> str:
        lines = [line for field in self.fields if field != "notes" for line in self._lines(field)]
        if "notes" in self.fields:
            lines[1:1] = [f"# {text}" for text in self._notes(None, "start")]
        rest = {name: value for name, value in self.hand.as_data().items() if name not in (*self.fields, "format")}
        if rest:
            lines.append(_keyed(self.words, "extra", _json(rest)))
        return "\n".join(lines) + "\n"

    def _seat(self, seat: int) -> str:
        return self.names[seat - 1] if self.names else self.words.seat(seat).lower()

    def _cards(self, cards: Sequence[Card]) -> str:
        return cards_text(cards, self.words)

    def _lines(self, field: str) -> Iterator[str]:
        hand, words, value = self.hand, self.words, getattr(self.hand, field)
        if field == "tricks":
            number = 1
            for trick in hand.tricks:
                last_step = f"{number}.{trick[-1].seat if isinstance(trick, tuple) else 0}"
                notes = [f"# {text}" for text in self._notes(number, last_step)] if "notes" in self.fields else []
                yield " ".join([self._trick(number, trick), *notes[:1]])
                yield from notes[1:]
                number += trick_span(trick)
        elif field == "held":
            seats = [seat for seat in SEATS if value[seat - 1]] or SEATS[:1]
            yield from (_keyed(words, field, self._cards(value[seat - 1]), self._seat(seat)) for seat in seats)
        elif field in ("deal", "position"):
            yield from (
                _keyed(self.words, "hand", self._cards(cards), self._seat(seat))
                for seat, cards in enumerate(value.hands, 1)
            )
            if field == "position":
                yield _keyed(self.words, "leader", self._seat(value.leader))
                yield _keyed(self.words, "defender_points", value.defender_points)
            elif value.kitty is not None:
                yield _keyed(self.words, "dealt_kitty", self._cards(value.kitty))
        else:
            forms: dict[str, Callable[[], str]] = {
                "game": lambda: both_languages(f"game.{value}")[0] if words.language == "zh" else value,
                "players": lambda: (", " if any(" " in name for name in value) else " ").join(value),
                "tags": lambda: ", ".join(value),
                "rules": lambda: ", ".join(
                    f"{name}={one_line(setting).strip('[]')}".replace('"', "") for name, setting in value.items()
                ),
                "bids": lambda: (
                    ", ".join(
                        f"{self._seat(bid.seat)} {words('word.pass') if bid.bid == 'pass' else bid.bid}"
                        for bid in value
                    )
                    or words("word.none")
                ),
                "calls": lambda: (
                    ", ".join(f"{self._seat(call.seat)} {self._cards(call.cards)}" for call in value)
                    or words("word.none")
                ),
                "ending": lambda: " ".join(
                    [*([self._seat(value.seat)] if value.seat else []), words(f"typed.{value.kind}")]
                ),
                "trump": lambda: words.trump(value),
                "shown": lambda: self._cards([value]),
                "buried": lambda: self._cards(value),
                "finish_order": lambda: ", ".join(map(self._seat, value)),
                **dict.fromkeys(("dealer", "banker"), lambda: self._seat(value)),
                **dict.fromkeys(("first_hand", "finished"), lambda: words("word.yes" if value else "word.no")),
            }
            yield _keyed(self.words, field, forms[field]() if field in forms else value)

    def _trick(self, number: int, trick: Trick) -> str:
        if isinstance(trick, Forgotten):
            return gap_text(number, trick, self.words)
        if isinstance(trick, MissedTrick):
            shape = whole_shape_text(trick.won_with, self.words)
            return f"{number}. {self._seat(trick.winner)} +{trick.points} {shape}".strip()
        return f"{number}. " + " | ".join(map(self._play, trick))

    def _play(self, play: Play) -> str:
        name = self._seat(play.seat) + " " if self.names_plays else ""
        attempt = f"{self._cards(play.attempt)} > " if play.attempt else ""
        won = f" ({self.words('written.won')})" if play.won else ""
        kept = f" ({self.words('written.kept')} {self._cards(play.kept)})" if play.kept else ""
        return name + attempt + self._cards(play.cards) + won + kept

    def _notes(self, trick: int | None, usual_step: str) -> Iterator[str]:
        for note in self.hand.notes:
            number = note.at.partition(".")[0]
            if (int(number) if number.isdigit() else None) == trick:
                yield self._note(note, usual_step)

    def _note(self, note: Note, usual_step: str) -> str:
        place: str | None = None if note.at == usual_step else note.at
        if place and place[0].isdigit():
            seat = int(place[-1])
            name = self.names[seat - 1] if self.names and seat else ""
            place = name if name.split() == [name] else str(seat)
        head = " ".join(
            filter(
                None,
                (place, note.mark, self._cards(note.cards) if note.cards else None, note.author and f"@{note.author}"),
            )
        )
        return f"[{head}] {note.text}".strip() if head else str(note.text)
