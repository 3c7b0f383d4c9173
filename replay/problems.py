"""Facts about bad input. They are put into words at the edge, in the reader's language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Problem:
    """Why something cannot be read, or cannot have happened, and where."""

    code: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    file: str | None = None
    line: int | None = None
    hand: int | str | None = None
    path: str | None = None
    trick: int | None = None
    seat: int | None = None

    def at(self, **place: Any) -> "Problem":
        """The same problem, with the parts of its place that it lacked."""
        return replace(self, **{part: value for part, value in place.items() if getattr(self, part) is None})

    def line_in(self, lines: Mapping[str | int, int]) -> int | None:
        """In a typed hand, where `lines` has the line of each field by its name and of each trick by its number."""
        name = (self.path or "").replace("[", ".").partition(".")[0]
        return lines.get(self.trick or ("hand" if name in ("deal", "position") else name))


class RecordError(ValueError):
    """Input that cannot be used. `problems` has every cause found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)


def refusal(
    code: str, *, path: str | None = None, trick: int | None = None, seat: int | None = None, **facts: Any
) -> RecordError:
    return RecordError([Problem(code, facts, path=path, trick=trick, seat=seat)])
