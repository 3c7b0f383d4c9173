"""A hand's lines of play as frames, with their notes and quizzes. The real line is named "".

A variation is played out only when it is first needed, since a hand may have hundreds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

from replay.record.hand import Hand
from replay.record.step import Step
from replay.record.study import DEEPEST_VARIATION, Variation, count_quizzes
from replay.referee.judge import Judgement
from replay.referee.positions import judged_from
from replay.referee.variations import Path, next_step, played_out, with_cards_stated
from replay.viewer.frames import FrameMaker
from replay.viewer.messages import Frame, Line, ShownNote, TableView
from replay.viewer.study import comparison, line_name, line_path, shown_note, shown_quiz, variation_label
from replay.viewer.view import table_view
from replay.wording.verdict import step_text
from replay.wording.words import Words

# The first variations, up to this many plays in all, always go to the browser in full.
PLAYS_SENT_AHEAD = 300


@dataclass(frozen=True)
class _Branch:
    """A variation that has its place, after `start` frames of its parent."""

    path: Path
    variation: Variation
    hand: Hand
    start: int

    @cached_property
    def parent(self) -> str:
        return line_name(self.path[:-1])


class Lines:
    """Steps count a line's frames from the deal, those that it shares with its parent included."""

    def __init__(self, judgement: Judgement, words: Words) -> None:
        self._judgement, self._words = judgement, words
        frames = FrameMaker(judgement, words).whole_hand()
        self._built: dict[str, Line] = {"": {"frames": frames, "start": 0}}
        self._branches: dict[str, _Branch] = {}
        self._annotate(frames, judgement.hand, (), start=0)

    def __contains__(self, line: str) -> bool:
        if line == "" or line in self._branches:
            return True
        parent = line.rpartition(".")[0]
        if line.count(".") >= DEEPEST_VARIATION or parent not in self:
            return False
        self._line(parent)
        return line in self._branches

    def start(self, line: str) -> int:
        """How many of its parent's frames come before a line's own."""
        return self._line(line)["start"]

    def frames(self, line: str) -> list[Frame]:
        """The line's own frames."""
        return self._line(line)["frames"]

    def frame(self, line: str, step: int) -> Frame:
        """The nearest frame to this place. A line that is gone counts as the real one."""
        frames = self._from_the_deal(line if line in self else "")
        return frames[max(0, min(step, len(frames) - 1))]

    def step_of(self, at: Step, line: str = "") -> int:
        """Where a line shows `at`, or else its last step."""
        frames = self._from_the_deal(line)
        return next((step for step, frame in enumerate(frames) if frame["at"] == at), len(frames) - 1)

    def step_before(self, at: Step, line: str = "") -> int:
        """Where a line stands just before the play `at`, or else its first step."""
        return next((step for step, frame in enumerate(self._from_the_deal(line)) if frame.get("next") == at), 0)

    def view(self, line: str = "") -> TableView:
        """What the table needs while it stands on this line."""
        names = {"", *self._sent_ahead, *self._leading_to_quizzes("")}
        while line and line in self:
            names.add(line)
            line = self._branches[line].parent
        lines = {name: self._line(name) for name in sorted(names, key=line_path)}
        return table_view(self._judgement, self._words, lines)

    def _line(self, name: str, with_counter: bool = True) -> Line:
        if name not in self._built:
            if name not in self:
                raise KeyError(name)
            self._built[name] = self._played_out(self._branches[name], with_counter)
        return self._built[name]

    def _from_the_deal(self, name: str) -> list[Frame]:
        line = self._line(name)
        shared = self._from_the_deal(line["parent"])[: line["start"]] if name else []
        return shared + line["frames"]

    def _variations_of(self, parent: str) -> Iterator[str]:
        """Depth first. Whoever asks must build each line before the next, since that finds its own variations."""
        children = [name for name, branch in self._branches.items() if branch.parent == parent]
        for name in children:
            yield name
            yield from self._variations_of(name)

    def _leading_to_quizzes(self, parent: str) -> Iterator[str]:
        """They always go to the browser, which lists every quiz."""
        for name, branch in list(self._branches.items()):
            if branch.parent == parent and count_quizzes(branch.variation):
                self._line(name)
                yield name
                yield from self._leading_to_quizzes(name)

    @cached_property
    def _sent_ahead(self) -> list[str]:
        names, plays = [], 0
        for name in self._variations_of(""):
            plays += len(self._branches[name].variation.plays)
            if plays > PLAYS_SENT_AHEAD:
                break
            self._line(name)
            names.append(name)
        return names

    def _played_out(self, branch: _Branch, with_counter: bool) -> Line:
        words, variation = self._words, branch.variation
        shared = self._from_the_deal(branch.parent)[: branch.start]
        judgement, positions = judged_from(branch.hand, variation.at.trick)
        steps = list(dropwhile(lambda position: next_step(position) != variation.at, positions))
        own = FrameMaker(judgement, words, with_counter=with_counter).after(shared[-1], steps)
        if not own:
            own = [_dead_end(shared[-1], self._lost_text(variation))]
        self._annotate(shared + own, branch.hand, branch.path, branch.start)
        return {
            "frames": own,
            "parent": branch.parent,
            "start": branch.start,
            "label": variation_label(variation, words),
            "result": comparison(judgement, self._judgement, words),
        }

    def _annotate(self, frames: list[Frame], hand: Hand, path: Path, start: int, *, is_whole: bool = True) -> None:
        """Puts a line's notes, quizzes and variations on its frames from `start` on.

        A variation may also name steps that it shares with its parent. Those are done as soon as it has its place,
        with only the shared frames; so what has no step is reported only when the line `is_whole`.
        """
        words, own = self._words, frames[start:]
        first_frame_at = {frame["at"]: step for step, frame in reversed(list(enumerate(frames)))}

        def report_lost(at: Step, note: ShownNote) -> None:
            if is_whole:
                _nearest(own, at).setdefault("notes", []).append(note)

        for note in hand.notes:
            step = first_frame_at.get(note.at)
            if step is None:
                report_lost(note.at, shown_note(note, _nearest(frames, note.at), words))
            elif step >= start:
                frames[step].setdefault("notes", []).append(shown_note(note, frames[step], words))
        for quiz in hand.quizzes:
            before = _frames_before(frames, quiz.at)
            if not before:
                text = words("study.lost_quiz", text=words.prose(quiz.prompt) or step_text(hand, quiz.at, words))
                report_lost(quiz.at, {"text": text, "by": ""})
            elif before > start:
                frames[before - 1].setdefault("quizzes", []).append(shown_quiz(quiz, self._judgement.order, words))
        stated = with_cards_stated(hand) if hand.variations else hand
        for index, variation in enumerate(hand.variations):
            before, line = _frames_before(frames, variation.at), played_out(stated, variation)
            if not before or line is None:
                report_lost(Step.START, {"text": self._lost_text(variation), "by": ""})
            elif before > start:
                self._place(_Branch((*path, index), variation, line, before), frames[:before])

    def _lost_text(self, variation: Variation) -> str:
        return self._words("study.lost_variation", text=step_text(self._judgement.hand, variation.at, self._words))

    def _place(self, branch: _Branch, shared: list[Frame]) -> None:
        name = line_name(branch.path)
        self._branches[name] = branch
        shared[-1].setdefault("branches", []).append((name, variation_label(branch.variation, self._words)))
        self._annotate(shared, branch.hand, branch.path, start=0, is_whole=False)

    @classmethod
    def whole_view(cls, judgement: Judgement, words: Words) -> TableView:
        """Every line, for a page that cannot ask for more. Variations after those sent ahead have no card counter."""
        lines = cls(judgement, words)
        view = lines.view()
        for name in lines._variations_of(""):
            view["lines"][name] = lines._line(name, with_counter=False)
        return view


def _frames_before(frames: Sequence[Frame], at: Step) -> int:
    """How many frames come before the step `at`, or 0 if the line never gets there."""
    for step, frame in enumerate(frames):
        if frame.get("attempt_at", frame["at"]) == at:
            return step
    return next((step + 1 for step, frame in enumerate(frames) if frame.get("next") == at), 0)


def _nearest(frames: Sequence[Frame], at: Step) -> Frame:
    """Where to show something whose step has been corrected away."""
    in_the_trick = next((frame for frame in frames if frame.get("trick") == at.trick), None)
    return in_the_trick or frames[-1 if at.trick or at == Step.END else 0]


def _dead_end(last: Frame, text: str) -> Frame:
    """The only frame of a variation whose first play has no place."""
    return {"at": Step.END, "hands": last["hands"], "points": last["points"], "named": True, "text": text}
