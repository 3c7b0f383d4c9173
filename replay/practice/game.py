"""A game against the engine, as it is stored: where it began, and every move since."""

import datetime
from typing import Literal, TypeAlias, get_args

from replay.record.hand import Hand
from replay.record.parts import CardList, Part, Seat

Strength: TypeAlias = Literal["plain", "full"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)


class Move(Part):
    """A bid, a trump, or cards that are called, buried or played. With none of these it is a pass."""

    seat: Seat
    bid: int | None = None
    trump: Literal["S", "H", "C", "D", "NT"] | None = None
    cards: CardList = ()


class Origin(Part):
    """The hand as it was when the game began, since a later correction must not move cards in mid-play.

    `path` is the line that the game leaves. `fitted` has the cards that were dealt where the record has none.
    """

    hand_id: str
    hand: Hand
    path: tuple[int, ...] = ()
    fitted: Hand | None = None


class Game(Part):
    """`version` rises with every change, so that a press names the table that it was made on."""

    format: Literal[2] = 2
    id: str
    begun: datetime.datetime
    seat: Seat
    strength: Strength
    seed: int
    start: Hand
    origin: Origin | None = None
    moves: tuple[Move, ...] = ()
    version: int = 0
    hints: int = 0
    take_backs: int = 0
    is_over: bool = False

    @property
    def last_own_move(self) -> int | None:
        """Its index in `moves`."""
        own = [index for index, move in enumerate(self.moves) if move.seat == self.seat]
        return own[-1] if own else None
