"""A hand from memory, one play at a time. A forgotten stretch is one step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.cards import ANY_CARD, DISCARD, Card, Cards, all_named, is_named, without
from replay.record.hand import Hand
from replay.record.numbering import trick_numbers
from replay.record.parts import Play
from replay.referee.burials import last_to_bury
from replay.referee.facts import TrickResult
from replay.referee.judge import judge_from_memory
from replay.referee.memory.facts import RecalledTrick
from replay.referee.memory.recall import Recalled
from replay.referee.memory.whereabouts import Whereabouts
from replay.referee.positions import Position
from replay.referee.table import Table
from replay.rules.contest import possible_winners
from replay.rules.seats import SEATS, SEATS_AFTER
from replay.rules.units import read_lead
from replay.rules.vague import Choices, sure_cards


def possible_part(hand: Hand) -> Recalled | None:
    """The hand, or if it is invalid, its tricks before the one at fault without what is said of the whole."""
    judgement, recalled = judge_from_memory(hand)
    if recalled or not judgement.errors:
        return recalled
    *numbers, end = trick_numbers(hand)
    fault = judgement.errors[0].trick or end
    tricks = [trick for trick, number in zip(hand.tricks, numbers, strict=True) if number < fault]
    whole = {"table_points": None, "kitty_points": None, "finished": False, "finish_order": None, "ending": None}
    return judge_from_memory(hand.model_copy(update={"tricks": tuple(tricks), **whole}))[1]


class _Holding(NamedTuple):
    """What a seat has at some moment. It holds `most` cards or fewer, or exactly `size` if that is known."""

    named: list[Card]
    vague: list[Card]
    most: int
    size: int | None


def recalled_steps(hand: Hand) -> Iterator[Position]:
    recalled = possible_part(hand)
    return _Walk(recalled).steps() if recalled else iter(())


class _Walk:
    def __init__(self, recalled: Recalled) -> None:
        self._cards, self._tricks = recalled.cards, recalled.tricks
        self._outline, self._order = recalled.cards.outline, recalled.cards.order
        self._holdings = {seat: _holding(self._cards, seat, 0) for seat in SEATS}
        self._done: list[TrickResult] = []
        position = self._outline.hand.position
        self._points: int | None = position.defender_points if position else 0

    def steps(self) -> Iterator[Position]:
        yield self._step(1, (), False, None, self._outline.first_leader)
        for index, stretch in enumerate(self._outline.stretches):
            for count in range(1, len(stretch.plays) + (not stretch.closed)):
                yield self._during(index, stretch.plays[:count])
            if stretch.closed:
                yield self._after(index, self._tricks[index])

    def _during(self, index: int, plays: tuple[Play, ...]) -> Position:
        stretch, seats = self._outline.stretches[index], [play.seat for play in plays]
        self._holdings[seats[-1]] = _holding(self._cards, seats[-1], index + 1)
        turn = next(seat for seat in SEATS_AFTER[seats[0]] if stretch.counts[seat] and seat not in seats)
        best = possible_winners(self._order, [play.cards for play in plays])
        return self._step(stretch.number, plays, False, seats[best[0]] if len(best) == 1 else None, turn)

    def _after(self, index: int, trick: RecalledTrick) -> Position:
        outline = self._outline
        self._holdings = {seat: _holding(self._cards, seat, index + 1) for seat in SEATS}
        self._points = trick.running_total.exact
        self._done.append(TrickResult(trick.number, 0, 0, trick.seats, _named(trick.plays), trick.lead))
        leaders = {seat for winner in trick.possible_winners for seat in outline.leaders_after(winner, index + 1)}
        ended = outline.over and outline.following(index) is None
        turn = leaders.pop() if len(leaders) == 1 and not ended else None
        return self._step(trick.number + trick.span - 1, outline.stretches[index].plays, True, trick.winner, turn)

    def _step(self, number: int, plays: tuple[Play, ...], over: bool, winner: int | None, turn: int | None) -> Position:
        holdings = self._holdings.values()
        hands = tuple(self._order.sorted(holding.named + holding.vague) for holding in holdings)
        table = self._table(() if over else plays, turn)
        return Position(
            number, plays, over, winner, turn, hands, self._points, table, tuple(each.size for each in holdings)
        )

    def _table(self, plays: Sequence[Play], turn: int | None) -> Table:
        """With only the named cards. It offers no play after a vague lead."""
        hands = {seat: list(holding.named) for seat, holding in self._holdings.items()}
        counts = {seat: holding.most for seat, holding in self._holdings.items()}
        table = Table(self._order, self._outline.banker, hands, turn or 0, counts)
        table.burier = last_to_bury(self._outline.hand, table.banker)
        table.tricks = list(self._done)
        table.seats, table.plays = [play.seat for play in plays], list(_named([play.cards for play in plays]))
        if plays and all(all_named(play.cards) for play in plays):
            table.lead = read_lead(self._order, plays[0].cards)
        table.waiting = [turn] if turn and (table.lead or not plays) else []
        return table


def _named(plays: Sequence[Cards]) -> tuple[Cards, ...]:
    return tuple(tuple(filter(is_named, cards)) for cards in plays)


def _holding(cards: Whereabouts, seat: int, index: int) -> _Holding:
    """At the start of a stretch."""
    outline = cards.outline
    named, slots = cards.sure_hand(seat, index), cards.slots_from(seat, index)
    most = outline.counts_before(index)[seat]
    plays_them_all = not outline.counts[seat] and not outline.gap_between(index, len(outline.stretches))
    size = len(slots) if plays_them_all or not outline.gap_between(0, index) else None

    # A vague card is listed only if it cannot be one that is listed already.
    elsewhere: Choices = frozenset(without(named, sure_cards(map(cards.choices, slots))))
    vague: list[Card] = []
    listed = set(named)
    for slot in slots:
        told, choices = cards.slots[slot].told, cards.choices(slot)
        if len(choices) > 1 and told != ANY_CARD and choices.isdisjoint(elsewhere):
            vague.append(told)
            listed |= choices
    for told, choices in cards.vague_hand(seat, index):
        if told != ANY_CARD and choices.isdisjoint(listed):
            vague.append(told)
            listed |= choices
    # A card is a discard only once it is played.
    vague = [told.removeprefix(DISCARD) for told in vague if told != DISCARD + ANY_CARD]
    if size is None and len(named) + len(vague) >= most:
        size = most
    return _Holding(named, vague, most if size is None else size, size)
