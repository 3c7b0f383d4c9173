"""A hand's lines of play, for whoever keeps a place in them. The real line is named ""."""

from typing import Any

from replay.referee.judge import Judgement
from replay.viewer.frames import Frame
from replay.viewer.view import table_view
from replay.wording.words import Words


class Lines:
    def __init__(self, judgement: Judgement, words: Words) -> None:
        self._view = table_view(judgement, words)

    def __contains__(self, line: str) -> bool:
        return line in self._view["lines"]

    def start(self, line: str) -> int:
        """How many of its parent's frames come before a line's own."""
        return int(self._view["lines"][line]["start"])

    def frames(self, line: str) -> list[Frame]:
        """The line's own frames."""
        return list(self._view["lines"][line]["frames"])

    def view(self, line: str) -> dict[str, Any]:
        """What the table's script needs while it stands on this line."""
        return self._view
