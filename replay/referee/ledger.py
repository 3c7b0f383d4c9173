"""The score as lines that a person can add up."""

from collections.abc import Iterator, Sequence
from typing import Any

from replay.cards import POINTS
from replay.record.numbering import TrickName
from replay.referee.facts import LedgerLine, TrickResult
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick, Span
from replay.referee.memory.ledger import recalled_lines
from replay.referee.next_hand import level_lines
from replay.referee.settlement import bankers_head_start
from replay.rules.options import Rules, Side
from replay.rules.scoring import (
    LastTrick,
    Outcome,
    Score,
    Stake,
    conceded_stake,
    defenders_target,
    dig_wins,
    score,
    stake,
    uncapped_multiplier,
    why_no_dig,
)
from replay.rules.seats import side_of

# The figures of the score that each kind of conclusion states.
_CONCLUSIONS = {
    "contract": ("winner", "defender_total"),
    "placings": ("finish",),
    "payments": ("payments",),
    "levels": ("winner", "level_gain"),
    "result": ("winner", "payments"),
}


def ledger(judgement: Judgement) -> tuple[LedgerLine, ...]:
    """The hand as played, then any penalty and decision, and what they change."""
    lines = _as_played(judgement)
    if not lines or not (judgement.after_penalty or judgement.hand.decision):
        return lines
    final = judgement.final
    # Payments alone move neither the bank nor a level, so in a game of levels the winner on points stands.
    if judgement.newly_paid and judgement.rules.levels == "none" and not judgement.has_two_results:
        final = final._replace(winner=judgement.newly_paid)
    results = (judgement.score, judgement.result, final)
    changed = {kind for kind, figures in _CONCLUSIONS.items() if _differ(results, figures)}
    marked = (line._replace(overturned=line.kind in changed) for line in lines)
    anew = (line for line in _final_lines(judgement, final) if line.kind in changed)
    return (*marked, *_amending_lines(judgement), *anew)


def _differ(results: Sequence[Score], figures: Sequence[str]) -> bool:
    return any(len({getattr(result, name) for result in results}) > 1 for name in figures)


def _amending_lines(judgement: Judgement) -> Iterator[LedgerLine]:
    rules, decision = judgement.rules, judgement.hand.decision
    if judgement.after_penalty:
        facts = {"seat": judgement.violations[0].seat, "count": rules.penalty_points}
        total = judgement.after_penalty.defender_total
        code = "points_open" if rules.penalty == "points" and total is None else rules.penalty
        yield LedgerLine("penalty", f"penalty_{code}", facts | {"total": total})
    if decision:
        yield LedgerLine("decision", "decision_stands" if judgement.final == judgement.result else "decision", {})


def _final_lines(judgement: Judgement, final: Score) -> Iterator[LedgerLine]:
    if final.winner:
        yield LedgerLine("contract", ("bank_" if judgement.has_two_results else "won_") + final.winner, {})
    if final.payments:
        yield LedgerLine("payments", "payments_only", {"payments": final.payments})
    yield from level_lines(judgement, final)


def _as_played(judgement: Judgement) -> tuple[LedgerLine, ...]:
    if judgement.contract.void:
        return (LedgerLine("result", "redeal" if judgement.hand.accepted_ending else "void", {}),)
    lines = list(_play_lines(judgement))
    if judgement.outcome:
        lines += list(_closing_lines(judgement, judgement.outcome, lines))
    elif judgement.ranges.defender_points:
        lines.append(LedgerLine("total", "so_far_open", {"points": points_so_far(judgement)}))
    elif lines:
        lines.append(LedgerLine("total", "so_far", {}, sum(line.defenders or 0 for line in lines)))
    return tuple(lines)


def points_so_far(judgement: Judgement) -> int | Span | None:
    """The defenders' points in an unfinished hand, with the fines."""
    taken, fined = judgement.figure("defender_points"), sum(fine.points for fine in judgement.fines)
    if isinstance(taken, Span):
        return Span(taken.least + fined, taken.most + fined)
    return None if taken is None else taken + fined


def _to(side: Side, amount: int | None) -> tuple[int | None, int | None]:
    return (amount, None) if side == "defenders" else (None, amount)


def _play_lines(judgement: Judgement) -> Iterator[LedgerLine]:
    hand, rules, banker = judgement.hand, judgement.rules, judgement.contract.banker
    if banker is None:
        return
    if hand.position:
        kitty = judgement.kitty_points
        head_start = None if kitty is None else bankers_head_start(hand, rules.deck_points, kitty)
        yield LedgerLine("earlier", "earlier", {}, hand.position.defender_points, head_start)
    if hand.figures and judgement.outcome:
        yield LedgerLine("figures", "figures", {}, judgement.outcome.defender_points, judgement.outcome.banker_points)
    if hand.from_memory:
        yield from recalled_lines(judgement, [trick for trick in judgement.tricks if isinstance(trick, RecalledTrick)])
    fines = {fine.trick: fine for fine in judgement.fines}
    for trick in (trick for trick in judgement.tricks if isinstance(trick, TrickResult)):
        cards = [card for play in trick.plays for card in play if POINTS[card]]
        code = "missed" if not trick.plays else "points" if cards else "no_points"
        place = {"trick": trick.number, "when": TrickName("from_start", trick.number)}
        facts = place | {"seat": trick.winner, "cards": cards}
        yield LedgerLine("trick", code, facts, *_to(side_of(rules, banker, trick.winner), trick.points))
        if fine := fines.get(trick.number):
            yield LedgerLine("fine", "fine", place | {"seat": fine.seat}, fine.points)


