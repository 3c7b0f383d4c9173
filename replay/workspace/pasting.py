"""The text in the paste box, and the answers given to its questions. The browser keeps a copy across a reload."""

from difflib import SequenceMatcher

from pydantic import BaseModel

from replay.workspace.differences import shared_start

_MOST_COMPARED = 3000
_NEARLY_THE_SAME = 0.9


class AnsweredText(BaseModel):
    text: str
    answers: dict[str, str]


class SavedText(AnsweredText):
    """A text that was saved, and where its record is in the library."""

    hand_id: str
    sheet_id: str | None = None

    def may_correct(self, before: "SavedText") -> bool:
        are_two_lone_hands = self.hand_id != before.hand_id and not (self.sheet_id or before.sheet_id)
        return are_two_lone_hands and is_an_edit(before.text, self.text)


class SavedAgain(BaseModel):
    """An edited text has made a second hand. Only its writer knows whether it is a correction or the next deal."""

    before: SavedText
    after: SavedText


class Pasted(BaseModel):
    """`answered_for` is the latest text that the answers belong to, and `replaced` what an upload pushed aside."""

    text: str = ""
    answers: dict[str, str] = {}
    answered_for: str = ""
    replaced: str = ""
    replaced_answers: dict[str, str] = {}
    # The box takes `text` only when this changes, so a late rerun never undoes typing.
    loads: int = 0
    # Texts that have been opened on the table since the last save, oldest first.
    opened: list[AnsweredText] = []
    last_saved: SavedText | None = None
    # The reading that the hand in the editor stands for. Later answers are still to be carried into that hand.
    in_editor: SavedText | None = None
    # Oldest first, until each is answered.
    saved_again: list[SavedAgain] = []

    def edit(self, text: str) -> None:
        """Answers outlast an edit, but never pass to another hand."""
        is_the_same_hand = is_an_edit(self.answered_for, text) if self.text.strip() else text == self.answered_for
        self.text = text
        if text.strip() and not is_the_same_hand:
            self.answers = {}
        # A few words that are left may be the start of another hand, so they are still held against the old text.
        is_a_remnant = 2 * len(text) < len(self.answered_for)
        if not (self.answers and is_a_remnant):
            self.answered_for = text

    def load(self, text: str) -> None:
        if self.text.strip() and self.text != text:
            self.replaced, self.replaced_answers = self.text, self.answers
            self.answers = {}
        self.edit(text)
        self.loads += 1

    def bring_back(self) -> None:
        answers = self.replaced_answers
        self.load(self.replaced)
        self.answers = answers

    def answer(self, key: str, value: str) -> None:
        self.answers = self.answers | {key: value}
        self.answered_for = self.text

    def take_back(self, key: str) -> None:
        self.answers = {other: value for other, value in self.answers.items() if other != key}

    @property
    def answered(self) -> AnsweredText:
        return AnsweredText(text=self.text, answers=self.answers)

    @property
    def begun_on_this_text(self) -> SavedText | None:
        begun = self.in_editor
        return begun if begun and begun.text.split() == self.text.split() else None

    def opened_before_editing(self) -> list[AnsweredText]:
        return [opened for opened in self.opened if is_an_edit(opened.text, self.text)]

    def replaced_earlier(self, answered: SavedAgain) -> None:
        """From now on, the later text stands for the earlier hand."""
        self.saved_again.remove(answered)
        for saved in (self.last_saved, *(question.before for question in self.saved_again)):
            if saved and saved.hand_id == answered.after.hand_id:
                saved.hand_id = answered.before.hand_id


def is_an_edit(old: str, new: str) -> bool:
    unchanged = shared_start(old, new) + shared_start(old[::-1], new[::-1])
    if 2 * unchanged >= min(len(old), len(new)) > 0:
        return True
    return SequenceMatcher(None, old[:_MOST_COMPARED], new[:_MOST_COMPARED]).ratio() >= _NEARLY_THE_SAME
