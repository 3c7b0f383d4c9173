"""Building a lesson set. Each press is a small edit to the latest version, so two tabs undo none of each other's."""

from collections.abc import Callable, Sequence
from functools import partial

from replay.analysis.choices import is_ending
from replay.analysis.warming import engine_is_ready
from replay.library.content import digest, new_id
from replay.library.lessons import StoredSets, rewritten
from replay.problems import RecordError, refusal
from replay.record.hand import Hand
from replay.record.lessons import MOST_CHAPTERS, Chapter, LessonSet, Writing
from replay.record.numbering import trick_name
from replay.record.puzzle import MOST_TURNS, Puzzle
from replay.record.step import Step
from replay.referee.judge import judge
from replay.workspace.open_hand import OpenHand
from replay.workspace.places import Place, move_to_library, put_in_scratch, settled
from replay.workspace.playing import PATIENCE
from replay.workspace.puzzles import Served
from replay.workspace.shelf import Given
from replay.workspace.visit import Visit

TITLE = "title"


def is_unplayed_ending(hand: Hand) -> bool:
    """With none of a coach's own lines or questions, which would be lost if it became a puzzle."""
    has_study = hand.variations or hand.quizzes
    return not hand.tricks and not has_study and is_ending(judge(hand))


def _first_lead(ending: Hand) -> Step:
    if errors := judge(ending).errors:
        raise RecordError(errors)
    assert ending.position is not None
    return Step.play(1, ending.position.leader)


