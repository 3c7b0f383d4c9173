"""A judged hand as flat rows, for searching, counting and tidy tables."""

from typing import Any, TypeAlias

from replay.record.parts import Forgotten, Translated
from replay.referee.judge import Judgement
from replay.rules.scoring import dig_wins, kitty_multiplier
from replay.rules.seats import SEATS, side_of

Row: TypeAlias = dict[str, Any]


def hand_row(judgement: Judgement) -> Row:
    """The winner, payments and levels are the final ones, after any penalty or decision."""
    hand, contract, score = judgement.hand, judgement.contract, judgement.final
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
        "results_only": hand.figures is not None,
        "decided": hand.decision is not None,
        "partners": judgement.rules.teams == "partners",
        "banker": contract.banker,
        "bid": contract.bid,
        "trump": contract.trump,
        "level": contract.level if judgement.rules.has_level else None,
        **{name: value for name, value in score._asdict().items() if name not in ("payments", "finish_order")},
        "dug": _dug(judgement),
        "first_out": score.finish_order[0] if score.finish_order else None,
        **{f"payment_{seat}": score.payments[seat - 1] if score.payments else None for seat in SEATS},
        "violations": [[violation.code, violation.seat] for violation in judgement.violations],
    }


def _dug(judgement: Judgement) -> bool | None:
    """None where a hand from memory leaves it open."""
    rules = judgement.rules
    digs = {
        last.side == "defenders" and bool(kitty_multiplier(rules, last) or dig_wins(rules, last))
        for last in (outcome.last for outcome in judgement.outcomes if not outcome.conceded_by)
    }
    return None if len(digs) > 1 else True in digs


def trick_rows(judgement: Judgement) -> list[Row]:
    banker = judgement.contract.banker or SEATS[0]
    return [
        {
            "trick": trick.number,
            "leader": trick.seats[0] if trick.seats else None,
            "lead": trick.lead.kind if trick.lead else None,
            "winner": trick.winner,
            "side": trick.winner and side_of(judgement.rules, banker, trick.winner),
            "points": trick.points,
            **{f"cards_{seat}": " ".join(cards) for seat, cards in zip(trick.seats, trick.plays, strict=True)},
        }
        for trick, told in zip(judgement.tricks, judgement.hand.tricks, strict=False)
        if not isinstance(told, Forgotten)
    ]


def violation_rows(judgement: Judgement) -> list[Row]:
    players = judgement.hand.players
    return [
        {
            "trick": violation.trick,
            "seat": violation.seat,
            "player": players[violation.seat - 1] if players else None,
            "code": violation.code,
            "source": violation.source,
            **{name: " ".join(getattr(violation, name)) for name in ("cards", "proof", "legal")},
        }
        for violation in judgement.violations
    ]
