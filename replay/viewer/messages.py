"""What Python and the card table's scripts say to each other. `npm run types` writes the same types for JavaScript.

Several cards are one string: their names joined by spaces.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from replay.cards import Card, Cards
from replay.record.step import Step
from replay.referee.memory.facts import Span

UNKNOWN = "?"  # a card that is not known
MAYBE_MORE = "…"  # a seat's other cards, where a gap hides how many they are
KITTY = 0  # stands for a seat, where cards lie in the kitty
SeatCards: TypeAlias = tuple[int, str]


class Fault(TypedDict):
    """A broken rule or, if `invalid`, what makes the record impossible."""

    text: str
    invalid: NotRequired[bool]
    seat: NotRequired[int]
    cards: NotRequired[str]
    proof: NotRequired[tuple[int | None, str]]


class SeenFault(TypedDict):
    """A broken rule that these seats learn of at this step, told with only the cards that they have seen."""

    text: str
    seats: list[int]


class ShownNote(TypedDict):
    text: str
    by: str
    cards: NotRequired[list[SeatCards]]  # to light up, by the seat whose copy is meant
    mark: NotRequired[str]
    meaning: NotRequired[str]


class Limits(TypedDict):
    """A legal play has one of these `sizes`, if any are given, and takes all its cards from one of these `groups`."""

    groups: list[list[Card]]
    sizes: list[int]


class ShownQuiz(TypedDict):
    seat: int
    prompt: str
    answers: list[str]
    note: str
    by: str
    limits: NotRequired[Limits]  # where only the first try counts, so that a slip of the finger is not it


class CardCounter(TypedDict):
    """`out` has, for each seat, the trumps, the point cards and the top card of each suit that it has not seen."""

    out: list[list[str]]
    shown: list[str]


class Frame(TypedDict):
    """The table at one step."""

    at: Step
    hands: list[str]
    points: int | Span  # the defenders'
    text: str
    named: NotRequired[bool]  # whether the banker and the trump are known by now
    turn: NotRequired[int | None]
    # Before the play.
    kitty: NotRequired[str]
    burier: NotRequired[int]  # the seat that buried these cards, and so knows them
    said: NotRequired[dict[int, str]]  # each seat's latest bid
    fresh: NotRequired[SeatCards]  # the cards just taken from the kitty
    # During the play.
    trick: NotRequired[int]
    when: NotRequired[str]  # the trick's name, in a hand from memory
    plays: NotRequired[list[SeatCards]]
    kept: NotRequired[tuple[int, str]]  # a seat, and a sentence on what it is remembered to hold still
    best: NotRequired[int | None]  # the seat that is winning the trick
    attempt_at: NotRequired[Step]  # for a throw that is sent back, the step that the record has
    next: NotRequired[Step | None]
    open: NotRequired[bool]  # whether other cards can be tried at the next step
    counter: NotRequired[CardCounter]
    # At the end of a trick.
    why: NotRequired[str]
    taken: NotRequired[int | str]  # its points, or their range
    chip: NotRequired[str]  # stands for its number in the list of tricks
    gap: NotRequired[bool]
    # At the end of the hand.
    revealed: NotRequired[bool]  # whether the defenders dug the kitty, so that everyone sees it
    result: NotRequired[str]
    # What the referee and the coaches say.
    faults: NotRequired[list[Fault]]
    seen_faults: NotRequired[list[SeenFault]]
    notes: NotRequired[list[ShownNote]]
    quizzes: NotRequired[list[ShownQuiz]]
    branches: NotRequired[list[tuple[str, str]]]  # the name and label of each variation that starts next


class Line(TypedDict):
    """A line of play. A variation has only its own frames, which follow the first `start` frames of its `parent`."""

    frames: list[Frame]
    start: int
    parent: NotRequired[str]
    label: NotRequired[str]
    result: NotRequired[str]


class SuitRow(TypedDict):
    """The cards that lie together in a hand. `suit` is a suit's letter, or T for the trumps."""

    suit: str
    cards: str


class QuizPlace(TypedDict):
    """One of the quizzes of the frame at this step of a line."""

    line: str
    step: int
    index: int


class TableView(TypedDict):
    """One hand. `lines` are by name; the real line is named "". `dealt_rows` hold until trumps are named."""

    labels: dict[str, str]
    players: list[str]
    facts: list[str]
    banker: int | None
    bankers: list[int]
    trumps: list[Card]
    rows: list[SuitRow]
    dealt_rows: list[SuitRow]
    target: int | None
    lines: dict[str, Line]
    quizzes: list[QuizPlace]  # of every line, in order of play


class AskedTurn(TypedDict):
    step: int
    quiz: ShownQuiz


class PuzzleView(TypedDict):
    """One line of play, which stops at each turn until it is answered. `afterword` is said once all are."""

    table: TableView
    turns: list[AskedTurn]
    afterword: str


Tone: TypeAlias = Literal["good", "doubtful", "mistake"]


class StepAdvice(TypedDict):
    """What the engine says at one step of a line."""

    step: int
    text: str
    tone: Tone


class PlayValue(TypedDict):
    """`text` is short enough to stand on a card."""

    cards: str
    text: str
    tone: Tone


class StepValues(TypedDict):
    """The choices of the seat that is to play: its best `plays`, and a value for each of its `cards` alone."""

    step: int
    seat: int
    label: str
    plays: list[PlayValue]
    cards: list[PlayValue]


@dataclass(frozen=True)
class Advice:
    """While it `is_growing`, the table asks for more from time to time."""

    steps: Sequence[StepAdvice] = ()
    is_growing: bool = False
    line: str = ""
    values: Sequence[StepValues] = ()


@dataclass(frozen=True)
class Cursor:
    """The frame on show. The table steps by itself and reports where it is; it jumps when `seeks` is raised.

    `viewer` is the seat whose view is shown, or 0 for all hands open. `quiz_seat` is the seat that a quiz
    is asking, or 0.
    """

    line: str = ""
    step: Annotated[int, Field(ge=0)] = 0
    seeks: int = 0
    viewer: Annotated[int, Field(ge=0, le=4)] = 0
    quiz_seat: Annotated[int, Field(ge=0, le=4)] = 0

    @property
    def seen_from(self) -> int:
        """The seat whose cards alone are on show, by choice or for a quiz; or 0."""
        return self.quiz_seat or self.viewer


@dataclass(frozen=True)
class Hints:
    """The cards that are part of some legal play at a step, or None if that is not known.

    Cards that `go_alone` can be part of no longer play, so one tap plays them. Whoever `is_coaching` is not quizzed.
    """

    line: str
    at: Step | None
    cards: Sequence[Card] | None
    go_alone: Sequence[Card] = ()
    is_coaching: bool = True


@dataclass(frozen=True)
class TriedPlay:
    """Cards played on the table in place of those that a line has."""

    line: str
    at: Step
    seat: Annotated[int, Field(ge=1, le=4)]
    cards: Annotated[Cards, Field(min_length=1)]
