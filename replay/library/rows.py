"""A judged hand as flat rows, for searching, counting and tidy tables."""

from typing import Any, TypeAlias

from replay.record.parts import Translated
from replay.referee.judge import Judgement
from replay.rules.scoring import dig_wins
from replay.rules.seats import SEATS, side_of

Row: TypeAlias = dict[str, Any]


def hand_row(judgement: Judgement) -> Row:
    """The winner, payments and levels are the final ones, after any penalty or decision."""
    hand, contract, outcome, score = judgement.hand, judgement.contract, judgement.outcome, judgement.final
    titles = (hand.title.zh, hand.title.en) if isinstance(hand.title, Translated) else (hand.title, hand.title)
    dug = outcome and outcome.last.side == "defenders" and not outcome.conceded_by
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
        "dug": bool(outcome and dug and (score.kitty_multiplier or dig_wins(judgement.rules, outcome.last))),
        "first_out": score.finish_order[0] if score.finish_order else None,
        **{f"payment_{seat}": score.payments[seat - 1] if score.payments else None for seat in SEATS},
        "violations": [[violation.code, violation.seat] for violation in judgement.violations],
    }


def trick_rows(judgement: Judgement) -> list[Row]:
    banker = judgement.contract.banker or SEATS[0]
    return [
        {
            "trick": trick.number,
            "leader": trick.seats[0] if trick.seats else None,
            "lead": trick.lead.kind if trick.lead else None,
            "winner": trick.winner,
            "side": side_of(judgement.rules, banker, trick.winner),
            "points": trick.points,
            **{f"cards_{seat}": " ".join(cards) for seat, cards in zip(trick.seats, trick.plays, strict=True)},
        }
        for trick in judgement.tricks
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
