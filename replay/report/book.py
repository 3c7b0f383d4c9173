"""Several hands in one HTML file that needs no network: a lesson set, or a whole match."""

import base64
import gzip
import json
from collections.abc import Iterator, Sequence
from itertools import count

from typing_extensions import TypedDict

from replay.cards import ALL_CARDS
from replay.library.content import content_of, digest
from replay.locales import section
from replay.practice.chapters import Handout, Material, ShownChapter, plays_before, shown_chapter
from replay.record.lessons import LONGEST_PUPIL_NAME
from replay.record.match import Match
from replay.referee.judge import judge
from replay.referee.match import score_sheet, with_levels_stated
from replay.report.html import WEB, render
from replay.viewer import SEAT_TABLE_STYLES
from replay.viewer.bundling import bundled_script, bundled_styles
from replay.viewer.messages import PuzzleView, TableView
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.match import match_blocks
from replay.wording.sheet import chat_text
from replay.wording.words import Words
from replay.workspace.shelf import sheet_title


class BookQuestion(TypedDict):
    """A browser keeps its answer under `id`. A question with a lower `place` comes earlier in the same hand."""

    id: str
    place: int


class BookChapter(TypedDict):
    """A hand that is only totals has a `summary`. Chapters from one hand have the same `hand`."""

    words: str
    title: str
    summary: str
    puzzle: PuzzleView | None
    replay: TableView | None
    hand: int
    questions: list[BookQuestion]


class Book(TypedDict):
    """Every file from one set has the same `id`, so a pupil's answers carry over. A match has no `edition`."""

    id: str
    edition: str
    labels: dict[str, str]
    chapters: list[BookChapter]
    all_cards: list[str]
    longest_name: int


def lesson_file(handout: Handout, words: Words) -> str:
    ids = (question.id for question in handout.edition.questions)
    chapters = list(_book_chapters(handout.chapters, ids, words))
    return _page(digest(handout.set_id), handout.edition.id, handout.title, chapters, [], words)


def exported_match(match: Match, words: Words) -> str:
    """Every hand's replay, and then the score sheet. Its title waits there too if it could give an answer away."""
    rows, title = score_sheet(match), sheet_title(match, words)
    materials = (Material(with_levels_stated(row.judgement), source=str(place)) for place, row in enumerate(rows))
    chapters = list(_book_chapters([shown_chapter(each, words) for each in materials], map(str, count()), words))
    sheet = list(match_blocks(rows, words))
    if any(chapter["questions"] for chapter in chapters):
        title, sheet = words("export.plain_title"), [Block("heading", title), *sheet]
    return _page(digest(content_of(match)), "", title, chapters, sheet, words)


def _page(id: str, edition: str, title: str, chapters: list[BookChapter], sheet: Sequence[Block], words: Words) -> str:
    book = Book(
        id=id,
        edition=edition,
        labels=section("book", words.language) | {"copied": words("copy.done"), "not_copied": words("copy.refused")},
        chapters=chapters,
        all_cards=list(ALL_CARDS),
        longest_name=LONGEST_PUPIL_NAME,
    )
    # Frames repeat one another, so this is a small fraction of the JSON. No preview can show an answer in it either.
    packed = gzip.compress(json.dumps(book, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0)
    return render(
        "book.html",
        words=words,
        title=title,
        sheet=sheet,
        packed=base64.b64encode(packed).decode(),
        styles=bundled_styles(WEB / "page.css", WEB / "blocks.css", *SEAT_TABLE_STYLES, WEB / "book.css"),
        script=bundled_script(WEB / "book.js"),
    )


def _book_chapters(chapters: Sequence[ShownChapter], ids: Iterator[str], words: Words) -> Iterator[BookChapter]:
    sources = [chapter.material.source for chapter in chapters]
    for chapter in chapters:
        hand, named = chapter.material.hand, words.about(chapter.material.hand.players)
        yield BookChapter(
            words=chapter.material.words,
            title="" if chapter.puzzle else verdict.title(hand, named),
            summary=chat_text(judge(hand), named) if hand.figures else "",
            puzzle=chapter.puzzle,
            replay=chapter.replay,
            hand=sources.index(chapter.material.source),
            questions=[BookQuestion(id=next(ids), place=plays_before(frame)) for frame, _ in chapter.asked()],
        )
