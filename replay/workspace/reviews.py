"""Reviews that run in the background, kept by the cards that they are of."""

import threading
from functools import partial
from typing import TYPE_CHECKING

from replay.analysis.annotating import with_mistakes_as_quizzes
from replay.analysis.findings import Review
from replay.record.parts import Play
from replay.referee.judge import Judgement, judge
from replay.referee.variations import line_at
from replay.viewer.messages import Advice
from replay.workspace.advice import advice_by_step
from replay.workspace.editor import Editor
from replay.workspace.open_hand import OpenHand

if TYPE_CHECKING:
    from replay.analysis.review import Reviewer

# Any other field may change what the engine says.
_NOT_OF_THE_PLAY = {"id", "title", "date", "tags", "players", "claims", "decision", "notes", "quizzes", "variations"}
MOST_KEPT = 100
# Shared by all visitors: only someone who has the same cards can ask for an entry.
_finished: dict[str, Review] = {}
# One at a time, so that each gets the processor for all of its time budget.
_turn = threading.Lock()


class Job:
    def __init__(self, judgement: Judgement) -> None:
        self.key = _key(judgement)
        self.review = Review()
        self._reviewer: Reviewer | None = None
        self._cancelled = False
        threading.Thread(target=self._run, args=(judgement,), daemon=True).start()

    def _run(self, judgement: Judgement) -> None:
        try:
            # Slow the first time, when numba compiles the solver, so never on a page's own thread.
            from replay.analysis.review import Reviewer

            with _turn:
                self._reviewer = Reviewer(judgement)
                if self._cancelled:
                    return
                self.review = self._reviewer.review
                self._reviewer.run()
        finally:
            if self.review.state == "starting":
                self.review.state = "stopped"
        if self.review.state == "done":
            _finished[self.key] = self.review
            for stale in list(_finished)[:-MOST_KEPT]:
                _finished.pop(stale, None)

    def cancel(self) -> None:
        self._cancelled = True
        if self._reviewer:
            self._reviewer.cancel()
        else:
            self.review.state = "stopped"


def _key(judgement: Judgement) -> str:
    return judgement.hand.model_dump_json(exclude=_NOT_OF_THE_PLAY)


def is_busy(review: Review) -> bool:
    return review.state in ("starting", "running")


class Reviews:
    """One tab runs one review at a time. `retry_seat` is the player whose mistakes are to be played again."""

    def __init__(self, open: OpenHand, editor: Editor) -> None:
        self._open = open
        self._editor = editor
        self._job: Job | None = None
        self.retry_seat: int | None = None

    def of(self, judgement: Judgement) -> Review:
        """The cached or running review of this hand; it is started if there is none."""
        return self._known(judgement) or self.start(judgement)

    def _known(self, judgement: Judgement) -> Review | None:
        key = _key(judgement)
        if self._job and self._job.key == key:
            return self._job.review
        return _finished.get(key)

    @property
    def line(self) -> str:
        """The line that is reviewed. Only an ending is short enough to review afresh for each card tried."""
        return self._open.cursor.line if self._open.hand.position else ""

    @property
    def subject(self) -> Judgement:
        open = self._open
        if not self.line:
            return open.judgement
        return open.remember(f"judgement of {self.line}", lambda: judge(line_at(open.hand, open.path)))

    @property
    def is_line_broken(self) -> bool:
        """The hand was corrected, and the variation on the table no longer fits its cards."""
        return bool(self.line and self.subject.errors)

    def follow_the_table(self) -> None:
        """Start the review that the page needs. This comes before the table is drawn, which asks for the results."""
        open = self._open
        if open.is_veiled or not open.hand.in_full() or self.is_line_broken:
            return
        goes_on_in_notes = open.panel == "coach" and self.line and self._known(open.judgement)
        if open.panel == "review" or goes_on_in_notes:
            self.of(self.subject)

    def best_finish(self) -> tuple[Play, ...]:
        """Best play from the end of the variation on the table, if the engine has it."""
        review = self._known(self.subject) if self.line else None
        to_come = review.to_come() if review else None
        return to_come.line if to_come and to_come.exact else ()

    def advice(self) -> Advice:
        """For the open hand's table, from as much of its review as there is. It starts no review."""
        open = self._open
        review = self._known(self.subject)
        if review is None:
            return Advice()
        # Read first, so that findings which arrive meanwhile are asked for again.
        is_growing = is_busy(review)
        return Advice(list(advice_by_step(review, open.lines, self.line, open.words)), is_growing, self.line)

    def start(self, judgement: Judgement) -> Review:
        self.cancel()
        self._job = Job(judgement)
        return self._job.review

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def retry_mistakes(self, review: Review) -> None:
        """Make each a quiz, and put the table just before the first."""
        mistakes = [finding for finding in review.in_order() if finding.blame == "mistake"]
        own = [finding for finding in mistakes if finding.seat == self.retry_seat]
        seat = self.retry_seat if own else None
        self._editor.edit(partial(with_mistakes_as_quizzes, review=review, seat=seat), "review")
        first = (own or mistakes)[0]
        self._open.seek(self._open.lines.step_before(first.at))
        if self._open.cursor.viewer:
            self._open.look_from(first.seat)  # a seat's view asks only its own quizzes
        self._open.panel = "score"  # the review would show the answer
