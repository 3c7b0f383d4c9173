"""Judges plays over deals that fit what one seat could know."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from statistics import fmean

from replay.analysis.estimates import after_trying, candidates, margin_of, played_out, sign_of
from replay.analysis.goal import Goal
from replay.analysis.solver import SMALL_SLOTS, Solver
from replay.cards import TRUMP, Card, Cards, points, without
from replay.referee.knowledge import Shown, shown_by_play
from replay.referee.table import Table
from replay.rules.order import Order
from replay.rules.units import pairs_in

KITTY = 0  # as a place for cards, beside the seats
SOLVED_UP_TO = 4  # cards in a hand; longer endings are played out
CHOICES, DEALS_PER_CHOICE = 4, 20
_ATTEMPTS = 30
_TRUMP_BURIED = 0.1  # how much less likely than another card


def imagined_deal(
    table: Table, kitty: Sequence[Card], rng: Random, seen: Mapping[int, Sequence[Card]]
) -> tuple[Table, list[Card]]:
    """The unseen cards dealt afresh, keeping the voids and lack of pairs shown. `seen` cards stay put."""
    seat, order = table.waiting[0], table.order
    places = {other: list(cards) for other, cards in table.others(seat).items()}
    if seat != table.burier:
        places[KITTY] = list(kitty)
    fixed = {place: without(cards, without(cards, seen.get(place, ()))) for place, cards in places.items()}
    # Sorted, so that nothing of how the cards really lie comes through.
    loose = sorted(card for place, cards in places.items() for card in without(cards, fixed[place]))
    shown = shown_by_play(table)
    no_pairs_asked = shown._replace(no_pairs={})
    # A revoke can leave no deal that fits, so the evidence is dropped bit by bit.
    attempts = (evidence for evidence in (shown, no_pairs_asked, Shown({}, {})) for _ in range(_ATTEMPTS))
    sizes = {place: len(cards) for place, cards in places.items()}
    dealt = next(found for evidence in attempts if (found := _deal(order, loose, fixed, sizes, evidence, rng)))
    imagined = table.copy()
    imagined.hands |= {place: cards for place, cards in dealt.items() if place != KITTY}
    return imagined, dealt.get(KITTY, list(kitty))


def _deal(
    order: Order,
    loose: list[Card],
    fixed: Mapping[int, list[Card]],
    sizes: Mapping[int, int],
    shown: Shown,
    rng: Random,
) -> dict[int, list[Card]] | None:
    dealt = {place: list(cards) for place, cards in fixed.items()}
    takers = {
        suit: [place for place in dealt if suit not in shown.voids.get(place, ())] for suit in set(order.suit.values())
    }

    def room(place: int, card: Card) -> float:
        suit = order.suit[card]
        for pool in shown.no_pairs.get(place, frozenset()) & {suit, None}:
            held = order.of_suit(dealt[place], pool)
            if len(pairs_in(order, [*held, card])) > len(pairs_in(order, held)):
                return 0
        return (sizes[place] - len(dealt[place])) * (_TRUMP_BURIED if place == KITTY and suit == TRUMP else 1)

    # The cards with the fewest homes go first.
    for card in sorted(
        rng.sample(loose, len(loose)), key=lambda card: (len(takers[order.suit[card]]), order.suit[card] != TRUMP)
    ):
        weights = [room(place, card) for place in takers[order.suit[card]]]
        if not any(weights):
            return None
        dealt[rng.choices(takers[order.suit[card]], weights)[0]].append(card)
    return dealt


def own_view_values(
    table: Table,
    kitty: Sequence[Card],
    plays: Sequence[Cards],
    seeds: range,
    seen: Mapping[int, Sequence[Card]],
    checkpoint: Callable[[], None],
) -> dict[Cards, list[int]]:
    """For each play, its worth to the seat in turn in each imagined deal."""
    rules, sign = table.order.rules, sign_of(table, table.waiting[0])
    solver = Solver(table, Goal(rules, 0), slots=SMALL_SLOTS) if max(table.counts.values()) <= SOLVED_UP_TO else None
    values: dict[Cards, list[int]] = {cards: [] for cards in plays}
    for seed in seeds:
        checkpoint()
        deal, buried = imagined_deal(table, kitty, Random(seed), seen)
        goal = Goal(rules, points(buried))
        if solver:
            solver.aim(goal)
        for cards in plays:
            onward = after_trying(deal, cards)
            values[cards].append(
                sign * (solver.value(onward) if solver else goal.so_far(played_out(onward, buried, seed)))
            )
    return values


def gain_over(values: Mapping[Cards, Sequence[int]], play: Cards, usual: Cards) -> tuple[float, float]:
    """The mean gain deal by deal, and half its 95% interval."""
    gains = [ours - theirs for ours, theirs in zip(values[play], values[usual], strict=True)]
    return fmean(gains), margin_of(gains)


def engines_choice(table: Table, kitty: Sequence[Card], seed: int) -> Cards:
    """The plain policy's play, unless another gains more than about a standard error over the imagined deals."""
    plays = candidates(table, kitty, CHOICES)
    if len(plays) == 1:
        return plays[0]
    first = seed * DEALS_PER_CHOICE
    values = own_view_values(table, kitty, plays, range(first, first + DEALS_PER_CHOICE), {}, lambda: None)
    gains = {cards: gain_over(values, cards, plays[0]) for cards in plays}
    return max(plays, key=lambda cards: gains[cards][0] - gains[cards][1] / 2)
