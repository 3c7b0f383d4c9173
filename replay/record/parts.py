"""The small types that records are built from."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Discriminator, Field, StrictBool, StrictInt, StringConstraints, Tag

from replay.cards import ALL_CARDS, VAGUE_CARDS, all_named
from replay.rules.options import Side

MOST_CARDS = 54
MOST_TRICKS = 60
LONGEST_NAME = 200
LONGEST_TEXT = 5000

if TYPE_CHECKING:
    CardName: TypeAlias = str
    ToldCard: TypeAlias = str
else:
    CardName = Literal[ALL_CARDS]
    ToldCard = Literal[ALL_CARDS + VAGUE_CARDS]

CardList: TypeAlias = Annotated[tuple[CardName, ...], Field(max_length=MOST_CARDS)]
SomeCards: TypeAlias = Annotated[tuple[CardName, ...], Field(min_length=1, max_length=MOST_CARDS)]
ToldCards: TypeAlias = Annotated[tuple[ToldCard, ...], Field(max_length=MOST_CARDS)]
PlayedCards: TypeAlias = Annotated[tuple[ToldCard, ...], Field(min_length=1, max_length=MOST_CARDS)]
FourHands: TypeAlias = Annotated[tuple[CardList, ...], Field(min_length=4, max_length=4)]
ToldHands: TypeAlias = Annotated[tuple[ToldCards, ...], Field(min_length=4, max_length=4)]
Seat: TypeAlias = Annotated[StrictInt, Field(ge=1, le=4)]
Placings: TypeAlias = Annotated[tuple[Seat, ...], Field(min_length=1, max_length=4)]
Points: TypeAlias = Annotated[StrictInt, Field(ge=0, le=1000, multiple_of=5)]
Name: TypeAlias = Annotated[str, StringConstraints(max_length=LONGEST_NAME)]
Text: TypeAlias = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
Players: TypeAlias = Annotated[tuple[Name, ...], Field(min_length=4, max_length=4)]


def _only_own_extras(schema: dict[str, Any]) -> None:
    schema.pop("propertyNames", None)
    schema.update(patternProperties={"^x_": {}}, additionalProperties=False)


class Part(BaseModel):
    """Frozen, and closed to unknown fields except the user's own, which start with ``x_``."""

    model_config = ConfigDict(frozen=True, extra="allow", json_schema_extra=_only_own_extras, defer_build=True)
    __pydantic_extra__: dict[Annotated[str, StringConstraints(pattern="^x_")], Any]

    def as_data(self) -> dict[str, Any]:
        """The fields that were given, as JSON values."""
        return self.model_dump(mode="json", exclude_unset=True)

    def changed(self, **changes: Any) -> Self:
        """A validated copy. None removes a field."""
        kept = {name: value for name, value in self if name in self.model_fields_set and name not in changes}
        return self.model_validate(kept | {name: value for name, value in changes.items() if value is not None})


class Translated(Part):
    """The same text in both languages."""

    zh: Text
    en: Text


Prose: TypeAlias = Annotated[
    Annotated[Text, Tag("<text>")] | Annotated[Translated, Tag("<translated>")],
    Discriminator(lambda value: "<translated>" if isinstance(value, dict | Translated) else "<text>"),
]


class Play(Part):
    """`cards` stayed on the table; `attempt` is a throw that was sent back."""

    seat: Seat
    cards: PlayedCards
    attempt: PlayedCards | None = None
    won: Annotated[StrictBool, Field(description="The record says that this play took the trick.")] = False
    kept: Annotated[ToldCards, Field(description="Cards that the seat is known to have held after this play.")] = ()


def any_from_memory(plays: Iterable[Play]) -> bool:
    """Whether a play has a vague card, `won` or `kept`."""
    cards: list[str] = []
    for play in plays:
        cards += play.cards
        # Every record is asked this, and few plays have more than a seat and cards.
        if len(play.__pydantic_fields_set__) > 2:
            if play.won or play.kept:
                return True
            cards += play.attempt or ()
    return not all_named(cards)


class Shape(Part):
    """What won the last trick, where its cards were not recorded. With no fields, a single trump."""

    pairs: Annotated[StrictInt, Field(ge=0, le=12, description="Pairs in the lead's largest unit.")] = 0
    cards: Annotated[StrictInt, Field(ge=1, le=25, description="Cards in the lead, if it was a throw.")] | None = None
    bomb: Annotated[StrictInt, Field(ge=4, le=8, description="Cards in a winning bomb.")] | None = None
    trump: StrictBool = True


class MissedTrick(Part):
    """A trick known only by its result."""

    winner: Seat
    points: Points
    won_with: Shape | None = None


class Forgotten(Part):
    """A stretch of tricks of which no card is known. `forgotten` is their number, or true if that is unknown too."""

    forgotten: Annotated[
        Annotated[StrictInt, Field(ge=1, le=MOST_TRICKS), Tag("<count>")] | Annotated[Literal[True], Tag("<some>")],
        Discriminator(lambda value: "<some>" if value is True else "<count>"),
    ]
    defender_points: Annotated[Points | None, Field(description="The defenders' running total when it ends.")] = None
    last_trick: Annotated[Side | None, Field(description="The side that took the last of these tricks.")] = None
    won_with: Shape | None = None

    @property
    def count(self) -> int | None:
        return None if self.forgotten is True else self.forgotten


def _kind_of_trick(value: Any) -> str:
    if type(value) is list or not isinstance(value, dict | MissedTrick | Forgotten):
        return "<plays>"
    is_forgotten = "forgotten" in value if isinstance(value, dict) else isinstance(value, Forgotten)
    return "<forgotten>" if is_forgotten else "<missed>"


Trick: TypeAlias = Annotated[
    Annotated[tuple[Play, ...], Field(min_length=1, max_length=MOST_TRICKS), Tag("<plays>")]
    | Annotated[MissedTrick, Tag("<missed>")]
    | Annotated[Forgotten, Tag("<forgotten>")],
    Discriminator(_kind_of_trick),
]


def trick_span(trick: Trick) -> int:
    """How many trick numbers it takes. A forgotten stretch of unknown length takes one."""
    return (trick.count or 1) if isinstance(trick, Forgotten) else 1
