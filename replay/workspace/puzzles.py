"""The puzzles that a visitor is served, and how he has done."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from replay.cards import Cards
from replay.formats.typed.names import folded
from replay.library import layout
from replay.library.content import digest
from replay.library.found_puzzles import found_by_hand, found_for
from replay.library.library import Library
from replay.library.roster import is_placeholder, read_roster
from replay.practice.drill import Attempt, Drill, Offer, answered, next_puzzle
from replay.practice.generated import generated_puzzles
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.puzzle import MOST_TURNS, Puzzle
from replay.wording.verdict import when
from replay.wording.words import Words
from replay.workspace.open_hand import OpenHand
from replay.workspace.places import Place, put_in_scratch, settled
from replay.workspace.puzzle_search import PuzzleSearch, search_digest
from replay.workspace.visit import Visit


class Served(NamedTuple):
    """A puzzle with its hand. One that comes with Koudi has no `place`."""

    hand: Hand
    puzzle: Puzzle
    place: Place | None = None

    @property
    def id(self) -> str:
        return digest(self.puzzle.made_for, self.puzzle.at)

    @property
    def player(self) -> str:
        return self.hand.players[self.puzzle.seat - 1] if self.hand.players else ""

    def where(self, words: Words) -> str:
        return (
            f"{when(self.hand, self.puzzle.at.trick, words)} · {words.about(self.hand.players).seat(self.puzzle.seat)}"
        )


@dataclass(frozen=True)
class Answered:
    """The cards for each turn so far, in one attempt at a puzzle."""

    puzzle: str
    attempt: int
    given: Annotated[tuple[Cards, ...], Field(max_length=MOST_TURNS)]


class Puzzles:
    def __init__(self, visit: Visit, open: OpenHand) -> None:
        self._visit = visit
        self._open = open
        self.puzzle_id: str | None = None
        self._current: Served | None = None

    @property
    def _file(self) -> str:
        return layout.file_of(layout.TABLES, f"{self._visit.visitor.id}.puzzles")

    @property
    def drill(self) -> Drill:
        return layout.load_or_set_aside(self._visit.own.files, self._file, Drill) or Drill()

    def _keep(self, drill: Drill) -> None:
        self._visit.own.files.write(self._file, drill.model_dump_json(exclude_defaults=True).encode())

    def play_as(self, player: str | None) -> None:
        with self._visit.notices.reporting(), self._visit.own.files.transaction():
            # One that was only served must not be taken up again for somebody else.
            drill = self.drill
            attempts = [each for each in drill.attempts if each.given or each.number > 1]
            self._keep(drill.changed(player=player, attempts=attempts))

    def all(self) -> list[Served]:
        """Those of the library and of the hands that are open, then the generated ones."""
        own = [served for library in (self._visit.library, self._visit.scratch) for served in self._found_in(library)]
        generated = [Served(each.hand, each.puzzle) for each in generated_puzzles()]
        by_id: dict[str, Served] = {}
        for served in (*own, *generated):
            by_id.setdefault(served.id, served)
        return list(by_id.values())

    def _found_in(self, library: Library) -> Iterator[Served]:
        """None from a hand that has been corrected or deleted since."""
        for hand_id, found in found_by_hand(library.files).items():
            place = settled(self._visit, Place(library, hand_id))
            with suppress(RecordError):
                hand = place.library.hands.read(place.hand) if found.puzzles else None
                if hand and place.library.hands.is_live(place.hand) and search_digest(hand) == found.searched:
                    yield from (Served(hand, puzzle, place) for puzzle in found.puzzles)

    def _people(self) -> dict[str, str]:
        """By each spelling, the roster's name."""
        with suppress(RecordError):  # the Library and Club pages report it
            return read_roster(self._visit.library.files).by_spelling()
        return {}

    def players(self, puzzles: Sequence[Served]) -> list[str]:
        """Whoever has a puzzle from his own seat."""
        people = self._people()
        names = (each.player for each in puzzles if not is_placeholder(each.player))
        return sorted({people.setdefault(folded(name), name) for name in names})

    def offers(self, puzzles: Sequence[Served], player: str | None) -> list[Offer]:
        """Until he says who he is, anyone's mistake counts as his own."""
        people = self._people()

        def person(name: str) -> str:
            return folded(people.get(folded(name), name))

        def offer(served: Served) -> Offer:
            if served.place is None:
                return Offer(served.id, "generated")
            is_his = player is None or person(served.player) == person(player)
            return Offer(served.id, "own_mistake" if is_his and served.puzzle.was_missed else "own_hand")

        return list(map(offer, puzzles))

    @property
    def current(self) -> Served | None:
        """It stays on the table even if its hand is changed meanwhile."""
        if self._current is None or self._current.id != self.puzzle_id:
            self._current = next((each for each in self.all() if each.id == self.puzzle_id), None)
        return self._current

    def serve(self, leaving: str | None = None) -> None:
        """`leaving` is the one on the table, so a press that arrives twice skips none."""
        visit = self._visit
        if leaving not in (None, self.puzzle_id):
            return
        with visit.notices.action():
            puzzles, drill = self.all(), self.drill
            last = drill.attempts[-1] if drill.attempts and leaving is None else None
            if last and last.solved is None and any(each.id == last.puzzle for each in puzzles):
                self.puzzle_id, visit.page = last.puzzle, "puzzle"
            elif chosen := next_puzzle(self.offers(puzzles, drill.player), drill, leaving):
                self.begin(chosen)

    def begin(self, puzzle_id: str) -> None:
        with self._visit.notices.action(), self._visit.own.files.transaction():
            drill = self.drill
            self._keep(drill.with_attempt(drill.next_attempt(puzzle_id)))
            self.puzzle_id, self._visit.page = puzzle_id, "puzzle"

    def attempt_at(self, puzzle_id: str) -> Attempt:
        """A link may lead to one that was never served."""
        return self.drill.attempt_at(puzzle_id) or Attempt(puzzle=puzzle_id, number=1)

    def hear(self, answer: Answered) -> None:
        served = self.current
        with self._visit.notices.reporting(), self._visit.own.files.transaction():
            attempt = self.attempt_at(answer.puzzle)
            if served and (served.id, attempt.number) == (answer.puzzle, answer.attempt):
                self._keep(self.drill.with_attempt(answered(attempt, served.puzzle, answer.given)))

    def open_hand(self, served: Served) -> None:
        """At the puzzle's first question."""
        with self._visit.notices.action():
            self._open.show(served.place or put_in_scratch(self._visit, [served.hand]), "review")
            self._open.seek(max(0, self._open.lines.step_of(served.puzzle.at, "") - 1))
            self._open.reviewed_seat = served.puzzle.seat

    @property
    def search(self) -> PuzzleSearch | None:
        """This browser's latest, which goes on over a reload."""
        search = self._visit.visitor.jobs.get("puzzles")
        return search if isinstance(search, PuzzleSearch) else None

    def search_library(self) -> None:
        with self._visit.notices.action():
            library = self._visit.library
            self._start(library, [row.key for row in library.contents().rows if not row.results_only], True)

    def search_open_hand(self) -> None:
        with self._visit.notices.action():
            if self.search and self.search.is_of_library:
                self.search.cancel()
            self._start(self._open.place.library, [self._open.place.hand], False)

    def _start(self, library: Library, hand_ids: Sequence[str], is_of_library: bool) -> None:
        if not (self.search and self.search.is_running):
            self._visit.visitor.jobs["puzzles"] = PuzzleSearch(library, hand_ids, is_of_library)

    def of_open_hand(self) -> list[Served] | None:
        """None until it has been searched as it now stands."""
        open = self._open
        searched = open.remember("search digest", lambda: search_digest(open.hand))
        # It may have been searched before it was saved.
        kept = [
            found_for(open.place.library.files, open.place.hand),
            *found_by_hand(self._visit.scratch.files).values(),
        ]
        found = next((each for each in kept if each and each.searched == searched), None)
        return None if found is None else [Served(open.hand, puzzle, open.place) for puzzle in found.puzzles]
