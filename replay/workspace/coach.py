"""Notes and quizzes on the steps of the open hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from replay.cards import Card, Cards
from replay.formats.typed.fields import cards_in, items_in
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.step import Step
from replay.record.study import ENGINE, Mark, Note, Quiz, Variation
from replay.referee.variations import Path, edited, line_at
from replay.viewer.highlights import Copy, highlighted, with_highlights
from replay.viewer.messages import Frame
from replay.viewer.study import line_name
from replay.wording.blocks import Block
from replay.wording.words import Words
from replay.workspace.drafts import Draft, reworded
from replay.workspace.editor import Editor
from replay.workspace.open_hand import OpenHand
from replay.workspace.variations import Choice, choice_at
from replay.workspace.visit import Visit

TextField: TypeAlias = Literal["note", "prompt", "explanation"]


class StepInLine(NamedTuple):
    path: Path
    at: Step


class Typing(NamedTuple):
    """One stretch of typing in one box, which began when the box showed `seen`."""

    id: str
    field: TextField
    step: StepInLine
    seen: str
    text: str


def _study_at(hand: Hand, path: Path) -> Hand | Variation:
    """The hand, or the variation that holds a line's own notes and quizzes."""
    line: Hand | Variation = hand
    for index in path:
        if index >= len(line.variations):
            raise refusal("no_such_line")
        line = line.variations[index]
    return line


def _note_by(hand: Hand, step: StepInLine, author: str | None) -> Note | None:
    """Each author has one note on a step."""
    notes = _study_at(hand, step.path).notes
    return next((note for note in notes if (note.at, note.author) == (step.at, author)), None)


def _with_notes(hand: Hand, path: Path, old: Note | None, new: Sequence[Note | None]) -> Hand:
    notes = _study_at(hand, path).notes
    place = notes.index(old) if old else len(notes)
    written = [note for note in new if note and (note.text or note.mark or note.cards)]
    return edited(hand, path, lambda line: line.changed(notes=[*notes[:place], *written, *notes[place + 1 :]] or None))


def _quiz_at(hand: Hand, step: StepInLine) -> Quiz | None:
    """The engine's quizzes stand beside a coach's."""
    quizzes = _study_at(hand, step.path).quizzes
    return next((quiz for quiz in quizzes if quiz.at == step.at and quiz.author != ENGINE), None)


@dataclass
class QuizForm:
    step: StepInLine
    prompt: str = ""
    explanation: str = ""
    answers: list[Cards] = field(default_factory=list)
    more_answers: str = ""
    author: str | None = field(default=None, compare=False)

    def applied(self, hand: Hand, words: Words) -> Hand:
        answers = [*self.answers, *(tuple(cards_in(item)) for item in items_in(self.more_answers))]
        if not answers:
            raise refusal("fill_in", text=words("coach.answers"))
        old = _quiz_at(hand, self.step)
        quiz = old or Quiz(at=self.step.at, answers=tuple(answers)).changed(author=self.author)
        quiz = quiz.changed(
            answers=list(dict.fromkeys(answers)),
            prompt=reworded(quiz.prompt, self.prompt, words),
            note=reworded(quiz.note, self.explanation, words),
        )
        quizzes = _study_at(hand, self.step.path).quizzes
        replaced = [quiz if other is old else other for other in quizzes] if old else [*quizzes, quiz]
        return edited(hand, self.step.path, lambda line: line.changed(quizzes=replaced))


