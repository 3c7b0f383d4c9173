"""One tab's workspace, put together."""

from collections.abc import Mapping
from pathlib import Path

from replay.formats.reading import read_file
from replay.library.store import Store
from replay.locales import Language
from replay.wording.words import Words
from replay.workspace.calculator import Calculator
from replay.workspace.club import Club
from replay.workspace.coach import Coach
from replay.workspace.collection import Collection
from replay.workspace.editor import Editor
from replay.workspace.evening import Evening
from replay.workspace.hand_editor import HandEditor
from replay.workspace.homework import Homework
from replay.workspace.lesson_sets import LessonSetEditor
from replay.workspace.links import follow_link, go_back_to, link_of, screen_of
from replay.workspace.paste_box import PasteBox
from replay.workspace.playing import Playing
from replay.workspace.puzzles import Puzzles
from replay.workspace.recorder import Recorder
from replay.workspace.reviews import Reviews
from replay.workspace.rule_book import RuleBook
from replay.workspace.rule_links import rules_in_address, take_linked_rules
from replay.workspace.sharing import Sharing
from replay.workspace.shelf import Shelf
from replay.workspace.trick_judge import TrickJudge
from replay.workspace.variations import Variations
from replay.workspace.visit import DASHBOARD, Features, Page, Visit, Visitor


class Workspace:
    """Its parts' methods are what a visitor's presses do. They raise nothing: what goes wrong becomes a notice.

    `served` is a file whose hands are offered from the start.
    """

    def __init__(
        self,
        store: Store,
        visitor: Visitor,
        language: Language,
        served: Path | None = None,
        features: Features = DASHBOARD,
    ) -> None:
        self.visit = visit = Visit(store, visitor, language, features)
        self.notices = visit.notices
        self.shelf = Shelf(visit)
        self.open = self.shelf.open
        self.editor = Editor(visit, self.open)
        self.coach = Coach(visit, self.open, self.editor)
        self.variations = Variations(visit, self.open, self.editor)
        self.reviews = Reviews(self.open, self.editor)
        self.evening = Evening(visit)
        self.calculator = Calculator(visit, self.evening, self.open)
        self.recorder = Recorder(visit, self.evening, self.open)
        self.trick = TrickJudge()
        self.sharing = Sharing(visit, self.open)
        self.hand_editor = HandEditor(visit, self.open, self.editor, self.recorder, self.evening)
        self.rule_book = RuleBook(visit)
        self.collection = Collection(visit, self.shelf)
        self.club = Club(visit, self.shelf, served)
        self.paste_box = PasteBox(visit, self.shelf, self.collection)
        self.playing = Playing(visit, self.open, self.evening)
        self.puzzles = Puzzles(visit, self.open)
        self.lesson_sets = LessonSetEditor(visit, self.open)
        self.homework = Homework(visit, self.lesson_sets, self.sharing)
        if served:
            self.shelf.add(read_file(served), linked_as="file")

    @property
    def words(self) -> Words:
        return self.visit.words

    def refresh(self) -> None:
        """Before each page is drawn: any tab may have changed anything."""
        self.shelf.refresh()
        with self.notices.reporting():
            if self.visit.page == "calculator":
                self.calculator.follow()
            elif self.visit.page in ("record", "house_rules", "trick"):
                self.evening.follow()

    def begin_job(self, job: Page) -> None:
        """From the front door, which offers a hand that was kept on a tile of its own."""
        self.visit.go_to(job)
        if job == "calculator":
            self.calculator.leave_kept_hand()

    @property
    def _item(self) -> str | None:
        """The game, puzzle or lesson set that the page shows."""
        items = {"play": self.playing.game_id, "puzzle": self.puzzles.puzzle_id, "lessons": self.lesson_sets.set_id}
        return items.get(self.visit.page)

    def _turn_to_item(self, id: str | None) -> None:
        if self.visit.page == "play":
            self.playing.game_id = id
        elif self.visit.page == "puzzle":
            self.puzzles.puzzle_id = id
        elif self.visit.page == "lessons":
            self.lesson_sets.set_id = id

    def link(self) -> dict[str, str]:
        item = {"item": self._item} if self._item else {}
        return link_of(self.visit, self.shelf) | item | rules_in_address(self.visit.page, self.evening)

    def screen(self) -> str:
        return " ".join(filter(None, (screen_of(self.visit, self.shelf), self._item)))

    def go_back_to(self, query: Mapping[str, str]) -> None:
        go_back_to(self.visit, self.shelf, query)
        self._turn_to_item(query.get("item"))

    def follow_link(self, query: Mapping[str, str]) -> None:
        follow_link(self.visit, self.shelf, query)
        self._turn_to_item(query.get("item"))
        take_linked_rules(self.visit, self.evening, query)
