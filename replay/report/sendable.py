"""Every text, picture and file that Share offers."""

from collections.abc import Callable
from typing import NamedTuple

from replay.formats.files import dumps
from replay.formats.tabular import csv_bytes
from replay.referee.match import score_sheet
from replay.report.book import exported_match
from replay.report.export import exported_replay
from replay.report.lesson import lesson_blocks
from replay.report.sheet import verdict_sheet
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.match import match_blocks
from replay.wording.sheet import chat_text, verdict_blocks
from replay.workspace.sharing import Shared
from replay.workspace.shelf import sheet_title


def verdict_for_chat(shared: Shared) -> list[Block]:
    return [Block("plain", chat_text(shared.judgement, shared.words))]


def match_for_chat(shared: Shared) -> list[Block]:
    """No chat draws a table."""
    return [block for block in shared.page(match_page) if block.kind != "table"]


def hand_for_chat(shared: Shared) -> list[Block]:
    return [Block("plain", dumps(shared.hand, format="text", language=shared.words.language))]


def record_for_chat(shared: Shared) -> list[Block]:
    return [Block("plain", _record_text(shared))]


def verdict_page(shared: Shared) -> list[Block]:
    return verdict_blocks(shared.judgement, shared.words)


def lesson_page(shared: Shared) -> list[Block]:
    return lesson_blocks(shared.hand, shared.words)


def match_page(shared: Shared) -> list[Block]:
    match, words = shared.match, shared.words
    assert match is not None
    return [Block("title", sheet_title(match, words)), *match_blocks(score_sheet(match), words)]


def _record_text(shared: Shared) -> str:
    return dumps(shared.record, format="text", language=shared.words.language)


def _match_replay(shared: Shared) -> str:
    assert shared.match is not None
    return exported_match(shared.match, shared.words)


def _ledger(shared: Shared) -> bytes:
    return csv_bytes(verdict.ledger_headings(shared.words), verdict.ledger_rows(shared.judgement, shared.words))


class File(NamedTuple):
    """Its name is the same for every hand, so it can give nobody away."""

    name: str
    mime: str
    contents: Callable[[Shared], str | bytes]


# By the key of its button's label, under [share] in the locales.
FILES = {
    "replay": File("replay.html", "text/html", lambda shared: exported_replay(shared.hand, shared.words)),
    "match_replay": File("match-replay.html", "text/html", _match_replay),
    "verdict": File("verdict.html", "text/html", lambda shared: verdict_sheet([shared.hand], shared.words)),
    "match": File("match.html", "text/html", lambda shared: verdict_sheet(shared.record, shared.words)),
    "ledger": File("ledger.csv", "text/csv", _ledger),
    "json": File("hand.json", "application/json", lambda shared: dumps(shared.record)),
    "txt": File("hand.txt", "text/plain", _record_text),
}
