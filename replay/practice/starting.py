"""Where a game begins: a fresh deal, or any step of a recorded hand."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from replay.cards import RANKS, all_named, is_named
from replay.practice.fitting import fitted_before
from replay.problems import RecordError, refusal
from replay.record.hand import Deal, Hand, Overrides
from replay.record.step import Step
from replay.referee.judge import judge
from replay.referee.positions import positions
from replay.referee.variations import is_open, stopped_before
from replay.rules.presets import rules_for
from replay.rules.seats import COMPASS, SEATS

_SAID_OF_THE_HAND = dict.fromkeys(("id", "title", "date", "tags"))


class Beginning(NamedTuple):
    """`fitted` is the hand with the cards that were dealt where the record has none."""

    start: Hand
    fitted: Hand | None = None


def fresh_deal(game: str, overrides: Overrides, rng: Random) -> Hand:
    """The first hand of a match."""
    rules = rules_for(game, overrides)
    deck, size = rng.sample(rules.deck, len(rules.deck)), rules.hand_size
    hands = tuple(tuple(deck[(seat - 1) * size : seat * size]) for seat in SEATS)
    level = next(rank for rank in RANKS if rank not in rules.removed_ranks) if rules.has_level else None
    deal = Deal(hands=hands, kitty=tuple(deck[len(SEATS) * size :]))
    hand = Hand(game=game, players=COMPASS, dealer=rng.choice(SEATS), deal=deal)
    return hand.changed(rules=overrides or None, level=level)


def before_the_play(line: Hand, at: Step, rng: Random) -> Beginning:
    """From just before this play. Raises `RecordError` if the hand cannot be played from there."""
    judgement = judge(line)
    if line.figures or judgement.contract.trump is None:
        raise refusal("nothing_to_play_out")
    if start := _open_start(line, at):
        return Beginning(start)
    if judgement.errors:
        raise RecordError(judgement.errors)
    # Chance may fail to name every vague card of a long record. Those after this play need not be named.
    for told in (line, _with_later_cards_held(line, at)):
        with suppress(RecordError):
            fitted, step = fitted_before(told, at, rng)
            if start := _open_start(fitted, step):
                # Plays in an ending that lacks only its kitty are good for the record as it stands.
                lacked_only_kitty = line.position and is_open(positions(line)[-1])
                return Beginning(start, None if lacked_only_kitty else fitted)
    raise refusal("no_deal_found")


def _with_later_cards_held(line: Hand, at: Step) -> Hand:
    """The play before this step. Each seat still holds the cards that it is known to play afterwards."""
    so_far = stopped_before(line, at)
    if so_far.deal or so_far.position:
        return so_far
    return so_far.changed(held=[list(filter(is_named, cards)) for cards in positions(line)[0].hands])


def _open_start(line: Hand, at: Step) -> Hand | None:
    """None unless every hand and the kitty are known there."""
    start = stopped_before(line, at).changed(**_SAID_OF_THE_HAND).in_full()
    if start is None:
        return None
    judgement, steps = judge(start), positions(start)
    knows_kitty = judgement.kitty is not None and all_named(judgement.kitty)
    if judgement.errors or not knows_kitty or not steps or not is_open(steps[-1]):
        return None
    return start.changed(buried=judgement.kitty) if start.buried is None else start


def before_the_burial(hand: Hand, at: Step) -> Hand | None:
    """From just after this step of the auction, or with the kitty just taken. None if the record does not allow it."""
    judgement = judge(hand)
    breaks_a_rule = any(not violation.trick for violation in judgement.violations)
    if hand.deal is None or breaks_a_rule or judgement.errors or at.trick:
        return None
    kind, _, turn = at.partition(".")
    spoken = hand.bids or hand.calls or ()
    dealer = hand.dealer or (spoken[0].seat if spoken else SEATS[0])
    dealt = Hand(game=hand.game, deal=hand.deal, dealer=dealer).changed(
        rules=hand.rules or None, players=hand.players, level=hand.level, defenders_level=hand.defenders_level
    )
    has_own_auction = bool(spoken) and hand.first_hand is not False
    if kind in ("start", "bid") and (has_own_auction or judgement.contract.banker is None):
        so_far = spoken[: int(turn or 0)] or None
        return dealt.changed(bids=so_far) if hand.bids else dealt.changed(calls=so_far)
    if kind not in ("start", "bid", "trump") or hand.exchanges:
        return None
    contract = judgement.contract
    auction = {"bids": hand.bids, "calls": hand.calls, "first_hand": hand.first_hand, "shown": hand.shown}
    lacks_a_bid = contract.bid is None and judgement.rules.needs_bid
    if contract.banker is None or lacks_a_bid:
        return None
    # A trump that the calls name is left to them, since an exchange may yet change it.
    trump = None if hand.calls and judgement.rules.auction == "level_call" else contract.trump
    return dealt.changed(**auction, banker=contract.banker, bid=contract.bid, trump=trump)
