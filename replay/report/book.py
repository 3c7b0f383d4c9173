"""Several hands in one HTML file that needs no network: a lesson set, or a whole match."""

import base64
import gzip
import json
from collections.abc import Iterator, Sequence

from typing_extensions import TypedDict

from replay.cards import ALL_CARDS
from replay.library.content import content_of, digest
from replay.locales import section
from replay.practice.chapters import Handout, Material, ShownChapter, shown_chapter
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


class BookChapter(TypedDict):
    """A hand that is only totals has a `summary`. `gives_away` has the places of the puzzles from the same hand."""

    words: str
    title: str
    summary: str
    puzzle: PuzzleView | None
    replay: TableView | None
    first_question: int
    questions: int
    gives_away: list[int]


class Book(TypedDict):
    """A browser keeps the answers under its `id`, which for a lesson set is that of the edition."""

    id: str
    labels: dict[str, str]
    chapters: list[BookChapter]
    all_cards: list[str]
    longest_name: int


def lesson_file(handout: Handout, words: Words) -> str:
    return _page(handout.edition.id, handout.title, handout.chapters, [], words)


def exported_match(match: Match, words: Words) -> str:
    """Every hand's replay, and then the score sheet."""
    rows = score_sheet(match)
    chapters = [shown_chapter(Material(with_levels_stated(row.judgement)), words) for row in rows]
    sheet = list(match_blocks(rows, words))
    return _page(digest(content_of(match)), sheet_title(match, words), chapters, sheet, words)


def _page(id: str, title: str, chapters: Sequence[ShownChapter], sheet: Sequence[Block], words: Words) -> str:
    book = Book(
        id=id,
        labels=section("book", words.language) | {"copied": words("copy.done"), "not_copied": words("copy.refused")},
        chapters=list(_book_chapters(chapters, words)),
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


def _book_chapters(chapters: Sequence[ShownChapter], words: Words) -> Iterator[BookChapter]:
    puzzles = {place: each.material.source for place, each in enumerate(chapters) if each.material.puzzle}
    asked = 0
    for chapter in chapters:
        hand, questions = chapter.material.hand, len(list(chapter.asked()))
        named = words.about(hand.players)
        yield BookChapter(
            words=chapter.material.words,
            title="" if chapter.puzzle else verdict.title(hand, named),
            summary=chat_text(judge(hand), named) if hand.figures else "",
            puzzle=chapter.puzzle,
            replay=chapter.replay,
            first_question=asked,
            questions=questions,
            gives_away=[place for place, source in puzzles.items() if source == chapter.material.source],
        )
        asked += questions