class Coach:
    def __init__(self, visit: Visit, open: OpenHand, editor: Editor) -> None:
        self._visit = visit
        self._open = open
        self._editor = editor
        self.author: str | None = None
        self.lighting_seat: int | None = None  # whose cards are offered for highlighting
        # By hand and step: any note that was there before this tab wrote an unsigned one.
        self._unsigned: dict[tuple[str, StepInLine], Note | None] = {}
        self._quiz_steps: set[tuple[str, StepInLine]] = set()
        # By stretch of typing: the text last heard.
        self._heard: dict[str, str] = {}

    @property
    def step(self) -> StepInLine:
        """The one on the table."""
        return StepInLine(self._open.path, self._open.frame["at"].without_attempt())

    def own_note(self, step: StepInLine) -> Note:
        return _note_by(self._open.hand, step, self.author) or Note(at=step.at).changed(author=self.author)

    def texts(self, wanted: TextField) -> dict[StepInLine, str]:
        """What the box for this field shows on each step, half-written quizzes included."""
        words = self._open.words
        found: dict[StepInLine, str] = {}
        for path, line in _every_line(self._open.hand):
            if wanted == "note":
                own = [note for note in reversed(line.notes) if note.author == self.author]
                found |= {StepInLine(path, note.at): words.prose(note.text) for note in own}
            else:
                for quiz in reversed([quiz for quiz in line.quizzes if quiz.author != ENGINE]):
                    found[StepInLine(path, quiz.at)] = words.prose(quiz.prompt if wanted == "prompt" else quiz.note)
        if wanted != "note":
            for step, form in self.unsaved_quizzes().items():
                found[step] = getattr(form, wanted)
        return found

    def hear(self, typing: Typing) -> bool:
        """A note goes straight into the record, and a quiz into its draft. Returns whether the text was taken."""
        with self._visit.notices.reporting():
            if typing.field == "note":
                self._write_text(typing)
            else:
                setattr(self.quiz_draft(typing.step).form, typing.field, typing.text)
            self._heard[typing.id] = typing.text
            return True
        return False

    def _write_text(self, typing: Typing) -> None:
        words, shown = self._open.words, self._heard.get(typing.id, typing.seen)
        if shown == typing.text:
            return

        def saying(text: str) -> Callable[[Note], Note]:
            return lambda note: note.changed(text=reworded(note.text, text, words))

        self._note_if_unsigned(typing.step)
        # The edit is of the text that the box showed, so that one made meanwhile in another tab is not overwritten.
        seen = self._with_own_note(saying(shown), typing.step, self._open.hand)
        written = self._with_own_note(saying(typing.text), typing.step, seen)
        self._editor.store(seen, written, self._visit.cause("note", typing.id))

    def _with_own_note(self, change: Callable[[Note], Note], step: StepInLine, hand: Hand) -> Hand:
        own = _note_by(hand, step, self.author)
        note = own or Note(at=step.at).changed(author=self.author)
        return _with_notes(hand, step.path, own, [change(note)])

    def _note_if_unsigned(self, step: StepInLine) -> None:
        if self.author is None:
            self._unsigned.setdefault((self._open.place.hand, step), _note_by(self._open.hand, step, None))

    def mark(self, step: StepInLine, mark: Mark | None) -> None:
        self._change_note(step, lambda note: note.changed(mark=mark))

    def highlight(self, step: StepInLine, seat: int, cards: Sequence[Card]) -> None:
        """Of one seat, or of the kitty. Those lit elsewhere stay so."""
        frame = self.frame_at(step)

        def relit(note: Note) -> Note:
            elsewhere = [copy for copy in highlighted(note, frame) if copy.seat != seat]
            return with_highlights(note, [*elsewhere, *(Copy(seat, card) for card in cards)], frame)

        self._change_note(step, relit)

    def frame_at(self, step: StepInLine) -> Frame:
        """The one that shows this step's notes."""
        lines, line = self._open.lines, line_name(step.path)
        return lines.frame(line, lines.step_of(step.at, line) if line in lines else 0)

    def _change_note(self, step: StepInLine, change: Callable[[Note], Note]) -> None:
        def changed(hand: Hand) -> Hand:
            self._note_if_unsigned(step)
            return self._with_own_note(change, step, hand)

        self._editor.edit(changed, "note")

    def sign(self, name: str) -> None:
        """Notes written before signing take the name, and any note that they were typed over comes back."""
        self.author = name.strip() or None
        if self.author:
            self._editor.edit(self._signed, "note")
            self._unsigned.clear()

    def _signed(self, hand: Hand) -> Hand:
        paths = dict(_every_line(hand))
        for (hand_id, step), typed_over in self._unsigned.items():
            if hand_id != self._open.place.hand or step.path not in paths or _note_by(hand, step, self.author):
                continue
            note = _note_by(hand, step, None)
            if note and note != typed_over:
                hand = _with_notes(hand, step.path, note, [typed_over, note.changed(author=self.author)])
        return hand

    def remove(self, path: Path, unwanted: Note | Quiz | Variation) -> None:
        kinds: dict[type, tuple[str, Literal["note", "quiz", "variation"]]] = {
            Note: ("notes", "note"),
            Quiz: ("quizzes", "quiz"),
            Variation: ("variations", "variation"),
        }
        name, kind = kinds[type(unwanted)]

        def without(hand: Hand) -> Hand:
            rest = [item for item in getattr(_study_at(hand, path), name) if item != unwanted]
            return edited(hand, path, lambda line: line.changed(**{name: rest or None}))

        self._editor.edit(without, kind, self._visit.words("edit.removed"))

    def choice(self, step: StepInLine) -> Choice | None:
        """The choice that a quiz on this step would ask about."""
        return self._open.remember(f"choice {step}", lambda: choice_at(line_at(self._open.hand, step.path), step.at))

    def quiz_draft(self, step: StepInLine) -> Draft[QuizForm]:
        """Filled from the step's quiz. A new one's answer is the play that was made, unless that is marked bad."""
        hand, words = self._open.hand, self._open.words
        if quiz := _quiz_at(hand, step):
            answers = [self._open.judgement.order.sorted(answer) for answer in quiz.answers]
            form = QuizForm(step, words.prose(quiz.prompt), words.prose(quiz.note), answers)
        else:
            marks = [note.mark or "" for note in _study_at(hand, step.path).notes if note.at == step.at]
            is_bad = any(mark.startswith("?") for mark in marks)
            choice = self.choice(step)
            form = QuizForm(step, answers=[choice.played] if choice and not is_bad else [])
        self._quiz_steps.add((self._open.place.hand, step))
        return self._editor.draft(form, step)

    def unsaved_quizzes(self) -> dict[StepInLine, QuizForm]:
        steps = [step for hand_id, step in self._quiz_steps if hand_id == self._open.place.hand]
        drafts = [self.quiz_draft(step) for step in sorted(steps) if line_name(step.path) in self._open.lines]
        return {draft.form.step: draft.form for draft in drafts if draft.form != draft.as_filled}

    def save_quiz(self, draft: Draft[QuizForm]) -> None:
        draft.form.author = self.author
        self._editor.apply(draft, "quiz", lambda: Block("success", self._visit.words("edit.quiz_saved")))


def _every_line(line: Hand | Variation, path: Path = ()) -> list[tuple[Path, Hand | Variation]]:
    found = [(path, line)]
    for index, variation in enumerate(line.variations):
        found += _every_line(variation, (*path, index))
    return found
