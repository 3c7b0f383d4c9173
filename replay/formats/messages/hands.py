"""Cards that were not played: hands that are listed, and cards that were seen in a hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from replay.cards import Card, Cards, is_named, without
from replay.formats.messages.clauses import PLAY_VERBS
from replay.formats.messages.events import Event, Holding, Marker, Story, ToldPlay
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.kitty import Kitty
from replay.formats.messages.meant import cards_meant, led_suit
from replay.formats.messages.sides import Sides
from replay.formats.messages.tricks import MadePlay, MadeTrick
from replay.rules.options import Rules
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.rules.units import read_lead
from replay.rules.vague import choices_for, suits_in


@dataclass
class Hands:
    by_seat: dict[int, list[Card]] = field(default_factory=lambda: {seat: [] for seat in SEATS})

    def add(self, seat: int, cards: Sequence[Card]) -> None:
        """A card that is told twice is still one card."""
        named = Counter(filter(is_named, cards))
        self.by_seat[seat] = list((Counter(self.by_seat[seat]) | named).elements())

    def size_of_ending(self, rules: Rules) -> int | None:
        """Four short hands of one size are an ending."""
        sizes = {len(cards) for cards in self.by_seat.values()}
        return max(sizes) if len(sizes) == 1 and 0 < max(sizes) < rules.hand_size else None


def with_listings(story: Story, order: Order) -> list[Event]:
    """`东：♠AK ♥975 ♣J` with no verb is a hand, not a play, where it cannot be a lead."""
    events = list(story.events)
    start = next((place for place, event in enumerate(events) if isinstance(event, ToldPlay)), len(events))
    if any(isinstance(event, Marker) and not event.is_loose for event in events[max(0, start - 1) : start]):
        return events
    listed: list[ToldPlay] = []
    for event in takewhile(lambda event: isinstance(event, ToldPlay), events[start:]):
        assert isinstance(event, ToldPlay)
        if event.says(*PLAY_VERBS) or event.crowd or any(event.people == each.people for each in listed):
            break
        listed.append(event)
    if not listed:
        return events
    first = cards_meant(order, listed[0].pile.cards)
    is_no_lead = bool(first) and all(map(is_named, first)) and read_lead(order, first).kind == "illegal"
    # 我手里…，下家…，对家… says 手里 only once.
    sentence = listed[0].clause.sentence
    held = [event for event in events[:start] if isinstance(event, Holding) and event.pile.cards]
    goes_on = any(each.clause.sentence == sentence for each in held)
    is_an_ending = len(listed) + len(held) >= len(SEATS) and ("ending" in story.kinds or is_no_lead or goes_on)
    if not is_an_ending:
        listed = list(takewhile(lambda each: is_no_lead and 2 * len(each.pile.cards) > order.rules.hand_size, listed))
    events[start : start + len(listed)] = [Holding(e.clause, e.people, None, e.pile, e.kinds) for e in listed]
    return events


def hands_at_the_start(
    holdings: Sequence[Holding], order: Order, kitty: Kitty, sides: Sides, inquiry: Inquiry
) -> Hands:
    hands = Hands()
    for holding in holdings:
        cards = list(cards_meant(order, holding.pile.cards))
        if not any(map(is_named, cards)):
            continue
        seat = sides.seating(holding.people[0]) if holding.people else sides.me
        if seat is None:
            seat = sides.chosen(inquiry.doubt(holding.clause.span, "whose", sides.choices(SEATS)))
        if seat is None:
            continue
        if seat == sides.seating.banker:
            cards = _after_the_burial(cards, holding, kitty, order.rules)
        if cards:
            hands.add(seat, cards)
        else:
            inquiry.skip(holding.clause.span)
    return hands


def _after_the_burial(cards: list[Card], holding: Holding, kitty: Kitty, rules: Rules) -> list[Card]:
    """A banker may list his cards as they were dealt. If his burial is unknown, any of those may be gone."""
    buried = [card for card in kitty.cards or () if is_named(card)]
    lists_buried = any((cards + buried).count(card) > rules.decks for card in buried)
    if not (holding.says("dealt") or lists_buried or len(cards) > rules.hand_size):
        return cards
    return without(cards, buried) if len(buried) >= rules.kitty else []


class CardsSeen:
    """他手里还有红桃 is kept with the play that it bears on."""

    def __init__(self, hands: Hands, order: Order, sides: Sides, inquiry: Inquiry) -> None:
        self._hands, self._order, self._sides, self._inquiry = hands, order, sides, inquiry

    def note(self, tricks: Sequence[MadeTrick]) -> None:
        for count, trick in enumerate(tricks, 1):
            for holding in trick.told.holdings:
                fill = holding.pile.fill
                cards = cards_meant(self._order, holding.pile.cards or ([fill] if fill else []))
                seat = self._holder(holding, trick) if self._is_news(cards, holding, tricks[:count]) else None
                if seat:
                    self._keep(cards, seat, holding, tricks[:count])

    def _suits(self, cards: Sequence[Card]) -> set[str]:
        return {suit for card in cards for suit in suits_in(self._order, choices_for(self._order, card))}

    def _is_news(self, cards: Cards, holding: Holding, tricks: Sequence[MadeTrick]) -> bool:
        if not any(map(is_named, cards)):
            return len(self._suits(cards)) == 1
        fallen = {card for trick in tricks for play in trick.plays for card in play.cards}
        return _names_its_holder(holding) or not fallen.issuperset(cards)

    def _follows(self, play: MadePlay, suit: str | None) -> bool:
        return all(suit in self._suits([card]) for card in play.cards)

    def _holder(self, holding: Holding, trick: MadeTrick) -> int | None:
        """A 他 on its own is whoever did not follow."""
        sides = self._sides
        if _names_its_holder(holding):
            return sides.seating(holding.people[0])
        led = led_suit(self._order, trick.plays[0].cards)
        odd = [play.seat for play in trick.plays[1:] if play.seat != sides.me and not self._follows(play, led)]
        if len(odd) == 1:
            return odd[0]
        return sides.chosen(self._inquiry.doubt(holding.clause.span, "whose", sides.choices(SEATS)))

    def _keep(self, cards: Cards, seat: int, holding: Holding, tricks: Sequence[MadeTrick]) -> None:
        plays, to_that_suit, failures = [], [], []
        for trick in tricks:
            led = led_suit(self._order, trick.plays[0].cards)
            own = [play for play in trick.plays if play.seat == seat]
            plays += own
            if {led} == self._suits(cards):
                to_that_suit += own
                failures += [play for play in own if not self._follows(play, led)]
        if not plays or holding.says("dealt"):
            if not holding.says("dealt") or seat != self._sides.seating.banker:
                self._hands.add(seat, cards)
            return
        play = (failures or to_that_suit or plays)[-1]
        played = [card for each in plays for card in each.cards]
        is_another_copy = holding.says("count", "again") and self._order.rules.decks > 1
        if not is_another_copy and without(cards, play.cards):  # the suit, as he held it before the play
            cards, played = tuple(without(cards, play.cards)), without(played, play.cards)
        is_new = is_another_copy or set(cards).isdisjoint(played)
        if is_new and (failures or any(map(is_named, cards))):
            play.kept = tuple((Counter(play.kept) | Counter(cards)).elements())


def _names_its_holder(holding: Holding) -> bool:
    return bool(holding.people) and not holding.says("far")
