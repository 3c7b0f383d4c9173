"""A coach's lesson set, and the answers that pupils sent back. The hands stay in the library, and are named by id."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, StrictBool, StringConstraints

from replay.record.parts import LONGEST_TEXT, CardList, Name, Part, SomeCards, Text
from replay.record.puzzle import Puzzle
from replay.record.study import MOST_ANSWERS

MOST_CHAPTERS = 100
MOST_QUESTIONS = 250
LONGEST_PUPIL_NAME = 20
_MOST_EARLIER = 200


class Writing(Part):
    """Text that knows what it replaced, so that of two copies the later is known without a clock."""

    text: Text = ""
    earlier: Annotated[
        tuple[Name, ...], Field(max_length=_MOST_EARLIER, description="A digest of each text that it replaced.")
    ] = ()

    def replaced_by(self, text: str, digests: tuple[str, ...]) -> Self:
        earlier = tuple(dict.fromkeys((*self.earlier, *digests)))
        # The first ones are those that an old backup may hold, and the last ones those that another tab shows.
        half = _MOST_EARLIER // 2
        kept = earlier if len(earlier) <= _MOST_EARLIER else (*earlier[:half], *earlier[-half:])
        return self.changed(text=text[:LONGEST_TEXT], earlier=kept)


class Chapter(Part):
    """A hand with its notes and quizzes, or a puzzle from it."""

    id: Name
    hand: Annotated[Name, Field(description="The hand's id in the library.")]
    puzzle: Puzzle | None = None
    words: Annotated[Writing, Field(description="What the coach says before it.")] = Writing()
    removed: Annotated[StrictBool, Field(description="It is kept, so that it can be put back.")] = False


class LessonSet(Part):
    format: Literal[2] = 2
    title: Writing = Writing()
    chapters: tuple[Chapter, ...] = ()
    deleted: Annotated[StrictBool, Field(description="It is kept, so that it can be put back.")] = False

    @property
    def in_use(self) -> list[Chapter]:
        return [chapter for chapter in self.chapters if not chapter.removed]


class Question(Part):
    id: Annotated[Name, Field(description="The same in every edition that asks it.")]
    chapter: Annotated[int, Field(ge=1)]
    answers: Annotated[tuple[SomeCards, ...], Field(min_length=1, max_length=MOST_ANSWERS)]


EditionId: TypeAlias = Annotated[str, StringConstraints(pattern="^[0-9a-f]{8}$")]


class Edition(Part):
    """The questions of an exported file, in order. Its codes still count after the set has changed."""

    id: EditionId
    questions: Annotated[tuple[Question, ...], Field(max_length=MOST_QUESTIONS)]


class Submission(Part):
    """One code. For each question, the first cards tried: none from a pupil who gave up, and null if not tried."""

    edition: EditionId
    pupil: Name
    given: Annotated[tuple[CardList | None, ...], Field(max_length=MOST_QUESTIONS)]
    removed: Annotated[StrictBool, Field(description="The coach has taken it off the table.")] = False

    @property
    def content(self) -> tuple[object, ...]:
        """The same for a code that is pasted twice."""
        return self.edition, self.pupil, self.given


class Results(Part):
    """Of one lesson set. Both lists are oldest first."""

    format: Literal[2] = 2
    editions: tuple[Edition, ...] = ()
    submissions: tuple[Submission, ...] = ()
