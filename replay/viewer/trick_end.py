"""What the frame that ends a trick, or stands for a gap, says about it."""

from typing import Any

from replay.record.numbering import trick_index, trick_name
from replay.record.parts import Forgotten
from replay.referee.facts import TrickResult
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick
from replay.wording import verdict
from replay.wording.words import Words


def trick_end(judgement: Judgement, trick: TrickResult | RecalledTrick, words: Words) -> dict[str, Any]:
    """`why` is shown on the felt. `taken` and, in a hand from memory, `chip` are for the list of tricks."""
    told = judgement.hand.tricks[trick_index(judgement.hand, trick.number)]
    if isinstance(trick, RecalledTrick) and isinstance(told, Forgotten):
        return _gap(trick, told, words)
    why = verdict.reason_text(judgement.order, trick, words)
    facts: dict[str, Any] = {"seat": trick.winner, "points": trick.points, "why": why}
    found: dict[str, Any] = {"why": why, "taken": trick.points}
    if isinstance(trick, RecalledTrick):
        facts |= {"points": trick.point_range, "either_seats": trick.possible_winners}
        name = trick_name(judgement.hand, trick.number)
        found["chip"] = str(name.place) if name.counted == "from_start" else "·"
        if trick.points is None:
            found["taken"] = str(trick.point_range)
    key = "step.winner_open" if trick.winner is None else "step.takes" if found["taken"] else "step.wins"
    return found | {"text": words(key, **facts)}


def _gap(trick: RecalledTrick, told: Forgotten, words: Words) -> dict[str, Any]:
    texts = [
        words("step.gap_counted" if told.count else "step.gap", count=told.count),
        words("step.gap_side", side=told.last_trick) if told.last_trick else None,
        words("step.gap_total", points=trick.running_total),
    ]
    return {
        "at": f"{trick.number}.0",
        "gap": True,
        "best": None,
        "why": words("reason.forgotten"),
        "taken": 0,
        "chip": "…",
        "text": words.sentences(*texts),
    }
