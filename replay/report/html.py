"""Blocks as HTML. Jinja escapes every value, so users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from replay.cards import BIG_JOKER
from replay.wording.blocks import Block, number_columns
from replay.wording.words import Words

WEB = Path(__file__).parent / "web"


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
        loader=FileSystemLoader(WEB), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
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


def render_file(template: Path, **values: Any) -> str:
    """For a template that is kept elsewhere."""
    return _environment().from_string(template.read_text(encoding="utf-8")).render(values)


def blocks_html(blocks: Iterable[Block], words: Words) -> str:
    return render("blocks.html", blocks=list(blocks), words=words)
