"""A plain player: wins cheaply, feeds points to a winning partner and keeps a trump for the end.

It uses only what its seat can know: its own cards, the trick so far, and which cards are still out.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from replay.cards import POINTS, TRUMP, Card, Cards
from replay.referee.table import Table
from replay.rules.following import breach_of, simple_follow
from replay.rules.plays import bombs
from replay.rules.units import Lead, joined, pairs_in, read_lead, runs, split
from replay.rules.winning import beats

WORTH_A_BOMB = 15
WORTH_THE_LAST_TRUMP = 20
_WHIM = 3  # steps of card order by which a preference may be blurred, so that seeded playouts differ


def plain_play(table: Table, kitty: Sequence[Card], rng: Random) -> Cards:
    """A legal play for the seat in turn. All four hands must be known."""
    return _Player(table, kitty, rng).play()


class _Player:
    def __init__(self, table: Table, kitty: Sequence[Card], rng: Random) -> None:
        self.table, self.order, self.rng = table, table.order, rng
        self.seat = table.waiting[0]
        self.hand = table.hands[self.seat]
        # Only whoever buried them knows that the cards are out of play.
        self.kitty = () if self.seat == table.burier else kitty

    def play(self) -> Cards:
        if len(self.hand) == 1:
            return (self.hand[0],)
        return self._follow(self.table.lead) if self.table.lead else self._lead()

    def _tops_out(self) -> dict[str, int]:
        """The height of each suit's best card that this seat has not seen."""
        suit_of, height = self.order.suit, self.order.height
        tops: dict[str, int] = {}
        for cards in (*self.table.others(self.seat).values(), self.kitty):
            for card in cards:
                if height[card] > tops.get(suit_of[card], -1):
                    tops[suit_of[card]] = height[card]
        return tops

    def _worth(self, card: Card) -> float:
        """How loath it is to give a card away."""
        order = self.order
        return order.height[card] + 20 * (order.suit[card] == TRUMP) + 1.2 * POINTS[card] + _WHIM * self.rng.random()

    def _gift(self, card: Card) -> float:
        return self._worth(card) - 3.5 * POINTS[card]

    def _lead(self) -> Cards:
        order, hand = self.order, self.hand
        if len(hand) <= 8 and read_lead(order, whole := order.sorted(hand)).kind in ("pair", "tractor", "bomb"):
            return whole
        tops = self._tops_out()
        suits: dict[str, list[Card]] = {}
        for card in order.sorted(hand):
            suits.setdefault(order.suit[card], []).append(card)
        choices: list[tuple[float, Cards]] = []
        for suit, cards in suits.items():
            masters = tuple(card for card in cards if order.height[card] >= tops.get(suit, -1))
            if masters and (suit != TRUMP or len(cards) > 2):
                throw = masters if suit != TRUMP and read_lead(order, masters).kind != "illegal" else masters[:1]
                choices.append((3 if suit not in tops else 9 if suit == TRUMP else 14, throw))
            if len(cards) > 1 and (unit := split(order, cards)[0]).pairs:
                choices.append(
                    (unit.height + 10 * (unit.pairs - 1) - 12 * (suit == TRUMP and len(cards) < 5), unit.cards)
                )
            draws_trumps = suit == TRUMP and self.seat == self.table.banker and len(cards) > 3
            cheapest = min(cards, key=self._worth)
            choices.append((8 if draws_trumps else 6 - self._worth(cheapest) / 3, (cheapest,)))
        if order.rules.pairs == "same_rank":
            side_cards = [card for card in hand if order.suit[card] != TRUMP]
            choices += [(pair.height - 1, pair.cards) for pair in pairs_in(order, side_cards)[:1]]
        return max(choices, key=lambda choice: choice[0] + _WHIM * self.rng.random())[1]

    def _follow(self, lead: Lead) -> Cards:
        table, order = self.table, self.order
        best = table.plays[table.best]
        foes_to_come = any(not table.same_side(self.seat, seat) for seat in table.waiting)
        tops = self._tops_out() if foes_to_come else {}

        def likely_to_hold(cards: Cards) -> bool:
            suit = order.suit[cards[0]]
            return len(cards) > 1 or suit != lead.suit or order.height[cards[0]] >= tops.get(suit, -1)

        partner_winning = table.same_side(self.seat, table.seats[table.best])
        if partner_winning and likely_to_hold(best):
            return simple_follow(order, lead, self.hand, self._gift)
        winners = [cards for cards in self._contenders(lead) if beats(order, lead, cards, best)]
        winners = [
            cards
            for cards in winners
            if not self._spends_last_trump(cards) and not breach_of(order, lead, cards, self.hand)
        ]
        if safe := [cards for cards in winners if likely_to_hold(cards)]:
            return self._cheapest(safe, self._gift)
        if winners and not partner_winning:
            return self._cheapest(winners, self._worth)
        if not partner_winning and (table.trick_points >= WORTH_A_BOMB or len(self.hand) <= 6):
            for bomb in bombs(order, self.hand):
                if beats(order, lead, bomb, best) and not breach_of(order, lead, bomb, self.hand):
                    return bomb
        return simple_follow(order, lead, self.hand, self._worth)

    def _contenders(self, lead: Lead) -> Iterator[Cards]:
        """Plays of the lead's shape from the led suit, or from trumps when void in it."""
        order = self.order
        pool = order.of_suit(self.hand, lead.suit) or order.of_suit(self.hand, TRUMP)
        if lead.kind == "single":
            yield from ((card,) for card in dict.fromkeys(pool))
        elif lead.kind in ("pair", "tractor"):
            yield from (joined(run).cards for run in runs(order, pairs_in(order, pool), lead.pairs))
        elif lead.kind == "throw" and len(pool) >= len(lead.cards):
            yield simple_follow(order, lead._replace(suit=None), pool, self._worth)

    def _spends_last_trump(self, cards: Cards) -> bool:
        if self.order.suit[cards[0]] != TRUMP or len(cards) == len(self.hand):
            return False
        is_last = len(self.order.of_suit(self.hand, TRUMP)) == len(cards)
        return is_last and self.table.trick_points < WORTH_THE_LAST_TRUMP

    @staticmethod
    def _cheapest(plays: list[Cards], cost: Callable[[Card], float]) -> Cards:
        return min(plays, key=lambda cards: sum(map(cost, cards)))
