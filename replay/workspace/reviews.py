"""Reviews that run in the background, kept by the cards that they are of."""

import threading
from functools import partial
from typing import TYPE_CHECKING

from replay.analysis.annotating import play_of, with_mistakes_as_quizzes
from replay.analysis.choices import is_ending
from replay.analysis.findings import Review
from replay.analysis.warming import wait_for_the_compile
from replay.record.parts import Play
from replay.record.step import Step
from replay.referee.judge import Judgement, judge
from replay.referee.variations import line_at
from replay.viewer.messages import Advice
from replay.workspace.advice import advice_by_step, values_by_step
from replay.workspace.editor import Editor
from replay.workspace.open_hand import OpenHand

if TYPE_CHECKING:
    from replay.analysis.review import Reviewer

MOST_KEPT = 100
# Shared by all visitors: only someone who has the same cards can ask for an entry.
_finished: dict[str, Review] = {}
# One at a time, so that each gets the processor for all of its time budget.
_turn = threading.Lock()


class Job:
    def __init__(self, judgement: Judgement, seat: int | None, step: Step | None) -> None:
        self.key = play_of(judgement.hand)
        self.review = Review()
        self._reviewer: Reviewer | None = None
        self._cancelled = False
        threading.Thread(target=self._run, args=(judgement, seat, step), daemon=True).start()

    def _run(self, judgement: Judgement, seat: int | None, step: Step | None) -> None:
        try:
            wait_for_the_compile()
            # Slow the first time, so never on a page's own thread.
            from replay.analysis.review import Reviewer

            with _turn:
                self._reviewer = Reviewer(judgement, seat=seat, step=step)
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


def is_busy(review: Review) -> bool:
    return review.state in ("starting", "running")


class Reviews:
    """One tab runs one review at a time."""

    def __init__(self, open: OpenHand, editor: Editor) -> None:
        self._open = open
        self._editor = editor
        self._job: Job | None = None

    def of(self, judgement: Judgement) -> Review:
        """The cached or running review of this hand; it is started if there is none."""
        return self._known(judgement) or self.start(judgement)

    def _known(self, judgement: Judgement) -> Review | None:
        key = play_of(judgement.hand)
        if self._job and self._job.key == key:
            return self._job.review
        return _finished.get(key)

    @property
    def line(self) -> str:
        """The line that is reviewed. The engine remembers the choices that a variation shares with its parent."""
        return self._open.cursor.line

    def seat_in(self, review: Review) -> int:
        """The player whose review is on show."""
        return self._open.reviewed_seat or self._open.cursor.viewer or review.first_seat

    def show_seat(self, seat: int) -> None:
        self._open.reviewed_seat = seat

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
        if open.is_veiled or open.judgement.errors or self.is_line_broken:
            return
        goes_on_in_notes = open.panel == "coach" and self.line and self._known(open.judgement)
        if open.panel == "review" or goes_on_in_notes:
            self.of(self.subject)

    def best_finish(self) -> tuple[Play, ...]:
        """Best play from the end of the variation on the table, if the engine has it."""
        review = self._known(self.subject) if self.line else None
        to_come = review.to_come() if review else None
        return to_come.as_it_lay.line if to_come and to_come.as_it_lay else ()

    def advice(self) -> Advice:
        """For the open hand's table, from as much of its review as there is. It starts no review."""
        open = self._open
        review = self._known(self.subject)
        if review is None:
            return Advice()
        # Read first, so that findings which arrive meanwhile are asked for again.
        is_growing = is_busy(review)
        told = review, open.lines, self.line, is_ending(open.judgement), open.words
        values = list(values_by_step(*told)) if open.panel in ("review", "coach") else []
        return Advice(list(advice_by_step(*told)), is_growing, self.line, values)

    def start(self, judgement: Judgement) -> Review:
        self.cancel()
        self._job = Job(judgement, self._open.reviewed_seat, self._open.frame.get("next"))
        return self._job.review

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def retry_mistakes(self, review: Review) -> None:
        """Make each of the chosen player's a quiz, and put the table just before the first."""
        seat = self.seat_in(review)
        self._editor.edit(partial(with_mistakes_as_quizzes, review=review, seat=seat), "review")
        first = next(finding for finding in review.in_order(seat) if finding.is_mistake)
        self._open.seek(self._open.lines.step_before(first.at))
        if self._open.cursor.viewer:
            self._open.look_from(first.seat)  # a seat's view asks only its own quizzes
        self._open.panel = "score"  # the review would show the answer
