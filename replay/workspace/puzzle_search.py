"""Looks through hands for puzzles, in the background. Each hand's are stored as soon as they are found."""

import threading
from collections.abc import Sequence

from replay.analysis.annotating import play_digest
from replay.analysis.warming import engine_is_ready
from replay.library.content import digest
from replay.library.found_puzzles import Found, found_for, keep_found
from replay.library.library import Library
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.invented import has_invented_cards
from replay.referee.judge import judge


def search_digest(hand: Hand) -> str:
    """The reasons name the players, so a new name calls for a new search."""
    return digest(play_digest(hand), hand.players)


class PuzzleSearch:
    """A hand that has not changed since it was searched is passed over."""

    def __init__(self, library: Library, hand_ids: Sequence[str], is_of_library: bool) -> None:
        self.is_of_library = is_of_library
        self.total, self.done, self.found = len(hand_ids), 0, 0
        self.failure: OSError | None = None
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, args=(library, hand_ids), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive() and not self._is_cancelled

    def wait(self) -> None:
        self._thread.join()

    def cancel(self) -> None:
        self._is_cancelled = True

    def _run(self, library: Library, hand_ids: Sequence[str]) -> None:
        for hand_id in hand_ids:
            if self._is_cancelled:
                return
            try:
                self.found += len(_search(library, hand_id).puzzles)
            except RecordError:
                pass  # it was deleted meanwhile, or is damaged, which the Library page reports
            except OSError as error:
                self.failure = error
                return
            self.done += 1


def _search(library: Library, hand_id: str) -> Found:
    hand = library.hands.read(hand_id)
    found, earlier = Found(searched=search_digest(hand)), found_for(library.files, hand_id)
    if earlier and earlier.searched == found.searched:
        return earlier
    if not (hand.figures or has_invented_cards(hand)):
        engine_is_ready(None)
        from replay.analysis.puzzles import puzzles_in

        found = found.changed(puzzles=tuple(puzzles_in(judge(hand))))
    keep_found(library.files, hand_id, found)
    return found
