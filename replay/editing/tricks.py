"""Edits to a whole trick: adding one, forgetting one, who led and who won."""

from replay.cards import ANY_CARD
from replay.editing.placing import closed_off
from replay.editing.slots import Slot, place_of, plays_in, with_plays
from replay.editing.work import Work
from replay.problems import refusal
from replay.record import corrections, omissions
from replay.record.numbering import trick_numbers
from replay.record.parts import Forgotten, MissedTrick, Play, Trick
from replay.rules.seats import SEATS, SEATS_AFTER


def new_trick(work: Work, kind: str, index: int) -> Trick:
    """`kind` is `plays`, `missed` or `forgotten`."""
    if kind == "forgotten":
        return Forgotten(forgotten=True)
    leader = work.due_to_lead(index) or SEATS[0]
    if kind == "missed":
        return MissedTrick(winner=leader, points=0)
    if kind == "plays":
        return tuple(Play(seat=seat, cards=(ANY_CARD,)) for seat in work.round_of(index, leader))
    raise ValueError(kind)


def inserted(work: Work, kind: str) -> Work:
    """Before the trick that is being edited."""
    index = work.at.entry
    hand = closed_off(work, index - 1) if index == len(work.hand.tricks) else work.hand
    hand = omissions.with_trick_added(hand, trick_numbers(hand)[index], new_trick(work, kind, index))
    return _entered(work.having(hand), index)


def turned_into(work: Work, kind: str) -> Work:
    """The trick keeps what is known of its winner and points, and the later tricks keep their numbers."""
    hand, index = work.hand, work.at.entry
    if index == len(hand.tricks):
        return inserted(work, kind)
    number, old, trick = trick_numbers(hand)[index], hand.tricks[index], new_trick(work, kind, index)
    result = next((found for found in work.judgement.tricks if found.number == number), None)
    if isinstance(trick, Forgotten):
        trick = trick.changed(forgotten=1)
    elif isinstance(trick, MissedTrick) and result:
        trick = trick.changed(winner=result.winner or trick.winner, points=result.points or 0)
    if isinstance(old, Forgotten) and old.count != 1:
        # One trick of a longer stretch has come back to mind.
        hand = omissions.with_trick_replaced(hand, number, old.changed(forgotten=old.count - 1 if old.count else True))
        return _entered(work.having(omissions.with_trick_added(hand, number, trick)), index)
    hand = omissions.with_trick_replaced(hand, number, trick)
    before = hand.tricks[index - 1] if index else None
    if isinstance(trick, Forgotten) and isinstance(before, Forgotten) and before.count and _is_only_a_count(before):
        joined = (*hand.tricks[: index - 1], Forgotten(forgotten=before.count + 1), *hand.tricks[index + 1 :])
        return _entered(work.having(hand.changed(tricks=joined)), index - 1)
    return _entered(work.having(hand), index)


def _is_only_a_count(stretch: Forgotten) -> bool:
    return stretch.as_data().keys() == {"forgotten"}


def _entered(work: Work, index: int) -> Work:
    work = work.pointing(leader=None)
    return work.pointing(at=work.start_of(index))


def removed(work: Work) -> Work:
    hand, index = work.hand, work.at.entry
    if index == len(hand.tricks):
        return work
    return _entered(work.having(omissions.without_trick(hand, trick_numbers(hand)[index])), index)


def with_gap_changed(work: Work, **changes: object) -> Work:
    """For a missed trick or a forgotten stretch. None removes a field."""
    hand, index = work.hand, work.at.entry
    gap = hand.tricks[index]
    if isinstance(gap, tuple):
        raise ValueError(changes)
    return work.having(omissions.with_trick_replaced(hand, trick_numbers(hand)[index], gap.changed(**changes)))


def led_by(work: Work, seat: int) -> Work:
    """Each seat keeps its cards."""
    index = work.at.entry
    plays = plays_in(work.hand, index)
    work = work.pointing(at=Slot("play", seat, index))
    if not plays:
        return work.pointing(leader=seat)
    if all(play.seat != seat for play in plays):
        plays = (*plays, Play(seat=seat, cards=(ANY_CARD,) * len(plays[0].cards)))
    turns = (seat, *SEATS_AFTER[seat])
    return work.having(with_plays(work.hand, index, tuple(sorted(plays, key=lambda play: turns.index(play.seat)))))


def won_by(work: Work, seat: int | None) -> Work:
    index = work.at.entry
    if not plays_in(work.hand, index):
        raise ValueError(seat)
    hand = closed_off(work, index) if seat else work.hand
    return work.having(corrections.with_winner(hand, trick_numbers(hand)[index], seat))


def played_by_another(work: Work, seat: int) -> Work:
    """The play was put down to the wrong seat."""
    hand, at = work.hand, work.at
    plays = plays_in(hand, at.entry)
    place = place_of(plays, at)
    if place is None:
        return work
    number, play = trick_numbers(hand)[at.entry], plays[place]
    hand = corrections.with_play(hand, number, place, seat, play.cards, play.attempt or ())
    return work.having(hand).pointing(at=Slot("play", seat, at.entry))


def played_earlier(work: Work) -> Work:
    """The seat played before its turn."""
    plays = list(plays_in(work.hand, work.at.entry))
    place = place_of(tuple(plays), work.at)
    if not place:
        return work
    plays.insert(place - 1, plays.pop(place))
    return work.having(with_plays(work.hand, work.at.entry, tuple(plays)))


def sent_back(work: Work) -> Work:
    """A lead of several cards becomes the throw, and what stayed is tapped next. A single card is what stayed."""
    index = work.at.entry
    plays = plays_in(work.hand, index)
    if not plays:
        raise refusal("nothing_thrown")
    lead = plays[0]
    was_the_throw = len(lead.cards) > 1 and not lead.attempt
    lead = lead.changed(attempt=lead.attempt or lead.cards, cards=(ANY_CARD,) if was_the_throw else lead.cards)
    at = Slot("play" if was_the_throw else "attempt", lead.seat, index)
    return work.having(with_plays(work.hand, index, (lead, *plays[1:]))).pointing(at=at)
