"""The small types that records are built from."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Discriminator, Field, StrictBool, StrictInt, StringConstraints, Tag

from replay.cards import ALL_CARDS

MOST_CARDS = 54
MOST_TRICKS = 60
LONGEST_NAME = 200
LONGEST_TEXT = 5000

if TYPE_CHECKING:
    CardName: TypeAlias = str
else:
    CardName = Literal[ALL_CARDS]

CardList: TypeAlias = Annotated[tuple[CardName, ...], Field(max_length=MOST_CARDS)]
SomeCards: TypeAlias = Annotated[tuple[CardName, ...], Field(min_length=1, max_length=MOST_CARDS)]
FourHands: TypeAlias = Annotated[tuple[CardList, ...], Field(min_length=4, max_length=4)]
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
    cards: SomeCards
    attempt: SomeCards | None = None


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


Trick: TypeAlias = Annotated[
    Annotated[tuple[Play, ...], Field(min_length=1, max_length=MOST_TRICKS), Tag("<plays>")]
    | Annotated[MissedTrick, Tag("<missed>")],
    Discriminator(
        lambda value: "<plays>" if type(value) is list or not isinstance(value, dict | MissedTrick) else "<missed>"
    ),
]
