"""Notes after `#`. An opening `[南 ?? ♠A @author]` may give a note's place, mark, cards and author."""

import re
from typing import Any

from replay.formats.spelling import read_cards
from replay.formats.typed.names import Names
from replay.record.step import Step
from replay.record.study import MARKS

_HEADED = re.compile(r"\[([^\]@]*)(?:@([^\]]+))?\]\s*(.*)")
_NAMED_STEP = re.compile(r"start|trump|burial|end|(?:bid|exchange)\.[0-9]+")


def read_note(text: str, at: Step, names: Names) -> dict[str, Any]:
    """`at` is the step of the line that it follows. Brackets that hold anything else are part of the text."""
    as_typed = {"at": at, "text": text}
    match = _HEADED.fullmatch(text)
    if not match:
        return as_typed
    note: dict[str, Any] = (
        {"at": at} | ({"text": match[3]} if match[3] else {}) | ({"author": match[2]} if match[2] else {})
    )
    for index, word in enumerate(match[1].split()):
        cards, rejected = read_cards(word)
        if word in MARKS:
            note["mark"] = word
        elif _NAMED_STEP.fullmatch(word):
            note["at"] = word
        elif index == 0 and at.trick and (seat := names.find(word)):
            note["at"] = Step.play(at.trick, seat)
        elif not rejected:
            note["cards"] = note.get("cards", []) + cards
        else:
            return as_typed
    return note
