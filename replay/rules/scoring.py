"""From the facts of a finished hand to its result: 抠底, the contract, placings, stakes and levels."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from replay.rules.levels import level_gain, smallest_gain
from replay.rules.options import Rules, Side
from replay.rules.seats import SEATS, bankers_side, other_side, partner, side_of

Finish: TypeAlias = Literal["double", "single", "tie"]
_FINISH_STAKE = {"double": 4, "single": 2, "tie": 0}


class LastTrick(NamedTuple):
    """Who took the last trick, and what of it counts for 抠底."""

    side: Side
    pairs: int = 0  # in the lead's largest unit
    size: int = 1  # cards in the lead
    bomb: int = 0  # cards in a winning bomb
    all_trump: bool = True


class Outcome(NamedTuple):
    """All that the score depends on. `fines` is their net effect on the defenders' total."""

    banker: int
    bid: int | None
    defender_points: int
    banker_points: int
    kitty_points: int
    last: LastTrick
    fines: int = 0
    finish_order: tuple[int, ...] = ()
    conceded_by: Side | None = None
    agreed_stake: int | None = None
    multiplier: int | None = None  # in place of the rules', to see what a slip would give


class Score(NamedTuple):
    """A hand's figures. One that is unknown, or that these rules lack, is None."""

    defender_points: int | None = None
    kitty_points: int | None = None
    kitty_multiplier: int | None = None
    defender_total: int | None = None
    banker_total: int | None = None
    winner: Side | None = None
    payments: tuple[int, ...] | None = None
    level_gain: int | None = None
    finish_order: tuple[int, ...] | None = None
    finish: Finish | None = None


class Stake(NamedTuple):
    """What each player on the larger side pays or receives, who wins it, and a code for why.

    `amount` includes `times`, by which the table multiplies a win for the banker.
    """

    amount: int
    side: Side
    reason: str
    times: int = 1


def score(rules: Rules, outcome: Outcome) -> Score:
    if outcome.conceded_by:
        return _conceded(rules, outcome, other_side(outcome.conceded_by))
    multiplier, defender_total, banker_total, winner = _totals(rules, outcome)
    finish = finish_of(outcome.finish_order) if rules.finish != "none" else None
    owed = stake(rules, outcome, defender_total, banker_total, winner)
    return Score(
        outcome.defender_points,
        outcome.kitty_points,
        multiplier,
        defender_total,
        banker_total,
        winner,
        payments(rules, outcome.banker, owed) if owed else None,
        level_gain(rules, winner, defender_total),
        outcome.finish_order if finish else None,
        finish,
    )


def winner_of(rules: Rules, outcome: Outcome) -> Side:
    return other_side(outcome.conceded_by) if outcome.conceded_by else _totals(rules, outcome)[-1]


def _totals(rules: Rules, outcome: Outcome) -> tuple[int, int, int, Side]:
    """The multiplier, the defenders' total, the banker's, and who wins by them."""
    multiplier = kitty_multiplier(rules, outcome.last) if outcome.multiplier is None else outcome.multiplier
    dug = outcome.kitty_points * multiplier
    defenders_dug = outcome.last.side == "defenders"
    defender_total = outcome.defender_points + outcome.fines + (dug if defenders_dug else 0)
    banker_total = outcome.banker_points + (0 if defenders_dug else dug)
    won = dig_wins(rules, outcome.last) or contract_beaten(rules, outcome.bid, defender_total, banker_total)
    return multiplier, defender_total, banker_total, "defenders" if won else "banker"


def _conceded(rules: Rules, outcome: Outcome, winner: Side) -> Score:
    owed = conceded_stake(rules, outcome.bid, winner, outcome.agreed_stake)
    return Score(
        outcome.defender_points,
        outcome.kitty_points,
        0,
        outcome.defender_points + outcome.fines,
        outcome.banker_points,
        winner,
        payments(rules, outcome.banker, owed) if owed else None,
        conceded_gain(rules, outcome.bid, winner),
    )


def conceded_stake(rules: Rules, bid: int | None, winner: Side, agreed: int | None = None) -> Stake | None:
    """The stake that the table set, or else that of a loss by the smallest margin."""
    if agreed is not None:
        return Stake(agreed, winner, "agreed")
    if rules.stakes == "by_bid":
        return _multiplied(rules, Stake(rules.bids.index(bid) + 1, winner, "smallest")) if bid in rules.bids else None
    smallest = {"finish": _FINISH_STAKE["single"], "none": 0}.get(rules.stakes, 1)
    return _multiplied(rules, Stake(smallest, winner, "smallest"))


def conceded_gain(rules: Rules, bid: int | None, winner: Side) -> int | None:
    return smallest_gain(rules, winner, least_winning_total(rules, bid))


