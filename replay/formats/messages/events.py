"""What a message tells, in the order told, and the tricks that this makes once everyone has a seat."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from replay.formats.messages.clauses import Clause
from replay.formats.messages.piles import Pile
from replay.formats.messages.tokens import Person
from replay.rules.seats import SEATS


@dataclass
class Marker:
    """The next play opens a trick. It has a `number`, or is so many `from_end`, or only follows the one before."""

    number: int | None = None
    from_end: int | None = None
    cards_left: int | None = None
    is_loose: bool = False  # 最后 may also bring in the last player of a trick


@dataclass
class Gap:
    """Tricks that are not told. Unless `is_certain`, it counts only if more tricks follow."""

    is_certain: bool


@dataclass
class Said:
    """Something said of `people`, or of a `crowd` such as "others"."""

    clause: Clause
    people: tuple[Person, ...] = ()
    crowd: str | None = None
    pile: Pile = field(default_factory=Pile)
    kinds: frozenset[str] = frozenset()

    @property
    def names_cards(self) -> bool:
        return any(card.rank for card in self.pile.cards)

    def says(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)


@dataclass
class ToldPlay(Said):
    """`in_list` is a play on a line of plays with no names, and `opens` the first on such a line."""

    voids: frozenset[str] = frozenset()
    in_list: bool = False
    opens: bool = False


@dataclass
class Holding(Said):
    """Cards in a hand."""


@dataclass
class Remark(Said):
    """Who won, dug, led or went out, or that a throw failed."""


@dataclass
class Total(Said):
    amount: int = 0
    after_trick: int | None = None  # where the teller dates it by a trick's number


Event: TypeAlias = Marker | Gap | ToldPlay | Holding | Remark | Total


@dataclass
class Story:
    """`mentions` are clauses that name cards or figures without telling a fact; `kinds` are of every word."""

    events: list[Event] = field(default_factory=list)
    kitty: list[Said] = field(default_factory=list)
    kitty_points: list[Total] = field(default_factory=list)
    multipliers: list[Clause] = field(default_factory=list)
    mentions: list[Said] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)


class Seated(NamedTuple):
    """`seat` is None for a play that names nobody."""

    seat: int | None
    told: ToldPlay


@dataclass
class ToldTrick:
    """`crowds` are plays such as 都跟小的. `since` has what was told between the trick before and this one."""

    marker: Marker = field(default_factory=Marker)
    since: list[Gap | Total] = field(default_factory=list)
    plays: list[Seated] = field(default_factory=list)
    crowds: list[ToldPlay] = field(default_factory=list)
    attempt: Pile | None = None
    is_sent_back: bool = False
    is_abrupt: bool = False  # it breaks into the trick before, with no word to say so
    holdings: list[Holding] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    @property
    def seats(self) -> list[int | None]:
        return [play.seat for play in self.plays]

    @property
    def is_full(self) -> bool:
        return len(self.plays) >= len(SEATS)


@dataclass
class Grouped:
    """`opening` has the hands and remarks from before the first trick, and `ending` what came after the last."""

    opening: ToldTrick = field(default_factory=ToldTrick)
    tricks: list[ToldTrick] = field(default_factory=list)
    ending: list[Gap | Total] = field(default_factory=list)
    echoes: list[ToldPlay] = field(default_factory=list)

    @property
    def remarks(self) -> list[Remark]:
        return [remark for trick in (self.opening, *self.tricks) for remark in trick.remarks]