class LessonSetEditor:
    def __init__(self, visit: Visit, open: OpenHand) -> None:
        self._visit = visit
        self._open = open
        self._sets = visit.library.lessons
        self.set_id: str | None = None
        # It is chosen before the press, so a press that arrives twice makes one set.
        self.next_id = new_id()
        self.most_turns = 3
        self.picked_hand: Place | Given | None = None
        self.picked_puzzle = ""
        self._written: dict[tuple[str, str], str] = {}

    @property
    def target(self) -> str:
        """The set that other pages add to."""
        return self._visit.visitor.choices.get("lesson set", "")

    @target.setter
    def target(self, set_id: str) -> None:
        self._visit.visitor.choices["lesson set"] = set_id

    def all(self) -> StoredSets:
        return self._sets.all()

    def listed(self, *, deleted: bool) -> list[tuple[str, LessonSet]]:
        """With their ids, in order of title."""
        sets = [(id, lesson_set) for id, lesson_set in self.all().by_id.items() if lesson_set.deleted == deleted]
        return sorted(sets, key=lambda pair: self.title_of(pair[1]))

    def title_of(self, lesson_set: LessonSet) -> str:
        return " ".join(lesson_set.title.text.split()) or self._visit.words("lessons.untitled")

    def show(self, set_id: str | None) -> None:
        """Without one, the page lists them all."""
        self.set_id, self.target = set_id, set_id or self.target
        self._visit.go_to("lessons")

    def open_hand(self, chapter: Chapter) -> None:
        with self._visit.notices.action():
            self._open.show(Place(self._visit.library, chapter.hand), "coach")

    def create(self, set_id: str) -> None:
        with self._visit.notices.action():
            self._create(set_id)
            self.show(set_id)

    def _create(self, set_id: str) -> None:
        if self._sets.find(set_id) is None:
            title = self._visit.words("lessons.numbered", count=len(self.all().by_id) + 1)
            self._sets.create(set_id, LessonSet(title=Writing(text=title)))
        if set_id == self.next_id:
            self.next_id = new_id()
        self.target = set_id

    def write(self, set_id: str, part: str, seen: str, text: str) -> bool:
        """`part` is `TITLE` or a chapter's id, and its box showed `seen` before. Returns whether the text is stored."""
        notices, earlier = self._visit.notices, self._written.get((set_id, part))

        def written(old: Writing) -> Writing:
            if old.text in ("", seen, text, earlier):
                return rewritten(old, text)
            # Another tab has changed it meanwhile.
            notices.say(self._visit.words("lessons.both_kept"), "warning")
            theirs = old.text.removesuffix(f"\n{earlier}").removesuffix(f"\n{text}")
            return rewritten(old, f"{theirs}\n{text}")

        with notices.reporting():
            if part == TITLE:
                self._sets.change(set_id, lambda old: old.changed(title=written(old.title)))
            else:
                self._change_chapter(set_id, part, lambda old: old.changed(words=written(old.words)))
            self._written[set_id, part] = text
            return True
        return False

    def _change_chapter(self, set_id: str, chapter_id: str, edit: Callable[[Chapter], Chapter]) -> None:
        def edited(old: LessonSet) -> LessonSet:
            return old.changed(chapters=[edit(each) if each.id == chapter_id else each for each in old.chapters])

        self._sets.change(set_id, edited)

    def put_before(self, set_id: str, chapter_id: str, other_id: str) -> None:
        """It names both chapters, so pressing it twice moves nothing back."""

        def moved(old: LessonSet) -> LessonSet:
            ids = [chapter.id for chapter in old.chapters]
            chapters, source, target = list(old.chapters), ids.index(chapter_id), ids.index(other_id)
            chapters.insert(min(source, target), chapters.pop(source))
            return old.changed(chapters=chapters)

        with self._visit.notices.action():
            self._sets.change(set_id, moved)

    def set_removed(self, set_id: str, chapter_id: str, removed: bool) -> None:
        with self._visit.notices.action():
            self._change_chapter(set_id, chapter_id, lambda old: old.changed(removed=removed))
            if removed:
                put_back = partial(self.set_removed, set_id, chapter_id, False)
                self._visit.notices.say(self._visit.words("lessons.removed"), undo=put_back)

    def set_deleted(self, set_id: str, deleted: bool) -> None:
        with self._visit.notices.action():
            self._sets.change(set_id, lambda old: old.changed(deleted=deleted))
            self.show(None if deleted else set_id)
            if deleted:
                put_back = partial(self.set_deleted, set_id, False)
                self._visit.notices.say(self._visit.words("lessons.deleted"), undo=put_back)

    def add_hand(self, set_id: str, source: Place | Given) -> None:
        """An ending that has only been set up becomes a puzzle for the seat that leads."""
        with self._visit.notices.action():
            place = put_in_scratch(self._visit, source.hands) if isinstance(source, Given) else source
            hand = place.library.hands.read(place.hand)
            puzzle = self._puzzle(hand, _first_lead(hand), MOST_TURNS) if is_unplayed_ending(hand) else None
            self._add(set_id, [place], puzzle)

    def add_match(self, set_id: str) -> None:
        """Every hand of the open sheet that has cards."""
        open = self._open
        with self._visit.notices.action():
            ids = [id for id, hand in zip(open.hand_ids, open.record, strict=True) if not hand.figures]
            self._add(set_id, [open.place._replace(hand=id) for id in ids], None)

    def add_step(self, set_id: str) -> None:
        """A puzzle from the play that is next on the open hand's table."""
        open = self._open
        with self._visit.notices.action():
            at = None if open.path else open.frame.get("next")
            if at is None:
                raise refusal("cannot_ask")
            puzzle = self._puzzle(open.hand, at, self.most_turns)
            self._add(set_id, [open.place], puzzle)
            if (asked := puzzle.turns[0].at) != at:
                self._visit.notices.say(open.words("lessons.asks_later", when=trick_name(open.hand, asked.trick)))

    def add_puzzle(self, set_id: str, served: Served) -> None:
        with self._visit.notices.action():
            self._add(set_id, [served.place or put_in_scratch(self._visit, [served.hand])], served.puzzle)

    def _puzzle(self, hand: Hand, at: Step, most_turns: int) -> Puzzle:
        if not engine_is_ready(PATIENCE):
            raise refusal("engine_not_ready")
        from replay.analysis.puzzles import puzzle_from

        return puzzle_from(judge(hand), at, at.seat or 0, most_turns)

    def _stored(self, place: Place) -> str:
        """A set only refers to its hands, so they must be in the library."""
        place = settled(self._visit, place)
        return place.hand if place.library is self._visit.library else move_to_library(self._visit, place)[0].hand

    def _add(self, set_id: str, places: Sequence[Place], puzzle: Puzzle | None) -> None:
        """A chapter that is there already is not added again."""
        about = puzzle and (puzzle.made_for, [turn.at for turn in puzzle.turns])
        hand_ids = list(map(self._stored, places))
        new = [Chapter(id=digest(id, about), hand=id).changed(puzzle=puzzle) for id in hand_ids]
        self._create(set_id)
        added: list[Chapter] = []

        def extended(old: LessonSet) -> LessonSet:
            known = {chapter.id: chapter for chapter in old.chapters}
            added.extend(known.get(each.id, each) for each in new if each.id not in known or known[each.id].removed)
            if len(old.in_use) + len(added) > MOST_CHAPTERS:
                raise refusal("too_many_chapters", limit=MOST_CHAPTERS)
            others = [chapter for chapter in old.chapters if chapter not in added]
            return old.changed(chapters=[*others, *(each.changed(removed=None) for each in added)], deleted=None)

        lesson_set, words = self._sets.change(set_id, extended), self._visit.words
        key = "lessons.added" if added else "lessons.there_already"
        self._visit.notices.say(words(key, text=self.title_of(lesson_set), count=len(lesson_set.in_use)))
