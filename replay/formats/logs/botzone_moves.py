"""The requests and responses of a Botzone Tractor log. Cards are still Botzone's numbers, and seats run from 0."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar

from pydantic import BaseModel, Field, ValidationError

from replay.formats.json.records import parse
from replay.problems import Problem, RecordError, refusal
from replay.record.parts import MOST_CARDS
from replay.validation import problems_from, quoted

CardIds: TypeAlias = Annotated[list[Annotated[int, Field(ge=0, le=107)]], Field(max_length=MOST_CARDS)]
Model = TypeVar("Model", bound=BaseModel)
_SEAT_NAMES = ("0", "1", "2", "3")


class Setup(BaseModel):
    allocation: Annotated[list[CardIds], Field(min_length=4, max_length=4)]
    publiccard: CardIds
    level: Annotated[str, Field(coerce_numbers_to_str=True)] = "2"


class Banking(BaseModel):
    major: str = ""
    banker: int = -1


class Standing(BaseModel):
    banking: Banking = Banking()
    total_score: int | None = None


class Request(BaseModel):
    stage: Literal["deal", "cover", "play"]
    standing: Standing = Field(Standing(), alias="global")


class _Shown(BaseModel):
    poker: CardIds = []


class _Display(BaseModel):
    event: _Shown = _Shown()
    error: Any = None


class _Output(BaseModel):
    command: str = "request"
    content: dict[str, Any]
    display: _Display = _Display()


class _Judge(BaseModel):
    output: _Output


class _Bot(BaseModel):
    response: CardIds


class Word(NamedTuple):
    """What the judge says after a move: the cards that stayed, then its next request or the final scores."""

    stayed: list[int]
    seat: int | None = None
    request: Request | None = None
    scores: dict[str, Any] | None = None
    error: str | None = None


class Move(NamedTuple):
    """`after` is None where the log stops before the judge has spoken."""

    seat: int
    asked: Request
    cards: list[int]
    after: Word | None


def setup_in(data: dict[str, Any]) -> Setup:
    """Botzone may save `initdata` as JSON inside a string."""
    setup = data["initdata"]
    if isinstance(setup, str) and setup.lstrip().startswith("{"):
        setup = parse(setup)
    if not isinstance(setup, dict) or not {"allocation", "publiccard"} <= setup.keys():
        raise refusal("botzone_other_game")
    return _checked(Setup, setup, "initdata")


def moves_in(data: dict[str, Any], warnings: list[Problem]) -> Iterator[Move]:
    """Up to the end, or to a move that the judge refused."""
    log = data["log"]
    if not isinstance(log, list):
        raise refusal("expected_list", path="log", text=quoted(log))
    before = _word(log[0], "log[1]") if log else None
    for index in range(1, len(log), 2):
        if before is None or before.seat is None or before.request is None:
            return
        path = f"log[{index + 1}]"
        after = _word(log[index + 1], f"log[{index + 2}]") if index + 1 < len(log) else None
        if after and after.error:
            warnings.append(Problem("botzone_stopped", {"text": after.error}, path=path, seat=before.seat + 1))
            return
        answer = log[index].get(str(before.seat)) if isinstance(log[index], dict) else None
        if answer is None:
            raise refusal("botzone_no_response", path=path, seat=before.seat + 1)
        yield Move(before.seat, before.request, _checked(_Bot, answer, f"{path}.{before.seat}").response, after)
        before = after


def _word(entry: Any, path: str) -> Word:
    output = _checked(_Judge, entry, path).output
    stayed, errors = output.display.event.poker, output.display.error
    if output.command == "finish":
        reasons = [quoted(reason) for reason in (errors if isinstance(errors, list) else [errors]) if reason]
        return Word(stayed, scores=output.content, error=reasons[0] if reasons else None)
    seat = next(iter(output.content), None)
    if len(output.content) != 1 or seat is None or seat not in _SEAT_NAMES:
        raise refusal("botzone_no_request", path=path)
    return Word(stayed, int(seat), _checked(Request, output.content[seat], f"{path}.output.content.{seat}"))


def _checked(model: type[Model], data: Any, path: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = problems_from(error, under=path)[0]
        raise RecordError([replace(first, path=first.path or path)]) from None
