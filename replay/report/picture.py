"""What picture.js needs to draw blocks as a long picture (长图)."""

from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from replay.cards import BIG_JOKER
from replay.wording.blocks import Block, Kind, number_columns
from replay.wording.words import Words


class PictureTable(TypedDict):
    """The first row is the headings, and `bold` marks one more. `numbers` says which columns hold numbers."""

    rows: list[list[str]]
    bold: int | None
    numbers: list[bool]


class PictureBlock(TypedDict):
    kind: Kind
    text: str
    cards: NotRequired[list[str]]
    table: NotRequired[PictureTable]


class PictureLabels(TypedDict):
    make: str
    save: str


class Picture(TypedDict):
    blocks: list[PictureBlock]
    labels: PictureLabels
    big_joker: str


def picture_of(blocks: Iterable[Block], words: Words) -> Picture:
    drawn = [_drawn(block, words) for block in blocks]
    labels = PictureLabels(make=words("picture.make"), save=words("picture.save"))
    return {"blocks": drawn, "labels": labels, "big_joker": words.card(BIG_JOKER)}


def _drawn(block: Block, words: Words) -> PictureBlock:
    drawn = PictureBlock(kind=block.kind, text=block.text)
    if block.cards:
        drawn["cards"] = [words.card(card) for card in block.cards]
    if block.rows:
        rows = [["" if cell is None else str(cell) for cell in row] for row in block.rows]
        drawn["table"] = {"rows": rows, "bold": block.bold, "numbers": number_columns(block)}
    return drawn
