"""Which puzzle to serve next, from how the earlier ones went."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from replay.record.parts import CardList, Name, Part
from replay.record.puzzle import Puzzle

# So many other puzzles come between a miss and its return.
WAIT_AFTER_A_MISS = 3


class Attempt(Part):
    """`given` has the cards for each turn so far. `solved` is None until the last of them.

    A puzzle `is_owed` from a miss until it is solved on its return. A retry with the answer fresh does not settle it.
    """

    puzzle: str
    number: int
    given: tuple[CardList, ...] = ()
    solved: bool | None = None
    is_owed: bool = False
    is_retry: bool = False


class Drill(Part):
    """The latest attempt at each puzzle, oldest first. `player` is whose own mistakes come first."""

    format: Literal[2] = 2
    player: Name | None = None
    attempts: tuple[Attempt, ...] = ()

    def attempt_at(self, puzzle_id: str) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.puzzle == puzzle_id), None)

    def next_attempt(self, puzzle_id: str) -> Attempt:
        earlier = self.attempt_at(puzzle_id)
        if earlier is None:
            return Attempt(puzzle=puzzle_id, number=1)
        is_retry = earlier is self.attempts[-1] and (earlier.solved is not None or earlier.is_retry)
        return Attempt(puzzle=puzzle_id, number=earlier.number + 1, is_owed=earlier.is_owed, is_retry=is_retry)

    def with_attempt(self, attempt: Attempt) -> "Drill":
        return self.changed(attempts=(*(each for each in self.attempts if each.puzzle != attempt.puzzle), attempt))


class Offer(NamedTuple):
    """`kind` ranks the puzzles that have not been tried."""

    id: str
    kind: Literal["own_mistake", "own_hand", "generated"]


def answered(attempt: Attempt, puzzle: Puzzle, given: Sequence[tuple[str, ...]]) -> Attempt:
    """An answer that was given stands, whatever another tab sends later."""
    cards = (*attempt.given, *given[len(attempt.given) : len(puzzle.turns)])
    if len(cards) < len(puzzle.turns):
        return attempt.changed(given=cards)
    is_right = [sorted(own) in map(sorted, turn.answers) for own, turn in zip(cards, puzzle.turns, strict=False)]
    is_owed = not all(is_right) or (attempt.is_owed and attempt.is_retry)
    return attempt.changed(given=cards, solved=all(is_right), is_owed=is_owed)


def next_puzzle(offers: Sequence[Offer], drill: Drill, leaving: str | None) -> str | None:
    """Misses that have waited take turns with the new ones. After those comes whatever was tried longest ago."""
    ids = {offer.id for offer in offers} - {leaving}
    tried = [attempt for attempt in drill.attempts if attempt.puzzle in ids]
    recent = {attempt.puzzle for attempt in drill.attempts[-WAIT_AFTER_A_MISS:]}
    due = [attempt.puzzle for attempt in tried if attempt.is_owed and attempt.puzzle not in recent]
    seen = {attempt.puzzle for attempt in tried} | {leaving}
    ranked = sorted(offers, key=lambda offer: ("own_mistake", "own_hand", "generated").index(offer.kind))
    new = [offer.id for offer in ranked if offer.id not in seen]
    last = drill.attempts[-1] if drill.attempts else None
    first = [*new, *due] if last and last.number > 1 and not last.is_retry else [*due, *new]
    return next(iter([*first, *(attempt.puzzle for attempt in tried), *(offer.id for offer in offers)]), None)
