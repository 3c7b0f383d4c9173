"""An annotated replay as one HTML file that needs no network."""

from typing import Any

from replay import viewer
from replay.record.hand import Hand
from replay.referee.judge import judge
from replay.report.html import picture_data, render, web_source
from replay.report.lesson import Lesson
from replay.viewer.view import table_view
from replay.wording.blocks import Block
from replay.wording.sheet import title_blocks
from replay.wording.words import Words

CHAT_FRIENDLY_BYTES = 300_000


def lesson_blocks(hand: Hand, view: dict[str, Any], words: Words) -> list[Block]:
    return [*title_blocks(judge(hand), words), *Lesson(hand, view, words).blocks()]


def exported_replay(hand: Hand, words: Words) -> str:
    words = words.about(hand.players)
    view = table_view(judge(hand), words)
    blocks = lesson_blocks(hand, view, words)
    return render(
        "export.html",
        words=words,
        title=blocks[0].text,
        blocks=blocks,
        packed=_packed({"view": view, "picture": picture_data(blocks, words)}),
        styles=web_source("page.css") + web_source("blocks.css") + viewer.web_source(*viewer.TABLE_STYLES),
        script=viewer.web_source(*viewer.TABLE_SCRIPTS) + web_source("picture.js") + web_source("export.js"),
    )


def _packed(data: Any) -> dict[str, Any]:
    """Frames repeat most of their strings, so each is stored once and named by its number. export.js undoes this."""
    numbers: dict[str, int] = {}

    def pack(value: Any) -> Any:
        if isinstance(value, str):
            return format(numbers.setdefault(value, len(numbers)), "x")
        if isinstance(value, dict):
            return {name: pack(item) for name, item in value.items()}
        return [pack(item) for item in value] if isinstance(value, list | tuple) else value

    return {"data": pack(data), "strings": list(numbers)}
