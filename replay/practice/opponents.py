"""The engine's moves in a game, each from its own seat's view. Only full strength loads numba."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING

from replay.analysis import bidding
from replay.analysis.choices import Choice, choice_due
from replay.analysis.dealing import longest_suit, plain_burial
from replay.analysis.policy import plain_play
from replay.practice.course import Course
from replay.practice.game import Move, Strength
from replay.referee.judge import judge
from replay.rules.seats import bankers_side

if TYPE_CHECKING:
    from replay.analysis.opening import BankersTrials
    from replay.analysis.suggestion import Suggestion

# Fewer than a review takes, since three seats may have to think before the player's turn.
_DEALS_FOR_AN_OPENING = 120
LEAST_CHANCE_TO_BID = 0.55


def replies(course: Course, seat: int | None, strength: Strength, seed: int) -> Iterator[Move]:
    """Makes the other seats' moves, until it is this seat's turn or the hand is over."""
    while course.due and course.due.seat != seat:
        move = engine_move(course, strength, seed)
        course.make(move)
        yield move


def engine_move(course: Course, strength: Strength, seed: int) -> Move:
    """The same position and seed give the same move, so a play that is taken back and made again ends alike."""
    assert course.due is not None
    kind, seat = course.due
    if course.table:
        if strength == "full" and (found := suggestion_for(course, seed)):
            return Move(seat=seat, cards=found.cards)
        whims = Random(f"{seed} {len(course.table.tricks)} {seat}")
        return Move(seat=seat, cards=plain_play(course.table, course.kitty, whims))
    if kind == "bid":
        return _bid(course, seat, strength)
    if kind == "trump":
        return _trump(course, seat, strength)
    if kind == "bury":
        return _burial(course, seat, strength)
    return _call(course, seat)


def suggestion_for(course: Course, seed: int) -> "Suggestion | None":
    """None where the engine cannot judge, as after a lead that broke a rule at the real table."""
    from replay.analysis.engine import choose
    from replay.analysis.imagining import NoDealFits

    _, choice = choice_due(judge(course.hand)) or (None, None)
    with suppress(NoDealFits):
        return choose(choice.view, seed, None) if isinstance(choice, Choice) else None
    return None


def trials_for(course: Course, seat: int) -> "BankersTrials":
    """With this seat as banker."""
    from replay.analysis.opening import trials_as_banker

    contract = course.contract._replace(banker=seat, trump=course.contract.trump or longest_suit(course.hands[seat]))
    if course.due and course.due.kind == "bid":
        contract = contract._replace(bid=course.rules.bids[0])  # every bid is judged from the same trials
    calls = tuple((call.seat, call.cards) for call in course.hand.calls or ())
    return trials_as_banker(course.rules, contract, calls, _DEALS_FOR_AN_OPENING)


def _bid(course: Course, seat: int, strength: Strength) -> Move:
    """The weakest bid that will do."""
    cards, options = course.order.sorted(course.hands[seat]), course.options()
    if strength == "full" and options:
        chances = trials_for(course, seat).by_bid(cards)
        sound = [move for move in options if chances[move.bid or 0] >= LEAST_CHANCE_TO_BID]
        # Simulated bankers play poorly, so a good hand opens even so, or most deals would be passed out.
        if (
            not sound
            and course.contract.banker is None
            and bidding.is_worth_a_bid(course.rules, cards, course.rules.bids[0])
        ):
            return max(options, key=lambda move: chances[move.bid or 0])
        return _first(sound, seat)
    return _first([move for move in options if bidding.is_worth_a_bid(course.rules, cards, move.bid or 0)], seat)


def _call(course: Course, seat: int) -> Move:
    standing, level = course.standing_call, course.contract.level
    if standing and seat in bankers_side(course.rules, standing.seat):
        return Move(seat=seat)
    if standing and course.rules.kitty_exchange and course.hand.banker is None:
        return Move(seat=seat)  # the call is worth more after the burial, when it takes the kitty
    cards = course.hands[seat]
    wanted = [move for move in course.options() if bidding.is_worth_a_call(course.rules, level, cards, move.cards)]
    return _first(wanted, seat)


def _first(moves: Sequence[Move], seat: int) -> Move:
    return moves[0] if moves else Move(seat=seat)


def _trump(course: Course, seat: int, strength: Strength) -> Move:
    cards, options = course.order.sorted(course.hands[seat]), {move.trump or "": move for move in course.options()}
    ranked = list(trials_for(course, seat).trump_values(cards)) if strength == "full" else [longest_suit(cards)]
    return next(options[trump] for trump in (*ranked, *options) if trump in options)


def _burial(course: Course, seat: int, strength: Strength) -> Move:
    cards = course.order.sorted(course.hands[seat])
    if strength == "full" and not course.hand.exchanges:
        return Move(seat=seat, cards=next(iter(trials_for(course, seat).by_burial(cards))))
    return Move(seat=seat, cards=plain_burial(course.order, cards))
