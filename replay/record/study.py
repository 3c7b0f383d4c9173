"""What a coach adds to a hand."""

import re
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from replay.record.parts import CardList, Name, Part, Prose

Mark: TypeAlias = Literal["!", "!!", "?", "??", "!?", "?!"]
MARKS: tuple[Mark, ...] = get_args(Mark)
MOST_NOTES = 1000
_STEP = r"^(start|trump|burial|end|bid\.[1-9][0-9]{0,2}|[1-9][0-9]?\.[0-4])$"


def _known_step(name: str) -> str:
    if not re.fullmatch(_STEP, name):
        raise PydanticCustomError("record_bad_step", "no such step: {text}", {"text": name[:60]})
    return name


Step: TypeAlias = Annotated[
    str,
    AfterValidator(_known_step),
    Field(json_schema_extra={"pattern": _STEP}, description="start, bid.N, trump, burial, TRICK.SEAT or end."),
]


class Note(Part):
    at: Step = "start"
    text: Prose = ""
    mark: Mark | None = None
    author: Name | None = None
    cards: CardList = ()


Notes: TypeAlias = Annotated[tuple[Note, ...], Field(max_length=MOST_NOTES)]
