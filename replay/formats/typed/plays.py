"""One play as it is typed, with or without its player's name."""

import re
from typing import Any, NamedTuple, TypeAlias

from replay.cards import Card
from replay.formats.spelling import card_hint, plain, read_cards
from replay.formats.typed.fields import cards_in
from replay.formats.typed.names import Names
from replay.formats.typed.shapes import read_shape
from replay.problems import RecordError, refusal
from replay.validation import quoted

LONGEST_PLAY = 1000
_MISSED = re.compile(
    r"(?:(?:wins|takes|赢|得|\+)\s*([0-9]{1,3})\s*(?:分|points?|pts)?|([0-9]{1,3})\s*(?:分|points?|pts))\s*(.*)"
)
_VERB = re.compile(
    r"[\s:]*(?:(?:[领先首]?出|甩牌?)了?|(?:leads?|led|plays?|played|throws?|threw)(?![a-z]))?[\s:]*", re.IGNORECASE
)
_SENT_BACK = re.compile(
    r"(?:->|>|→)\s*(?:只能出|只好出|被迫出|只出|改出|only|must play|forced to play)?", re.IGNORECASE
)
_MARK = re.compile(r"[!?]{1,2}$")
_WINNING = r"最?大|赢了?|✓|(?<![a-z])(?:wins|won)"
_WON = re.compile(rf"(?:\((?:{_WINNING})\)|{_WINNING})$", re.IGNORECASE)
_KEPT = re.compile(r"\((?:留着?|(?:手里)?还有|kept|keeps|still ha[ds]):?([^()]*)\)$", re.IGNORECASE)


class Cell(NamedTuple):
    """One play as typed. `leads` is a star before it, which names the leader under a header row."""

    seat: int | None
    play: dict[str, Any]
    mark: str | None = None
    leads: bool = False


Reading: TypeAlias = Cell | RecordError


def read_play(seat: int | None, text: str, *, vague: bool = True) -> Reading:
    """A play that has no name before it, or a missed trick's points."""
    if len(text) > LONGEST_PLAY:
        return refusal("text_too_long", limit=LONGEST_PLAY)
    text = plain(text).rstrip("。. ")
    try:
        if missed := _MISSED.fullmatch(text.lower()):
            shape = {"won_with": read_shape(missed[3])} if missed[3] else {}
            return Cell(seat, {"points": int(missed[1] or missed[2]), **shape})
        cards, facts, mark = _without_remarks(_after_the_verb(text.lstrip("*")), vague)
        *attempt, stayed = (_joined_cards(part, vague) for part in _SENT_BACK.split(cards, maxsplit=1))
        if not all((*attempt, stayed)):
            raise refusal("no_cards", text=quoted(text))
    except RecordError as error:
        return error
    play = {"cards": stayed, **facts} | ({"attempt": attempt[0]} if attempt else {})
    return Cell(seat, play, mark, text.startswith("*"))


def _after_the_verb(text: str) -> str:
    opening = _VERB.match(text)
    return text[opening.end() :] if opening and opening[0].strip(": ") else text


def _without_remarks(text: str, vague: bool) -> tuple[str, dict[str, Any], str | None]:
    """After the cards, in any order, may come a mark, 大 for the play that won, and (留 …) for cards kept."""
    facts: dict[str, Any] = {}
    mark = None
    while True:
        if mark is None and (found := _MARK.search(text)):
            mark = found[0]
        elif "won" not in facts and (found := _WON.search(text)):
            facts["won"] = True
        elif "kept" not in facts and (found := _KEPT.search(text)):
            facts["kept"] = cards_in(found[1], vague=vague)
        else:
            return text, facts, mark
        text = text[: found.start()].rstrip()


def _joined_cards(text: str, vague: bool) -> list[Card]:
    """A plus sign may join the units of a throw."""
    units = text.split("+")
    if not all(unit.strip() for unit in units):
        units = [text]
    return [card for unit in units for card in cards_in(unit, vague=vague)]


def readings(text: str, names: Names, *, vague: bool = True) -> list[Cell]:
    """The reading with a name, then the one without, of those that make sense.

    A vague card is tried last, so that players may be called X or Ox.
    """
    openings = list(names.openings(text))
    found = _readings(text, openings, names, vague=False)
    if found or not vague or any(not rest for _, _, rest in openings):
        return found
    # Dx is a small diamond, even at a table with a player D.
    apart = [
        (seat, name, rest.upper()) for seat, name, rest in openings if not re.fullmatch("[a-z]{2}", name[-1] + rest[0])
    ]
    return _readings(text, apart, names, vague=True)


def _readings(text: str, openings: list[tuple[int, str, str]], names: Names, *, vague: bool) -> list[Cell]:
    bare = read_play(None, text, vague=vague)
    found = [bare] if isinstance(bare, Cell) else []
    for seat, name, rest in openings:
        named = read_play(seat, _after_a_name(rest), vague=vague)
        if isinstance(named, Cell):
            names.claim(seat, name)
            return [named, *found]
    return found


def why_no_play(text: str, names: Names, plays_are_named: bool) -> RecordError:
    """For a text that has no reading."""
    if opening := next(names.openings(text), None):
        _, name, rest = opening
        # Quote the user's own letters, not their folded form.
        fault = read_play(None, _after_a_name(plain(text)[len(name) :])) if rest else None
        return fault if isinstance(fault, RecordError) else refusal("no_cards", text=quoted(text))
    stranger = re.match(r"([^\s:♠♥♣♦]+)[\s:]*(.+)", text)
    if stranger and isinstance(read_play(None, stranger[2], vague=stranger[2] not in "xX"), Cell):
        if names.players and plays_are_named:
            try:
                names.seat(stranger[1])
            except RecordError as error:
                return error
        if not names.players and _is_like_a_name(stranger[1]):
            return refusal("needs_players", text=quoted(stranger[1]))
    fault = read_play(None, text)
    return fault if isinstance(fault, RecordError) else refusal("no_cards", text=quoted(text))


def _after_a_name(text: str) -> str:
    return _after_the_verb(text.strip(": ")).strip(": ")


def _is_like_a_name(word: str) -> bool:
    return word.isalpha() and not card_hint(word) and not read_cards(word, vague=True)[0]
