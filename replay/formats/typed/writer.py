"""A hand as text that is short enough for a chat."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from replay.cards import Card
from replay.formats.json.records import one_line, with_controls_escaped
from replay.formats.typed.abridging import abridged, may_hide_cards, needs_no_names, specimen
from replay.formats.typed.fields import SPELLINGS
from replay.formats.typed.phrases import cards_text, gap_text, rules_text, whole_shape_text
from replay.formats.typed.reader import TypedHand, split_hands
from replay.formats.typed.rows import text_rows
from replay.locales import LANGUAGES, Language, both_languages
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.match import Match
from replay.record.parts import Forgotten, MissedTrick, Play, Prose, Translated, Trick, trick_span
from replay.record.step import Step
from replay.record.study import Note
from replay.rules.presets import GAMES
from replay.rules.seats import SEATS
from replay.wording.words import Words

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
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
    "defenders_level",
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
    "exchanges",
    "kitty_points",
    "tricks",
    "table_points",
    "finished",
    "finish_order",
    "won_with_jack",
    "ending",
    "notes",
)


class _Form(NamedTuple):
    """`fields` have lines of their own. `numbered` writes seats by number, and on every play."""

    language: Language
    fields: tuple[str, ...]
    numbered: bool


def hand_text(hand: Hand, language: Language) -> str:
    """Each field gets its plain form if that reads back the same, and otherwise goes as JSON on the `extra` line."""
    return _Writer(hand, _plainest_form(hand, language)).text()


def _plainest_form(hand: Hand, language: Language) -> _Form:
    given = [field for field in (*_PLAIN_FIELDS, *_PLAY_FIELDS) if field in hand.model_fields_set]
    fields = tuple(field for field in given if _may_be_plain(hand, field, language))
    for numbered in (False, True):
        if _is_faithful(hand, form := _Form(language, fields, numbered)):
            return form
    forms = [_field_by_field(hand, _Form(language, fields, numbered)) for numbered in (False, True)]
    return max(forms, key=lambda form: len(form.fields))


def _field_by_field(hand: Hand, wanted: _Form) -> _Form:
    form = wanted._replace(fields=("game",))
    for field in wanted.fields[1:]:
        wider = form._replace(fields=(*form.fields, field))
        if _is_faithful(hand, wider):
            form = wider
    return form


def _may_be_plain(hand: Hand, field: str, language: Language) -> bool:
    """A quick look for the usual reasons why a field cannot be, which spares the search field by field."""
    if field == "players":
        return _can_list(hand.players, language)
    if field == "title":
        return _is_one_line(hand.title)
    return field != "notes" or all(_is_one_line(note.text) for note in hand.notes)


def _is_one_line(text: Prose | None) -> bool:
    return not isinstance(text, Translated) and "\n" not in (text or "")


@lru_cache(maxsize=256)
def _can_list(players: tuple[str, ...] | None, language: Language) -> bool:
    hand = Hand(game=GAMES[0], players=players)
    return _reads_back(_Writer(hand, _Form(language, ("game", "players"), numbered=False)))


def _is_faithful(hand: Hand, form: _Form) -> bool:
    """Whether the hand, written in this form, reads back the same. Where it is safe, only a part is tried."""
    writer = _Writer(hand, form)
    if hand.from_memory or not (writer.names_plays or needs_no_names(hand)):
        return _reads_back(writer)
    if not _reads_back(_Writer(abridged(hand), form, names_plays=True)):
        return False
    routine_fields = tuple(field for field in ("game", "players", "deal", "tricks") if field in form.fields)
    return _names_are_safe(hand.players, form._replace(fields=routine_fields)) or _reads_back(writer)


@lru_cache(maxsize=256)
def _names_are_safe(players: tuple[str, ...] | None, form: _Form) -> bool:
    return not may_hide_cards(players or ()) and _reads_back(_Writer(specimen(players), form, names_plays=True))


def match_line(match: Match, language: Language) -> str:
    header = {name: value for name, value in match.as_data().items() if name not in ("hands", "format")}
    return _keyed(Words(language), "match", _json(header)) + "\n"


def _keyed(words: Words, field: str, value: object, whose: str = "") -> str:
    key = SPELLINGS[field].split("|")[LANGUAGES.index(words.language)]
    return words.labelled(f"{key} {whose}".strip(), str(value))


def _json(data: object) -> str:
    """With no sign that would start a note."""
    return with_controls_escaped(one_line(data)).replace("#", "\\u0023").replace("＃", "\\uff03")


def _reads_back(writer: "_Writer") -> bool:
    text = writer.text()
    if _CONTROL.search(text):
        return False  # it could not be shown as it is, or be copied from a terminal
    try:
        hands = split_hands(text_rows(text))
        return len(hands) == 1 and TypedHand(hands[0]).read() == writer.hand
    except RecordError:
        return False


class _Writer:
    def __init__(self, hand: Hand, form: _Form, *, names_plays: bool = False) -> None:
        self.hand, self.words = hand, Words(form.language)
        given = [field for field in form.fields if field in hand.model_fields_set]
        self.fields = [field for field in given if getattr(hand, field) not in (None, {})]
        self.names = None if form.numbered else hand.players
        self.names_plays = names_plays or form.numbered or bool(hand.players) or hand.from_memory

    def text(self) -> str:
        lines = [line for field in self.fields if field != "notes" for line in self._lines(field)]
        if "notes" in self.fields:
            lines[1:1] = [f"# {text}" for text in self._notes(0, Step.START)]
        rest = self.hand.model_dump(mode="json", exclude_unset=True, exclude={*self.fields, "format"})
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
                last_step = Step.play(number, trick[-1].seat if isinstance(trick, tuple) else None)
                notes = [f"# {text}" for text in self._notes(number, last_step)] if "notes" in self.fields else []
                yield " ".join([self._trick(number, trick), *notes[:1]])
                yield from notes[1:]
                number += trick_span(trick)
        elif field == "exchanges":
            for each in value:
                burial = "" if each.buried is None else f" {words('written.buries')} {self._cards(each.buried)}"
                yield _keyed(words, field, f"{self._seat(each.seat)} {self._cards(each.cards)}{burial}")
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
                "rules": lambda: rules_text(value),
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
                **dict.fromkeys(
                    ("first_hand", "finished", "won_with_jack"), lambda: words("word.yes" if value else "word.no")
                ),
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

    def _notes(self, trick: int, usual_step: Step) -> list[str]:
        """Trick 0 has the notes outside the play."""
        return [self._note(note, usual_step) for note in self.hand.notes if note.at.trick == trick]

    def _note(self, note: Note, usual_step: Step) -> str:
        place = "" if note.at == usual_step else self._place(note.at)
        cards = self._cards(note.cards) if note.cards else ""
        author = f"@{note.author}" if note.author else ""
        head = " ".join(filter(None, (place, note.mark, cards, author)))
        return f"[{head}] {note.text}".strip() if head else str(note.text)

    def _place(self, step: Step) -> str:
        """In a trick the line says which, so only the seat is needed: by name, if that is one word."""
        if not step.trick:
            return step
        name = self.names[step.seat - 1] if self.names and step.seat else ""
        return name if name.split() == [name] else str(step.seat or 0)
