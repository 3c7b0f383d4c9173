"""The verdict sheet: one printable page."""

from collections.abc import Sequence

from replay.record.hand import Hand
from replay.record.match import MatchHands
from replay.referee.judge import judge
from replay.referee.match import score_sheet
from replay.report.html import picture_data, render, web_source
from replay.wording.blocks import Block
from replay.wording.match import match_blocks
from replay.wording.rules import fixed_rulings, rule_rows
from replay.wording.sheet import verdict_blocks
from replay.wording.words import Words


def verdict_sheet(hands: Sequence[Hand], words: Words) -> str:
    """A page for each hand, after the score sheet if they are a match."""
    pages = []
    if isinstance(hands, MatchHands):
        title = words.prose(hands.match.title) or words("match.untitled")
        pages.append(
            {
                "blocks": [Block("title", title), *match_blocks(score_sheet(hands.match), words)],
                "words": words,
                "rules": None,
            }
        )
    for hand in hands:
        judgement, hand_words = judge(hand), words.about(hand.players)
        rules = rule_rows(hand.game, judgement.rules, words), fixed_rulings(judgement.rules, words)
        pages.append({"blocks": verdict_blocks(judgement, hand_words), "words": hand_words, "rules": rules})
    first: list[Block] = pages[0]["blocks"]  # type: ignore[assignment]
    return render(
        "sheet.html",
        words=words,
        title=first[0].text,
        pages=pages,
        styles=web_source("blocks.css") + web_source("page.css"),
        script=web_source("picture.js"),
        picture=picture_data(first, words),
    )
