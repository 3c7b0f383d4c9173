"""Violations on the frames: in full where they happen, and for each seat where it can first know of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from replay.cards import Card, Cards, without
from replay.referee.facts import Violation
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.rules.units import pairs_in
from replay.viewer.messages import Fault, Frame, SeenFault
from replay.wording.verdict import violation_text
from replay.wording.words import Words

# All four see these happen.
_IN_THE_OPEN = ("call_not_better", "illegal_lead", "wrong_card_count")
# These turn on what three other seats held.
_SEEN_BY_NOBODY = ("throw_wrongly_refused", "throw_wrong_remainder")


def add_fault(violation: Violation, frames: Sequence[Frame], order: Order, words: Words) -> None:
    """`frames` begin with the one that shows the violation."""
    fault = Fault(
        text=violation_text(violation, words),
        seat=violation.seat,
        cards=" ".join(violation.cards),
        proof=(violation.proof_seat, " ".join(violation.proof)),
    )
    frames[0].setdefault("faults", []).append(fault)
    for frame, seen in _as_seen(violation, frames, order, words):
        frame.setdefault("seen_faults", []).append(seen)


def _as_seen(
    violation: Violation, frames: Sequence[Frame], order: Order, words: Words
) -> Iterator[tuple[Frame, SeenFault]]:
    if violation.code in _SEEN_BY_NOBODY:
        return
    # A legal play would name cards in a hand.
    bare = replace(violation, legal=())
    text, holder = violation_text(bare, words), violation.proof_seat
    if violation.facts.get("why") == "not_held":
        yield frames[0], SeenFault(text=text, seats=[violation.seat])
    elif holder is None or violation.code in _IN_THE_OPEN:
        yield frames[0], SeenFault(text=text, seats=list(SEATS))
    else:
        yield frames[0], SeenFault(text=text, seats=[holder])
        for frame, played in _played_from_here(holder, frames):
            if proof := _proof_among(played, violation, order):
                text = violation_text(replace(bare, proof=proof), words)
                when = frames[0].get("when") or words("word.trick", trick=violation.trick)
                told = words("step.comes_out", place=when if violation.trick else words("word.before_play"), text=text)
                yield frame, SeenFault(text=told, seats=[seat for seat in SEATS if seat != holder])
                return


def _played_from_here(seat: int, frames: Sequence[Frame]) -> Iterator[tuple[Frame, list[Card]]]:
    """Each frame in which the seat plays, with all that it has put on the table so far."""
    played: list[Card] = []
    for frame in frames:
        if frame["at"].seat == seat:
            cards = dict(frame["plays"])[seat].split()
            yield frame, [*played, *cards]
            if not frame["at"].is_attempt:
                played += cards


def _proof_among(played: Sequence[Card], violation: Violation, order: Order) -> Cards:
    """As much of the proof as these cards show, if that is enough to convict."""
    if violation.code == "must_follow_suit":
        played = without(played, violation.cards)  # its proof is the cards that were kept back
    unseen = without(violation.proof, played)
    shown = tuple(without(violation.proof, unseen))
    if violation.code == "must_follow_suit":
        return shown
    if violation.code == "bomb_not_allowed" and without(shown, violation.cards):
        return shown
    if violation.code == "must_follow_pair":
        return tuple(card for pair in pairs_in(order, shown) for card in pair.cards)
    return () if unseen else shown
