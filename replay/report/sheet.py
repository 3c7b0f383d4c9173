"""The verdict sheet: one printable page."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.record.hand import Hand
from replay.record.match import Match, MatchHands
from replay.referee.judge import Judgement, judge
from replay.referee.match import SheetRow, score_sheet
from replay.report.html import WEB, render
from replay.report.picture import picture_of
from replay.viewer.bundling import bundled_script, bundled_styles
from replay.wording.blocks import Block
from replay.wording.match import match_blocks
from replay.wording.rules import RuleRow, fixed_rulings, rows_in_force
from replay.wording.sheet import verdict_blocks
from replay.wording.words import Words


class _Page(NamedTuple):
    blocks: list[Block]
    words: Words
    rules: Sequence[RuleRow] = ()
    rulings: Sequence[str] = ()


def verdict_sheet(hands: Sequence[Hand], words: Words) -> str:
    """A page for each hand, after the score sheet if they are a match."""
    if isinstance(hands, MatchHands):
        rows = score_sheet(hands.match)
        pages = [_match_page(hands.match, rows, words), *(_hand_page(row.judgement, words) for row in rows)]
    else:
        pages = [_hand_page(judge(hand), words) for hand in hands]
    return render(
        "sheet.html",
        words=words,
        title=pages[0].blocks[0].text,
        pages=pages,
        styles=bundled_styles(WEB / "blocks.css", WEB / "page.css", WEB / "picture.css"),
        script=bundled_script(WEB / "picture.js"),
        picture=picture_of(pages[0].blocks, words),
    )


def _match_page(match: Match, rows: Sequence[SheetRow], words: Words) -> _Page:
    title = words.prose(match.title) or words("match.untitled")
    return _Page([Block("title", title), *match_blocks(rows, words)], words)


def _hand_page(judgement: Judgement, words: Words) -> _Page:
    hand, rules = judgement.hand, judgement.rules
    named = words.about(hand.players)
    return _Page(
        verdict_blocks(judgement, named), named, rows_in_force(hand.game, rules, words), fixed_rulings(rules, words)
    )