def _closing_lines(judgement: Judgement, outcome: Outcome, above: list[LedgerLine]) -> Iterator[LedgerLine]:
    rules, result, ending = judgement.rules, judgement.score, judgement.hand.accepted_ending
    if ending and ending.kind == "claim":
        side = outcome.last.side
        taken = outcome.defender_points if side == "defenders" else outcome.banker_points
        rest = taken - sum(getattr(line, side) or 0 for line in above if line.kind != "fine")
        known = result.kitty_points is not None or (judgement.hand.position and side == "defenders")
        if judgement.hand.from_memory:
            known = len({(each.defender_points, each.banker_points) for each in judgement.outcomes}) == 1
            known = known and not any(
                isinstance(trick, RecalledTrick) and trick.points is None for trick in judgement.tricks
            )
        yield LedgerLine("claim", "claim", {"seat": ending.seat}, *_to(side, rest if known else None))
    if not outcome.conceded_by:
        yield _kitty_line(judgement, outcome.last)
    open_total = judgement.ranges.defender_total
    yield LedgerLine(
        "total",
        "total_open" if open_total else "total",
        {"total": open_total},
        result.defender_total,
        result.banker_total,
    )
    if ending and outcome.conceded_by:
        yield LedgerLine("contract", "conceded", {"seat": ending.seat, "side": result.winner})
    elif result.winner:
        yield _contract_line(judgement, outcome)
    if result.finish and result.finish_order:
        yield LedgerLine("placings", "placings", {"seats": result.finish_order, "finish": result.finish})
    if result.payments and (rules.stakes != "none" or outcome.agreed_stake):
        yield from _payments_line(judgement, outcome)
    yield from level_lines(judgement, result)


def _payments_line(judgement: Judgement, outcome: Outcome) -> Iterator[LedgerLine]:
    rules, result = judgement.rules, judgement.score
    if judgement.hand.from_memory and not outcome.conceded_by:
        scores = ((each, score(rules, each)) for each in judgement.outcomes)
        stakes = {_stake(rules, each, figures) for each, figures in scores}
    else:
        stakes = {_stake(rules, outcome, result)}
    if len(stakes) > 1:
        yield LedgerLine("payments", "payments_only", {"payments": result.payments})
    elif owed := stakes.pop():
        facts = {"stake": owed.reason, "count": owed.amount // owed.times, "times": owed.times, "bid": outcome.bid}
        code = "payments" if owed.times == 1 else "payments_multiplied"
        yield LedgerLine("payments", code, facts | {"payments": result.payments})


def _stake(rules: Rules, outcome: Outcome, result: Score) -> Stake | None:
    if result.winner is None:
        return None
    if outcome.conceded_by:
        return conceded_stake(rules, outcome.bid, result.winner, outcome.agreed_stake)
    return stake(rules, outcome, result.defender_total or 0, result.banker_total or 0, result.winner)


def _kitty_line(judgement: Judgement, last: LastTrick) -> LedgerLine:
    rules, result = judgement.rules, judgement.score
    facts: dict[str, Any] = {"side": last.side, "count": judgement.figure("kitty_points")}
    facts["multiplier"] = judgement.figure("kitty_multiplier")
    if judgement.last_side is None:
        return LedgerLine("kitty", "kitty_open", facts)
    why = why_no_dig(rules, last)
    if why and result.kitty_multiplier == 0:
        return LedgerLine("kitty", f"kitty_{why}", facts)
    dug = None
    if result.kitty_points is not None and result.kitty_multiplier is not None:
        dug = result.kitty_points * result.kitty_multiplier
    if sure_last_trick(judgement) is None:
        return LedgerLine("kitty", "kitty_dug_somehow", facts, *_to(last.side, dug))
    facts |= {"shape": shape_of(rules, last), "pairs": last.pairs, "size": last.bomb or last.size}
    is_capped = 0 < rules.kitty_multiplier_cap < uncapped_multiplier(rules, last)
    return LedgerLine("kitty", "kitty_dug_capped" if is_capped else "kitty_dug", facts, *_to(last.side, dug))


def sure_last_trick(judgement: Judgement) -> LastTrick | None:
    """The last trick's side and shape, unless the record leaves either open."""
    lasts = {outcome.last for outcome in judgement.outcomes}
    if judgement.rules.dig != "points_if_trump":
        lasts = {last._replace(all_trump=True) for last in lasts}
    return judgement.outcomes[0].last if len(lasts) == 1 else None


def shape_of(rules: Rules, last: LastTrick) -> str:
    """A code for what set the multiplier."""
    if last.bomb:
        return "bomb"
    unit = "single" if last.pairs == 0 else "pair" if last.pairs == 1 else "tractor"
    if last.size <= max(1, 2 * last.pairs):
        return unit
    counts_cards = rules.kitty_multiplier in ("two_per_card", "power_of_cards", "one_per_card")
    return "whole_throw" if rules.kitty_throw == "all_cards" and counts_cards else f"throw_{unit}"


def _contract_line(judgement: Judgement, outcome: Outcome) -> LedgerLine:
    rules, result = judgement.rules, judgement.score
    facts = {
        "total": judgement.figure("defender_total"),
        "banker_total": judgement.figure("banker_total"),
        "bid": outcome.bid,
        "line": rules.line,
        "target": defenders_target(rules, outcome.bid),
    }
    digs = {dig_wins(rules, each.last) for each in judgement.outcomes}
    if digs == {True}:
        return LedgerLine("contract", "dig_wins", facts)
    ranged = judgement.ranges.defender_total
    if True in digs or (ranged and rules.contract == "fixed_line" and ranged.holds(rules.line)):
        return LedgerLine("contract", "winner_throughout", {"side": result.winner})
    if rules.contract == "fixed_line" and result.defender_total == rules.line:
        return LedgerLine("contract", f"on_line_{result.winner}", facts)
    return LedgerLine("contract", f"{rules.contract}_{result.winner}", facts)
