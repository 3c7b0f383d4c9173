"""Who may have won one stretch of a remembered hand, by its cards and by what the record says."""

from collections.abc import Callable, Collection, Iterator

from replay.cards import TRUMP
from replay.problems import refusal
from replay.record.parts import Forgotten, MissedTrick
from replay.referee.memory.whereabouts import Whereabouts
from replay.rules.contest import MOST_READINGS, may_be_illegal, takings
from replay.rules.seats import SEATS, side_of
from replay.rules.singles import singles_given_winner
from replay.rules.units import Lead
from replay.rules.vague import suits_in
from replay.rules.winning import Taking

# Readings tried for a trick whose winner the next lead shows anyway.
_FEW_READINGS = 12


def said_winners(cards: Whereabouts, index: int) -> list[int]:
    """The seats that the record's own words allow: `won`, a missed trick's winner, or a side's last trick."""
    outline = cards.outline
    stretch = outline.stretches[index]
    seats = [play.seat for play in stretch.plays] or [seat for seat in SEATS if stretch.counts[seat]]
    if isinstance(stretch.told, MissedTrick):
        seats = [stretch.told.winner]
    seats = [play.seat for play in stretch.plays if play.won] or seats
    # A stretch that turns out to hold no trick speaks of the trick before it.
    for other in outline.stretches[index : outline.following(index)]:
        if isinstance(other.told, Forgotten) and other.told.last_trick:
            seats = [seat for seat in seats if side_of(outline.rules, outline.banker, seat) == other.told.last_trick]
    return seats


def next_leader(cards: Whereabouts, index: int) -> int | None:
    """Who led the next trick, if that is told."""
    following = cards.outline.following(index)
    plays = () if following is None else cards.outline.stretches[following].plays
    return plays[0].seat if plays else None


def takings_by_cards(
    cards: Whereabouts, index: int, illegal_too: bool, stands: Callable[[Lead], bool] | None = None
) -> Iterator[Taking]:
    """Lazily, and with repeats. With `illegal_too`, the lead is not taken to be legal."""
    outline, order, trick = cards.outline, cards.order, cards.trick(index)
    leader = next_leader(cards, index)
    if illegal_too and may_be_illegal(order, trick[0], cards.twice):
        seats = [play.seat for play in outline.stretches[index].plays]
        # The trick goes to whoever led next, or to its own leader if it was the last.
        is_last = outline.following(index) is None
        for place in [seats.index(leader)] if leader in seats else [0] if is_last else range(len(seats)):
            suits = [suits_in(order, choices) for choices in trick[place].cards]
            if all(TRUMP in some for some in suits):
                yield Taking(place, all_trump=True)
            if any(some != {TRUMP} for some in suits):
                yield Taking(place, all_trump=False)
    yield from takings(order, trick, cards.twice, _FEW_READINGS if leader else _allowance(cards), stands)


def _allowance(cards: Whereabouts) -> int:
    """The tricks that no lead follows share the work that one would be given."""
    stretches = cards.outline.stretches
    unfollowed = sum(bool(stretches[gap - 1].plays) for gap in cards.outline.gaps if gap)
    return max(_FEW_READINGS, 2 * MOST_READINGS // max(2, unfollowed + 1))


def winners_among(cards: Whereabouts, index: int, seats: Collection[int], found: Iterator[Taking]) -> list[int]:
    """Those of these seats that have a taking. No more takings are drawn than it needs."""
    plays = cards.outline.stretches[index].plays
    winners: set[int] = set()
    for taking in found if seats else ():
        if plays[taking.place].seat in seats:
            winners.add(plays[taking.place].seat)
            if len(winners) == len(seats):
                break
    return sorted(winners)


def narrow_to_winners(cards: Whereabouts, index: int, seats: Collection[int]) -> None:
    """In a trick of single cards, rule out those that would have given it to another seat."""
    plays, trick = cards.outline.stretches[index].plays, cards.trick(index)
    if all(len(play.cards) == 1 for play in trick) and any(len(play.cards[0]) > 1 for play in trick):
        places = [place for place, play in enumerate(plays) if play.seat in seats]
        for play, choices in zip(plays, singles_given_winner(cards.order, trick, places), strict=True):
            cards.narrow(cards.slots_in(play.seat, index), choices)


def apply_said_winners(cards: Whereabouts) -> None:
    """Raises `RecordError` where the cards cannot give a trick to the seat that is said to have won it."""
    for index, stretch in enumerate(cards.outline.stretches):
        said = said_winners(cards, index)
        if not said and not stretch.is_empty:
            raise refusal("side_cannot_win", trick=stretch.number)
        if len(said) >= len(stretch.plays):
            continue
        if not winners_among(cards, index, said, takings_by_cards(cards, index, illegal_too=True)):
            raise refusal("cannot_have_won", trick=stretch.number, either_seats=said)
        narrow_to_winners(cards, index, said)
    cards.settle()


def due_leaders(cards: Whereabouts, index: int) -> list[int]:
    """Who may have been due to lead a told trick. If its leader is among them, the others may be left out."""
    outline = cards.outline
    leader = outline.stretches[index].plays[0].seat
    before = next((other for other in reversed(range(index)) if not outline.stretches[other].is_empty), None)
    if before is None:
        return [outline.first_leader]
    previous = outline.stretches[before]
    seats = said_winners(cards, before)
    if previous.plays:
        fitting = [seat for seat in seats if leader in outline.leaders_after(seat, index)]
        if winners_among(cards, before, fitting[:1], takings_by_cards(cards, before, illegal_too=True)):
            return [leader]
        seats = winners_among(cards, before, seats, takings_by_cards(cards, before, illegal_too=True))
    return sorted({seat for winner in seats for seat in outline.leaders_after(winner, index)})
