"""The score as lines that a person can add up."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from replay.cards import POINTS
from replay.referee.judge import Judgement
from replay.referee.settlement import bankers_head_start
from replay.rules.options import Rules, Side
from replay.rules.scoring import (
    LastTrick,
    Outcome,
    Score,
    conceded_stake,
    defenders_target,
    dig_wins,
    stake,
    why_no_dig,
)
from replay.rules.seats import side_of


class Line(NamedTuple):
    """One line. The two columns of the lines above `total` add up to it; those below draw conclusions."""

    kind: str
    code: str
    facts: Mapping[str, Any]
    defenders: int | None = None
    banker: int | None = None


def ledger(judgement: Judgement) -> tuple[Line, ...]:
    if judgement.contract.void:
        return (Line("result", "redeal" if judgement.hand.accepted_ending else "void", {}),)
    lines = list(_play_lines(judgement))
    if judgement.outcome:
        lines += list(_closing_lines(judgement, judgement.outcome, lines))
    elif lines:
        lines.append(Line("total", "so_far", {}, sum(line.defenders or 0 for line in lines)))
    return tuple(lines)


def _to(side: Side, amount: int | None) -> tuple[int | None, int | None]:
    return (amount, None) if side == "defenders" else (None, amount)


def _play_lines(judgement: Judgement) -> Iterator[Line]:
    hand, rules, banker = judgement.hand, judgement.rules, judgement.contract.banker
    if banker is None:
        return
    if hand.position:
        kitty = judgement.score.kitty_points if judgement.kitty is None else sum(POINTS[c] for c in judgement.kitty)
        head_start = None if kitty is None else bankers_head_start(hand, rules.deck_points, kitty)
        yield Line("earlier", "earlier", {}, hand.position.defender_points, head_start)
    if hand.figures and judgement.outcome:
        yield Line("figures", "figures", {}, judgement.outcome.defender_points, judgement.outcome.banker_points)
    fines = {fine.trick: fine for fine in judgement.fines}
    for trick in judgement.tricks:
        cards = [card for play in trick.plays for card in play if POINTS[card]]
        code = "missed" if not trick.plays else "points" if cards else "no_points"
        facts = {"trick": trick.number, "seat": trick.winner, "cards": cards}
        yield Line("trick", code, facts, *_to(side_of(rules, banker, trick.winner), trick.points))
        if fine := fines.get(trick.number):
            yield Line("fine", "fine", {"trick": fine.trick, "seat": fine.seat}, fine.points)


def _closing_lines(judgement: Judgement, outcome: Outcome, above: list[Line]) -> Iterator[Line]:
    rules, result, ending = judgement.rules, judgement.score, judgement.hand.accepted_ending
    if ending and ending.kind == "claim":
        side = outcome.last.side
        taken = outcome.defender_points if side == "defenders" else outcome.banker_points
        rest = taken - sum(getattr(line, side) or 0 for line in above if line.kind != "fine")
        known = result.kitty_points is not None or (judgement.hand.position and side == "defenders")
        yield Line("claim", "claim", {"seat": ending.seat}, *_to(side, rest if known else None))
    if not outcome.conceded_by:
        yield _kitty_line(judgement, outcome.last)
    yield Line("total", "total", {}, result.defender_total, result.banker_total)
    if ending and outcome.conceded_by:
        yield Line("contract", "conceded", {"seat": ending.seat, "side": result.winner})
    elif result.winner:
        yield _contract_line(rules, outcome, result)
    if result.finish:
        yield Line("placings", "placings", {"seats": result.finish_order, "finish": result.finish})
    if result.payments and result.winner and (rules.stakes != "none" or outcome.agreed_stake):
        if outcome.conceded_by:
            owed = conceded_stake(rules, outcome.bid, result.winner, outcome.agreed_stake)
        else:
            owed = stake(rules, outcome, result.defender_total or 0, result.banker_total or 0, result.winner)
        if owed:
            facts = {"stake": owed.reason, "count": owed.amount, "payments": result.payments, "bid": outcome.bid}
            yield Line("payments", "payments", facts)
    if result.level_gain is not None and result.winner:
        code = "levels" if result.level_gain else "no_levels"
        yield Line("levels", code, {"side": result.winner, "count": result.level_gain})


def _kitty_line(judgement: Judgement, last: LastTrick) -> Line:
    result = judgement.score
    facts: dict[str, Any] = {"side": last.side, "count": result.kitty_points, "multiplier": result.kitty_multiplier}
    if why := why_no_dig(judgement.rules, last):
        return Line("kitty", f"kitty_{why}", facts)
    shape = shape_of(judgement.rules, last)
    dug = None if result.kitty_points is None else result.kitty_points * (result.kitty_multiplier or 0)
    facts |= {"shape": shape, "pairs": last.pairs, "size": last.bomb or last.size}
    return Line("kitty", "kitty_dug", facts, *_to(last.side, dug))


def shape_of(rules: Rules, last: LastTrick) -> str:
    """A code for what set the multiplier."""
    if last.bomb:
        return "bomb"
    unit = "single" if last.pairs == 0 else "pair" if last.pairs == 1 else "tractor"
    if last.size <= max(1, 2 * last.pairs):
        return unit
    counts_cards = rules.kitty_multiplier in ("two_per_card", "power_of_cards", "one_per_card")
    return "whole_throw" if rules.kitty_throw == "all_cards" and counts_cards else f"throw_{unit}"


def _contract_line(rules: Rules, outcome: Outcome, result: Score) -> Line:
    facts = {
        "total": result.defender_total,
        "banker_total": result.banker_total,
        "bid": outcome.bid,
        "line": rules.line,
        "target": defenders_target(rules, outcome.bid),
    }
    if dig_wins(rules, outcome.last):
        return Line("contract", "dig_wins", facts)
    if rules.contract == "fixed_line" and result.defender_total == rules.line:
        return Line("contract", f"on_line_{result.winner}", facts)
    return Line("contract", f"{rules.contract}_{result.winner}", facts)
