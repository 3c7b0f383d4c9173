"""Cards, shapes, rules and forgotten tricks, in the words that the typed reader takes."""

from collections.abc import Mapping, Sequence

from replay.cards import ANY_CARD, DISCARD, JOKERS, SMALL_CARD, SUIT_SYMBOLS, TRUMP, Card
from replay.formats.json.records import one_line
from replay.record.parts import Forgotten, Shape
from replay.wording.verdict import shape_text
from replay.wording.words import Words

_BLANKS = (ANY_CARD, SMALL_CARD)


def cards_text(cards: Sequence[Card], words: Words) -> str:
    """Runs of one suit name it once, and end with their vague cards: ♠KKQx."""
    signs = SUIT_SYMBOLS | {TRUMP: words("written.trump"), DISCARD: words("written.discard")}
    runs: list[str] = []
    before = None
    for card in cards:
        if card in JOKERS:
            runs.append(words.card(card))
        elif card[0] not in signs:
            runs.append(card)
        elif before and before[0] == card[0] and (before[-1] not in _BLANKS or card[-1] in _BLANKS):
            runs[-1] += card[1:]
        else:
            runs.append(signs[card[0]] + card[1:])
        before = card
    return " ".join(runs).replace(ANY_CARD, "_") or words("word.none")


def whole_shape_text(shape: Shape | None, words: Words) -> str:
    if shape is None:
        return ""
    parts = [shape_text(shape, words)]
    if shape.cards and shape.pairs:
        parts.append(shape_text(Shape(pairs=shape.pairs), words))
    if not shape.trump:
        parts.append(words("written.side_suit"))
    return " ".join(parts)


def gap_text(number: int, gap: Forgotten, words: Words) -> str:
    numbers = f"{number}-{number + gap.count - 1}" if gap.count and gap.count > 1 else str(number)
    parts = [f"{numbers}. " + words("written.forgotten" if gap.count else "written.some_forgotten")]
    if gap.defender_points is not None:
        parts.append(words("written.so_far", count=gap.defender_points))
    if gap.last_trick or gap.won_with:
        side = words(f"written.{gap.last_trick}") if gap.last_trick else ""
        parts.append(" ".join(filter(None, (words("written.last_trick"), side, whole_shape_text(gap.won_with, words)))))
    return words("word.pause").join(parts)


def rules_text(overrides: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={_value_text(value)}" for name, value in overrides.items())


def _value_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(":".join(map(str, item)) if isinstance(item, list | tuple) else str(item) for item in value)
    return one_line(value).replace('"', "")
