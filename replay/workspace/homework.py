"""A lesson set on its way to the pupils, and their codes on the way back."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from replay.analysis.annotating import play_digest
from replay.cards import Cards
from replay.formats.result_codes import PastedCode, codes_in
from replay.library.lessons import with_submission
from replay.practice.chapters import Handout, Material, edition_of, questions_in, shown_chapter
from replay.problems import RecordError, refusal
from replay.record.hand import Hand
from replay.record.lessons import Chapter, Edition, LessonSet, Question, Results, Submission
from replay.referee.judge import judge
from replay.referee.match import on_sheet, standing_after, with_levels_stated
from replay.rules.presets import rules_for
from replay.wording.blocks import Block
from replay.wording.words import one_line
from replay.workspace.lesson_sets import LessonSetEditor
from replay.workspace.sharing import Sharing
from replay.workspace.visit import Visit

MOST_FAULTS_NAMED = 20


class Homework:
    def __init__(self, visit: Visit, editor: LessonSetEditor, sharing: Sharing) -> None:
        self._visit = visit
        self._editor = editor
        self._sharing = sharing
        self._sets = visit.library.lessons
        self.pasted = ""
        # What the last paste came to, by the set's id.
        self.report: tuple[str, list[Block]] = ("", [])
        self._read_last = ""
        self._questions: dict[str, tuple[object, list[Question]]] = {}  # by chapter, with what they were made from
        self._made: tuple[object, Handout] | None = None

    def material(self, chapter: Chapter, number: int) -> Material:
        """Raises `RecordError` if its hand is gone, or is no longer the one that its puzzle was made for."""
        hands = self._visit.library.hands
        if not hands.exists(chapter.hand):
            raise refusal("chapter_without_hand", count=number)
        hand = hands.read(chapter.hand)
        if chapter.puzzle and chapter.puzzle.made_for != play_digest(hand):
            raise refusal("chapter_outdated", count=number)
        return Material(self._on_its_sheet(chapter.hand, hand), chapter.puzzle, chapter.words.text, chapter.hand)

    def _on_its_sheet(self, hand_id: str, hand: Hand) -> Hand:
        """Under some house rules its result depends on the hands before it."""
        sheets = self._visit.library.sheets
        sheet = sheets.holding(hand_id) if rules_for(hand.game, hand.rules).keeps_levels else None
        match, ids = (sheets.match(sheet), sheets.hand_ids(sheet)) if sheet else (None, [])
        if match is None or hand_id not in ids:
            return hand
        return with_levels_stated(
            on_sheet(judge(hand), standing_after(match.levels, match.hands[: ids.index(hand_id)]))
        )

    def questions(self, chapter: Chapter, number: int) -> list[Question]:
        """As they now stand. Raises `RecordError` if the chapter cannot be asked."""
        material = self.material(chapter, number)
        made_from = (material.hand, material.puzzle, number)
        if chapter.id not in self._questions or self._questions[chapter.id][0] != made_from:
            shown = shown_chapter(material, self._visit.words)
            self._questions[chapter.id] = (made_from, questions_in(shown, chapter.id, number))
        return self._questions[chapter.id][1]

    def _contents(self, lesson_set: LessonSet) -> tuple[str, list[Material]]:
        """As the Without names switch lets them leave."""
        title = self._editor.title_of(lesson_set)
        materials = [self.material(chapter, number) for number, chapter in enumerate(lesson_set.in_use, 1)]
        placeholders = self._sharing.placeholders_for([material.hand for material in materials])
        if placeholders is None:
            return title, materials
        hidden, in_text = placeholders.hidden, placeholders.in_text
        return in_text(title), [
            Material(hidden(hand), puzzle and hidden(puzzle), in_text(words), source)
            for hand, puzzle, words, source in materials
        ]

    def make_handout(self, set_id: str) -> None:
        """Its questions are stored first, so that no file goes out whose codes could not be read."""
        visit = self._visit
        with visit.notices.action():
            lesson_set = self._sets.find(set_id)
            if lesson_set is None:
                raise refusal("no_such_set")
            title, materials = contents = self._contents(lesson_set)
            chapters = [shown_chapter(material, visit.words) for material in materials]
            numbered = enumerate(lesson_set.in_use, 1)
            edition = edition_of(
                set_id, [each for number, chapter in numbered for each in self.questions(chapter, number)]
            )
            self._sets.change_results(set_id, partial(_with_edition, edition))
            self._made = ((set_id, visit.language, contents), Handout(set_id, title, chapters, edition))

    def handout(self, set_id: str, lesson_set: LessonSet) -> Handout | None:
        """The one that was made, unless anything in it has changed since."""
        with suppress(RecordError):
            if self._made and self._made[0] == (set_id, self._visit.language, self._contents(lesson_set)):
                return self._made[1]
        return None

    def results(self, set_id: str) -> Results:
        return self._sets.results(set_id)

    def marked_results(self, set_id: str) -> Results:
        """With the answers that the set now has, since a coach may have corrected one after sending the file."""
        results, lesson_set = self.results(set_id), self._sets.find(set_id)
        answers: dict[str, tuple[Cards, ...]] = {}
        for number, chapter in enumerate(lesson_set.in_use if lesson_set and results.submissions else (), 1):
            with suppress(RecordError):  # its own place on the page says why
                answers |= {question.id: question.answers for question in self.questions(chapter, number)}
        editions = [
            edition.changed(
                questions=[each.changed(answers=answers.get(each.id, each.answers)) for each in edition.questions]
            )
            for edition in results.editions
        ]
        return results.changed(editions=editions)

    def set_damaged_results_aside(self, set_id: str) -> None:
        with self._visit.notices.action():
            self._sets.set_aside_damaged(set_id)
            self._visit.notices.say(self._visit.words("marks.set_aside"))

    def paste(self, _seen: str, chat: str) -> bool:
        self.pasted = chat
        return True

    def read_codes(self, set_id: str) -> None:
        """The good codes are taken, and each other one is named."""
        if not self.pasted.strip() and self.report[0] == set_id:
            return
        words, codes = self._visit.words, codes_in(self.pasted)
        with self._visit.notices.action(), self._visit.library.files.transaction():
            before = results = self.results(set_id)
            sizes = {edition.id: len(edition.questions) for edition in results.editions}
            faults = []
            for code in codes:
                if code.submission and sizes.get(code.submission.edition) == len(code.submission.given):
                    results = with_submission(results, code.submission)
                else:
                    faults.append(code)
            self._sets.change_results(set_id, lambda _: results)
            new = len(results.submissions) - len(before.submissions)
            if not new and self._read_last == self.pasted and self.report[0] == set_id:
                return  # a second press
            self._read_last = self.pasted
            old = len(codes) - len(faults) - new
            told = words("marks.read" if codes else "marks.none", count=new)
            told = words.sentences(told, words("marks.read_before", count=old) if old else None)
            blocks = [Block("success" if new else "plain", told), *self._fault_blocks(faults, set_id)]
            self.report = (set_id, blocks)
            if codes and not faults:
                self.pasted = ""

    def _fault_blocks(self, faults: Sequence[PastedCode], set_id: str) -> list[Block]:
        words, blocks = self._visit.words, []
        titles = self._titles_by_edition(set_id) if faults else {}
        for line, quote, submission in faults[:MOST_FAULTS_NAMED]:
            if submission is None:
                told = words("marks.damaged", count=line, text=one_line(quote))
            else:
                key = "marks.other_set" if submission.edition in titles else "marks.unknown_set"
                told = words(key, count=line, name=one_line(submission.pupil), text=titles.get(submission.edition))
            blocks.append(Block("warning", told))
        if len(faults) > MOST_FAULTS_NAMED:
            blocks.append(Block("warning", words("marks.more_faults", count=len(faults) - MOST_FAULTS_NAMED)))
        return blocks

    def _titles_by_edition(self, other_than: str) -> dict[str, str]:
        titles: dict[str, str] = {}
        for set_id, lesson_set in self._sets.all().by_id.items():
            with suppress(RecordError):
                editions = self.results(set_id).editions if set_id != other_than else ()
                titles |= {edition.id: one_line(self._editor.title_of(lesson_set)) for edition in editions}
        return titles

    def set_removed(self, set_id: str, codes: Sequence[Submission], removed: bool) -> None:
        """For a row that is no pupil's, such as the coach's own try."""
        contents = [code.content for code in codes]

        def marked(results: Results) -> Results:
            changed = [
                each.changed(removed=removed) if each.content in contents else each for each in results.submissions
            ]
            return results.changed(submissions=changed)

        with self._visit.notices.action():
            self._sets.change_results(set_id, marked)


def _with_edition(edition: Edition, results: Results) -> Results:
    """The latest comes last, and its answers are the ones that count."""
    return results.changed(editions=[*(each for each in results.editions if each.id != edition.id), edition])