def dig_wins(rules: Rules, last: LastTrick) -> bool:
    return rules.dig == "wins_hand" and last.side == "defenders"


def why_no_dig(rules: Rules, last: LastTrick) -> str | None:
    """A code for why nobody scores the kitty, or None if the last trick's side does."""
    if last.side == "banker" and (not rules.banker_digs or rules.dig == "wins_hand"):
        return "kept"
    if rules.dig == "wins_hand":
        return "wins_hand"
    return "not_trump" if rules.dig == "points_if_trump" and not last.all_trump else None


def kitty_multiplier(rules: Rules, last: LastTrick) -> int:
    multiplier = uncapped_multiplier(rules, last)
    return min(multiplier, rules.kitty_multiplier_cap or multiplier)


def uncapped_multiplier(rules: Rules, last: LastTrick) -> int:
    if why_no_dig(rules, last):
        return 0
    if last.bomb:
        return last.bomb
    cards = last.size if rules.kitty_throw == "all_cards" else max(1, 2 * last.pairs)
    doubled = 2 << last.pairs
    return {
        "doubling": doubled,
        "doubling_tractors": doubled if last.pairs > 1 else 2,
        "two_per_card": 2 * cards,
        "power_of_cards": 1 << cards,
        "one_per_card": cards,
        "always_1": 1,
        "always_2": 2,
    }[rules.kitty_multiplier]


def defenders_target(rules: Rules, bid: int | None) -> int | None:
    """The least total that wins for the defenders; None where the banker's total decides."""
    if rules.contract == "fixed_line":
        return rules.line + (rules.exactly_on_line == "banker")
    if bid is None or rules.contract == "banker_reaches_bid":
        return None
    return bid if rules.contract == "defenders_reach_bid" else rules.deck_points - bid + 1


def least_winning_total(rules: Rules, bid: int | None) -> int | None:
    """The least total that the defenders can have and win. Totals come in fives."""
    target = defenders_target(rules, bid)
    return None if target is None else -(-target // 5) * 5


def contract_beaten(rules: Rules, bid: int | None, defender_total: int, banker_total: int) -> bool:
    target = defenders_target(rules, bid)
    return banker_total < (bid or 0) if target is None else defender_total >= target


def finish_of(finish_order: Sequence[int]) -> Finish | None:
    """None while too few seats are placed to tell."""
    if len(finish_order) < 2:
        return None
    if finish_order[1] == partner(finish_order[0]):
        return "double"
    if len(finish_order) < 3:
        return None
    return "single" if finish_order[2] == partner(finish_order[0]) else "tie"


def stake(rules: Rules, outcome: Outcome, defender_total: int, banker_total: int, winner: Side) -> Stake | None:
    """None if the facts do not give it."""
    usual = _usual_stake(rules, outcome, defender_total, banker_total, winner)
    return usual and _multiplied(rules, usual)


def _multiplied(rules: Rules, usual: Stake) -> Stake:
    times = rules.banker_wins_times
    if times == 1 or usual.side != "banker" or not usual.amount:
        return usual
    return usual._replace(amount=usual.amount * times, times=times)


def _usual_stake(rules: Rules, outcome: Outcome, defender_total: int, banker_total: int, winner: Side) -> Stake | None:
    total, bid = max(0, defender_total), outcome.bid or 0
    if rules.stakes == "finish":
        finish = finish_of(outcome.finish_order)
        if finish is None:
            return None
        return Stake(_FINISH_STAKE[finish], side_of(rules, outcome.banker, outcome.finish_order[0]), finish)
    if rules.stakes == "by_bid":
        if bid not in rules.bids:
            return None
        factor, reason = (3, "bid_shutout") if total == 0 else (1, "bid")
        if dig_wins(rules, outcome.last):
            enough = contract_beaten(rules, bid, defender_total, banker_total)
            factor, reason = (3, "bid_dig_and_points") if enough else (2, "bid_dig")
        return Stake((rules.bids.index(bid) + 1) * factor, winner, reason)
    if rules.stakes == "tiers":
        if winner == "banker":
            tier = 3 if total == 0 else 2 if total <= 30 else 1
        else:
            tier = 3 if total >= bid + 70 else 2 if total >= bid + 40 else 1
        return Stake(tier, winner, f"{winner}_tier_{tier}")
    return Stake(int(rules.stakes == "flat"), winner, rules.stakes)


def payments(rules: Rules, banker: int, owed: Stake) -> tuple[int, ...]:
    side = bankers_side(rules, banker)
    each_defender = owed.amount if owed.side == "defenders" else -owed.amount
    each_of_side = -each_defender * (4 - len(side)) // len(side)
    return tuple([each_of_side if seat in side else each_defender for seat in SEATS])
