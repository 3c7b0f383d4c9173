"""Blocks as HTML. Jinja escapes every value, so users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from replay.cards import BIG_JOKER
from replay.locales import section
from replay.wording.blocks import Block, number_columns
from replay.wording.words import Words

_WEB = Path(__file__).parent / "web"


@cache
def web_source(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _red_suits(text: object) -> Markup:
    marked = re.sub(
        r"[♥♦](?:10|[2-9JQKA])?", r"<span class='red'>\g<0></span>", str(escape("" if text is None else text))
    )
    return Markup(marked)


def _spare_columns(row: Sequence[object], numbers: list[bool]) -> int:
    """The empty cells at the end of a row that a text before them may spread into."""
    last = max((index for index, cell in enumerate(row) if cell is not None), default=0)
    return 0 if numbers[last] else len(row) - 1 - last


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_WEB), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["red_suits"] = _red_suits
    environment.globals.update(
        number_columns=number_columns,
        spare_columns=_spare_columns,
        is_red=lambda card: card[0] in "HD" or card == BIG_JOKER,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def blocks_html(blocks: Iterable[Block], words: Words) -> str:
    return render("blocks.html", blocks=list(blocks), words=words)


def picture_data(blocks: Iterable[Block], words: Words) -> dict[str, Any]:
    """What picture.js needs to draw a long picture."""
    drawn = [
        {"kind": block.kind, "text": block.text}
        | ({"cards": [words.card(card) for card in block.cards]} if block.cards else {})
        | ({"rows": block.rows, "bold": block.bold, "numbers": number_columns(block)} if block.rows else {})
        for block in blocks
    ]
    return {"blocks": drawn, "labels": section("picture", words.language), "big_joker": words.card(BIG_JOKER)}
