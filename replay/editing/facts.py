"""Edits to what a record says besides its cards: the game, the contract, the totals and the placings."""

from contextlib import suppress

from replay.cards import Cards, is_named, without
from replay.editing.slots import LAYOUTS, hands_of, layout_of
from replay.editing.tricks import with_gap_changed
from replay.editing.work import Work
from replay.problems import RecordError
from replay.record.hand import Bid, Deal, Hand, Start
from replay.record.parts import Forgotten
from replay.recorder.taps import SHAPES
from replay.referee.burials import held_at_start
from replay.rules.presets import rules_for
from replay.rules.seats import SEATS, SEATS_AFTER

# The answer that a fact is not known.
UNSAID = "-"
_OF_THE_HAND = ("banker", "trump", "bid", "level", "defenders_level", "table_points", "kitty_points")
_OF_A_GAP = ("winner", "points", "defender_points", "last_trick")


def with_fact(work: Work, name: str, text: str) -> Work:
    """Raises `ValueError` or `LookupError` for a name or a value that the editor never offers."""
    hand = work.hand
    value = None if text == UNSAID else int(text) if text.isdigit() and not name.endswith("level") else text
    if name in _OF_THE_HAND:
        return work.having(hand.changed(**{name: value}))
    if name in _OF_A_GAP:
        return with_gap_changed(work, **{name: value})
    if name == "forgotten":
        return with_gap_changed(work, forgotten=value or True)
    if name == "won_with":
        return with_gap_changed(work, won_with=SHAPES[text] if value else None)
    if name == "game":
        return work.having(with_game(hand, text))
    if name == "layout" and text in LAYOUTS:
        return work.having(with_layout(hand, text))
    if name == "size":
        return work.pointing(size=max(1, int(text)))
    if name == "first_leader" and hand.position:
        return work.having(hand.changed(position=hand.position.changed(leader=value)))
    if name == "earlier_points" and hand.position:
        return work.having(hand.changed(position=hand.position.changed(defender_points=value)))
    if name == "finished":
        return work.having(_as_ended(hand) if text == "yes" else hand.changed(finished=None))
    if name == "won_with_jack":
        return work.having(hand.changed(won_with_jack={"yes": True, "no": False, UNSAID: None}[text]))
    if name == "placed":
        return _with_placing(work, int(text))
    if name == "spoken":
        return _with_bid(work, value)
    raise ValueError(name)


def with_game(hand: Hand, game: str) -> Hand:
    """What has no meaning in the new game goes, and so do the old game's house rules."""
    if game == hand.game:
        return hand
    rules = rules_for(game)
    by_bids = rules.auction == "bids"
    return hand.changed(
        game=game,
        rules=None,
        bid=hand.bid if hand.bid in rules.bids else None,
        bids=hand.bids if by_bids else None,
        calls=None if by_bids else hand.calls,
        exchanges=None if by_bids or not hand.exchanges else hand.exchanges,
        level=hand.level if rules.has_level else None,
    )


def lost_with_game(hand: Hand, game: str) -> list[str]:
    """The fields that going back to the old game would not bring back. A missing bid is asked for again."""
    after = with_game(hand, game)
    fields = ("rules", "bids", "calls", "exchanges", "level")
    return [name for name in fields if getattr(hand, name) and not getattr(after, name)]


def loses_with_layout(hand: Hand, layout: str) -> bool:
    """Whether going back to the old layout would give another hand."""
    has_something = any(hands_of(hand)) or bool(hand.position and hand.position.defender_points)
    has_something = has_something or bool(hand.deal and hand.deal.kitty)
    return has_something and with_layout(with_layout(hand, layout), layout_of(hand)) != hand


def with_layout(hand: Hand, layout: str) -> Hand:
    """The seats' cards move to another field. Only remembered ones may be vague."""
    if layout == layout_of(hand):
        return hand
    hands = tuple(tuple(filter(is_named, cards)) for cards in hands_of(hand))
    bare = hand.changed(**{layout_of(hand): None})
    if layout == "deal":
        return bare.changed(deal=Deal(hands=hands))
    if layout == "position":
        return bare.changed(position=Start(hands=_after_burial(hand, hands), leader=hand.banker or SEATS[0]))
    return bare.changed(held=_after_burial(hand, hands)) if any(hands) else bare


def _after_burial(hand: Hand, hands: tuple[Cards, ...]) -> tuple[Cards, ...]:
    """A deal lists the banker's cards as they were before he buried any, and the other layouts as they were after."""
    held = list(hands)
    if hand.deal and hand.banker and hand.exchanges:
        with suppress(RecordError):
            least = held_at_start(hand, rules_for(hand.game, hand.rules), hand.banker).least
            held = [tuple(least[seat]) for seat in SEATS]
    elif hand.deal and hand.banker and hand.buried:
        held[hand.banker - 1] = tuple(without([*held[hand.banker - 1], *(hand.deal.kitty or ())], hand.buried))
    return tuple(held)


def _as_ended(hand: Hand) -> Hand:
    """If none of its tricks is told, they are all forgotten."""
    return hand.changed(finished=True, tricks=hand.tricks or [Forgotten(forgotten=True)])


def _with_placing(work: Work, seat: int) -> Work:
    """A seat that is placed already is taken off again, with those after it. Once all are out, the hand has ended."""
    order = work.hand.finish_order or ()
    order = order[: order.index(seat)] if seat in order else (*order, seat)
    placed = work.having(work.hand.changed(finish_order=order or None))
    has_ended = len(order) == len(SEATS) and (placed.may_have_ended or not placed.hand.tricks)
    return placed.having(_as_ended(placed.hand)) if has_ended else placed


def _with_bid(work: Work, bid: int | str | None) -> Work:
    """By the seat that is being edited. None takes the latest bid back."""
    bids = work.hand.bids or ()
    if bid is None:
        at = work.at._replace(seat=bids[-1].seat) if bids else work.at
        return work.having(work.hand.changed(bids=bids[:-1] or None)).pointing(at=at)
    bids = (*bids, Bid.model_validate({"seat": work.at.seat, "bid": bid}))
    passed = {spoken.seat for spoken in bids if spoken.bid == "pass"}
    following = next((seat for seat in SEATS_AFTER[work.at.seat] if seat not in passed), work.at.seat)
    return work.having(work.hand.changed(bids=bids)).pointing(at=work.at._replace(seat=following))
