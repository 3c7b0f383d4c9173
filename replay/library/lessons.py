"""Lesson sets and their results. Every change is made to the latest version, inside one transaction."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from replay.library import layout
from replay.library.content import digest
from replay.library.files import Files, stem
from replay.library.sheets import woven
from replay.problems import Problem, RecordError, refusal
from replay.record.lessons import LessonSet, Results, Submission, Writing


class StoredSets(NamedTuple):
    """`problems` are the faults of any file that cannot be read."""

    by_id: dict[str, LessonSet]
    problems: list[Problem]


def _mark(text: str) -> str:
    return digest(text)[:8]


def rewritten(writing: Writing, text: str) -> Writing:
    return writing if text == writing.text else writing.replaced_by(text, (_mark(writing.text),))


def joined_writing(ours: Writing, theirs: Writing) -> Writing:
    """The later of the two. If each was changed without the other, both texts are kept, one after the other."""
    if theirs.text == ours.text or not (theirs.text or theirs.earlier) or _mark(theirs.text) in ours.earlier:
        return ours
    is_later = not (ours.text or ours.earlier) or _mark(ours.text) in theirs.earlier
    text = theirs.text if is_later else "\n".join(filter(None, (ours.text, theirs.text)))
    return ours.replaced_by(text, (*theirs.earlier, _mark(ours.text), _mark(theirs.text)))


def with_submission(results: Results, submission: Submission) -> Results:
    """One that is there already stays as it is."""
    if any(submission.content == each.content for each in results.submissions):
        return results
    return results.changed(submissions=(*results.submissions, submission))


class LessonSets:
    def __init__(self, files: Files) -> None:
        self._files = files

    def find(self, id: str) -> LessonSet | None:
        return self._files.load(layout.file_of(layout.LESSONS, id), LessonSet) if layout.is_id(id) else None

    def all(self) -> StoredSets:
        stored = StoredSets({}, [])
        with self._files.transaction():
            for id in sorted(map(stem, self._files.listing(layout.LESSONS))):
                try:
                    if found := self.find(id):
                        stored.by_id[id] = found
                except RecordError as error:
                    stored.problems.extend(error.problems)
        return stored

    def hands_in_use(self) -> set[str]:
        sets = (each for each in self.all().by_id.values() if not each.deleted)
        return {chapter.hand for each in sets for chapter in each.in_use}

    def create(self, id: str, lesson_set: LessonSet) -> None:
        """Does nothing if the id is in use, so a press that arrives twice acts once."""
        with self._files.transaction():
            if self.find(id) is None:
                self._files.save(layout.file_of(layout.LESSONS, id), lesson_set)

    def change(self, id: str, edit: Callable[[LessonSet], LessonSet]) -> LessonSet:
        with self._files.transaction():
            before = self.find(id)
            if before is None:
                raise refusal("no_such_set")
            after = edit(before)
            if after != before:
                self._files.save(layout.file_of(layout.LESSONS, id), after)
        return after

    def results(self, id: str) -> Results:
        return self._files.load(layout.file_of(layout.RESULTS, id), Results) or Results()

    def change_results(self, id: str, edit: Callable[[Results], Results]) -> None:
        with self._files.transaction():
            before = self.results(id)
            after = edit(before)
            if after != before:
                self._files.save(layout.file_of(layout.RESULTS, id), after)

    def take_in(self, source: "LessonSets", hand_ids: Mapping[str, str]) -> tuple[int, list[Problem]]:
        """From a backup, whose hands have `hand_ids` here. Returns how many sets were added or changed."""
        theirs, problems = source.all()
        changed = 0
        for id, lesson_set in theirs.items():
            chapters = [each.changed(hand=hand_ids.get(each.hand, each.hand)) for each in lesson_set.chapters]
            before = self._state(id)
            self._take_set(id, lesson_set.changed(chapters=chapters))
            try:
                self._take_results(id, source.results(id))
            except RecordError as error:
                problems += error.problems
            changed += self._state(id) != before
        return changed, problems

    def _state(self, id: str) -> tuple[LessonSet | None, Results]:
        self.set_aside_damaged(id)  # so that the backup can take its place
        return self.find(id), self.results(id)

    def set_aside_damaged(self, id: str) -> None:
        for folder, model in ((layout.LESSONS, LessonSet), (layout.RESULTS, Results)):
            layout.load_or_set_aside(self._files, layout.file_of(folder, id), model)

    def _take_set(self, id: str, theirs: LessonSet) -> None:
        self.create(id, theirs)
        self.change(id, lambda ours: _joined_sets(ours, theirs))

    def _take_results(self, id: str, theirs: Results) -> None:
        def joined(ours: Results) -> Results:
            known = {edition.id for edition in ours.editions}
            ours = ours.changed(editions=(*ours.editions, *(each for each in theirs.editions if each.id not in known)))
            for submission in theirs.submissions:
                ours = with_submission(ours, submission)
            return ours

        self.change_results(id, joined)


def _joined_sets(ours: LessonSet, theirs: LessonSet) -> LessonSet:
    """Our order and our removals stand. A set that was deleted since the backup comes back, as a hand does."""
    own, other = ({chapter.id: chapter for chapter in each.chapters} for each in (ours, theirs))
    chapters = [
        own[id].changed(words=joined_writing(own[id].words, other[id].words))
        if id in own and id in other
        else own.get(id) or other[id]
        for id in woven(list(own), list(other))
    ]
    title = joined_writing(ours.title, theirs.title)
    return ours.changed(title=title, chapters=chapters, deleted=ours.deleted and theirs.deleted)
