"""Building blocks for pages. Users' text goes through these, since Streamlit would read it as Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from replay.problems import Problem
from replay.report import html
from replay.screens.front_end import Box, BoxLooks, ButtonLooks, Label, front_end
from replay.wording.blocks import Block, Kind
from replay.wording.problems import problem_text
from replay.wording.words import Words


def blocks(found: Iterable[Block], words: Words) -> None:
    if found := list(found):
        front_end().html(html.blocks_html(found, words))


def text(content: str, kind: Kind = "plain") -> None:
    blocks([Block(kind, content)], Words("en"))


def problems(found: Iterable[Problem], words: Words, *, with_path: bool = True) -> None:
    """A form's user never saw the record's field names, so forms leave the path out."""
    blocks(
        (
            Block("error", problem_text(problem if with_path else replace(problem, path=None), words))
            for problem in found
        ),
        words,
    )


def divider() -> None:
    front_end().html("<hr>")


def styles(file: Path) -> None:
    """A stylesheet that only this page needs."""
    front_end().styles(file)


def box(**looks: Unpack[BoxLooks]) -> Box:
    return front_end().box(looks)


def columns(*widths: int) -> Sequence[Box]:
    """On a phone, each goes under the one before."""
    return front_end().columns(widths)


def row(name: str) -> Box:
    """Some text, with buttons after it."""
    return box(horizontal=True, vertical_alignment="center", gap="small", key=f"row_{name}")


def slot(name: str) -> Box:
    """For what comes and goes. Without it, whatever follows would move, and a fold that moves closes."""
    return box(key=f"slot_{name}")


def fold(title: str, expanded: bool = False) -> Box:
    return front_end().fold(title, expanded)


def opened_fold(title: str | Label, name: str) -> Box | None:
    """A fold whose content is slow to make. None while it is closed."""
    return front_end().opened_fold(title, f"fold_{name}")


def menu(label: str, **looks: Unpack[ButtonLooks]) -> Box:
    """A button that brings its content up over the page."""
    return front_end().menu(label, looks)


def label(content: str) -> str:
    """A user's text, for the label of a button or a fold."""
    return front_end().escaped(" ".join(content.split()))
