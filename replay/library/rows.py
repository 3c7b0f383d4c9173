"""A judged hand as flat rows, for searching and counting."""

from typing import Any, TypeAlias

from replay.record.parts import Translated
from replay.referee.judge import Judgement
from replay.rules.seats import SEATS

Row: TypeAlias = dict[str, Any]


def hand_row(judgement: Judgement) -> Row:
    hand, score, contract = judgement.hand, judgement.score, judgement.contract
    titles = (hand.title.zh, hand.title.en) if isinstance(hand.title, Translated) else (hand.title, hand.title)
    return {
        "id": hand.id,
        "title_zh": titles[0],
        "title_en": titles[1],
        "date": hand.date and hand.date.isoformat(),
        "game": hand.game,
        "tags": list(hand.tags),
        **{f"player_{seat}": hand.players[seat - 1] if hand.players else None for seat in SEATS},
        "status": judgement.status,
        "complete": judgement.complete,
        "banker": contract.banker,
        "defender_total": score.defender_total,
        "winner": score.winner,
        "violations": [[violation.code, violation.seat] for violation in judgement.violations],
    }
