"""The record of one hand."""

import datetime
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Discriminator, Field, StrictBool, Tag, model_validator
from pydantic_core import PydanticCustomError

from replay.cards import Cards, all_named, without
from replay.record.dispute import Claim, Decision, Ending, Figures, Incident
from replay.record.parts import (
    MOST_TRICKS,
    CardList,
    CardName,
    Forgotten,
    FourHands,
    Name,
    Part,
    Placings,
    Players,
    Points,
    Prose,
    Seat,
    SomeCards,
    ToldCards,
    ToldHands,
    Trick,
    any_from_memory,
)
from replay.record.study import MOST_VARIATIONS, Notes, Quizzes, Variation, check_size
from replay.rules.format_1 import fit_format_1
from replay.rules.options import Amount, Rank
from replay.rules.presets import GAMES, option_schemas

FORMAT = 2  # the newest that can be read
MOST_BIDS = 200
MOST_CLAIMS = 100
MOST_EXCHANGES = 20
_FORMAT_2_FIELDS = frozenset(("defenders_level", "exchanges", "won_with_jack"))


def _describe_options(schema: dict[str, Any]) -> None:
    schema.update(properties=option_schemas(), patternProperties={"^x_": {}}, additionalProperties=False)


Game: TypeAlias = Annotated[str, Field(json_schema_extra={"enum": list(GAMES)})]
Overrides: TypeAlias = Annotated[dict[str, Any], Field(json_schema_extra=_describe_options)]


class Deal(Part):
    """The four hands before the banker takes the kitty. Without `kitty`, it is the rest of the deck."""

    hands: FourHands
    kitty: CardList | None = None

    def kitty_in(self, deck: Cards) -> Cards:
        return tuple(without(deck, sum(self.hands, ()))) if self.kitty is None else self.kitty


class Start(Part):
    """The start of some later trick."""

    hands: FourHands
    leader: Seat
    defender_points: Points = 0


class Bid(Part):
    seat: Seat
    bid: Annotated[
        Annotated[Amount, Tag("<amount>")] | Annotated[Literal["pass"], Tag("<pass>")],
        Discriminator(lambda value: "<pass>" if isinstance(value, str) else "<amount>"),
    ]


class Call(Part):
    seat: Seat
    cards: SomeCards


class Exchange(Call):
    """炒地皮: a seat shows a call, takes the buried cards, and buries others."""

    buried: ToldCards | None = None


class Hand(Part):
    """One hand as it was recorded, legal or not."""

    format: Annotated[Literal[1, 2], Field(description="A file is saved at the lowest that fits.")] = 1
    id: Name | None = None
    title: Prose | None = None
    date: datetime.date | None = None
    tags: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    game: Game
    rules: Overrides = Field(default_factory=dict)
    players: Players | None = None
    dealer: Seat | None = None
    first_hand: StrictBool | None = None
    level: Rank | None = None
    defenders_level: Annotated[Rank | None, Field(description="Where the other side stood before this hand.")] = None
    deal: Deal | None = None
    position: Start | None = None
    held: Annotated[
        ToldHands | None, Field(description="Cards that each seat is known to have had when play began.")
    ] = None
    bids: Annotated[tuple[Bid, ...], Field(max_length=MOST_BIDS)] | None = None
    calls: Annotated[tuple[Call, ...], Field(max_length=MOST_BIDS)] | None = None
    banker: Seat | None = None
    bid: Amount | None = None
    trump: Literal["S", "H", "C", "D", "NT"] | None = None
    shown: CardName | None = None
    buried: ToldCards | None = None
    exchanges: Annotated[tuple[Exchange, ...], Field(max_length=MOST_EXCHANGES)] = ()
    kitty_points: Annotated[Points | None, Field(description="The kitty's points, where its cards are unknown.")] = None
    tricks: Annotated[tuple[Trick, ...], Field(max_length=MOST_TRICKS)] = ()
    table_points: Annotated[
        Points | None, Field(description="The defenders' points from all tricks, as the table counted them.")
    ] = None
    finished: Annotated[
        StrictBool, Field(description="The last trick listed ended the hand, though some were missed.")
    ] = False
    finish_order: Annotated[Placings | None, Field(description="Seats that went out, where no cards show it.")] = None
    won_with_jack: Annotated[
        StrictBool | None, Field(description="Whether the last trick's winning play held a J, where no cards show it.")
    ] = None

    ending: Ending | None = None
    figures: Figures | None = None
    claims: Annotated[tuple[Claim, ...], Field(max_length=MOST_CLAIMS)] = ()
    incidents: Annotated[tuple[Incident, ...], Field(max_length=MOST_CLAIMS)] = ()
    decision: Decision | None = None
    notes: Notes = ()
    quizzes: Quizzes = ()
    variations: Annotated[tuple[Variation, ...], Field(max_length=MOST_VARIATIONS)] = ()

    @property
    def accepted_ending(self) -> Ending | None:
        return self.ending if self.ending and self.ending.accepted else None

    @property
    def every_burial(self) -> list[Cards | None]:
        """The banker's, and then that of each exchange."""
        return [self.buried, *(exchange.buried for exchange in self.exchanges)]

    @property
    def last_buried(self) -> Cards | None:
        """The kitty during the play. `buried` is the banker's, which another seat may have taken."""
        return self.exchanges[-1].buried if self.exchanges else self.buried

    def with_last_buried(self, cards: Cards | None) -> Self:
        if not self.exchanges:
            return self.changed(buried=cards)
        return self.changed(exchanges=(*self.exchanges[:-1], self.exchanges[-1].changed(buried=cards)))

    @cached_property
    def from_memory(self) -> bool:
        """Whether the hand states any partial fact, such as a vague card or a forgotten trick."""
        if self.held is not None or self.kitty_points is not None or self.table_points is not None:
            return True
        tricks = self.tricks
        told = [trick for trick in tricks if type(trick) is tuple]
        if (len(told) < len(tricks) and Forgotten in map(type, tricks)) or any_from_memory(chain.from_iterable(told)):
            return True
        return not all(map(all_named, filter(None, self.every_burial)))

    def _fits_format_1(self) -> bool:
        if self.from_memory or not _FORMAT_2_FIELDS.isdisjoint(self.model_fields_set):
            return False
        return (not self.rules or fit_format_1(self.rules)) and all(claim.fits_format_1 for claim in self.claims)

    def in_full(self) -> "Hand | None":
        """The same play with nothing from memory, if every card is written whatever else is remembered."""
        if not self.from_memory:
            return self
        plays = [play for trick in self.tricks if isinstance(trick, tuple) for play in trick]
        only_remembered = self.held is not None or any(play.kept for play in plays)
        if only_remembered and not (self.deal or self.position):
            return None
        bare = {"won": False, "kept": ()}
        tricks = [
            tuple(play.model_copy(update=bare) for play in trick) if isinstance(trick, tuple) else trick
            for trick in self.tricks
        ]
        hand = self.changed(tricks=tricks, held=None, kitty_points=None, table_points=None)
        return None if hand.from_memory else hand

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        # The content sets the format, so two records of one hand are equal whichever they named.
        self.__dict__["format"] = 1 if self._fits_format_1() else 2
        if self.variations:
            check_size(self.variations)
        if self.deal and self.position:
            raise PydanticCustomError("record_deal_and_position", "give a deal or a position, not both")
        if self.held and not all(map(all_named, self.held)) and (self.position or not self.trump):
            raise PydanticCustomError("record_vague_holding", "a vague card in a hand needs a trump and no position")
        if self.figures and (self.from_memory or self.tricks or self.position or self.ending or self.finished):
            raise PydanticCustomError("record_figures_and_play", "give figures or the play, not both")
        return self
