"""Cards that were not played: hands that are listed, cards seen in a hand, and the kitty."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from replay.cards import ANY_CARD, RANK_OF, Card, Cards, all_named, is_named, without
from replay.formats.messages.clauses import PLAY_VERBS
from replay.formats.messages.events import Event, Holding, Marker, Said, Story, ToldPlay
from replay.formats.messages.inquiry import KEEP, Inquiry, text_choices
from replay.formats.messages.meant import cards_meant, led_suit, points_told
from replay.formats.messages.sides import Sides
from replay.formats.messages.tricks import MadePlay, MadeTrick
from replay.rules.options import Rules
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.rules.units import read_lead
from replay.rules.vague import choices_for, suits_in


@dataclass
class Kitty:
    cards: Cards | None = None
    points: int | None = None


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
    hands, rules = Hands(), order.rules
    for holding in holdings:
        cards = list(cards_meant(order, holding.pile.cards))
        if not any(map(is_named, cards)):
            continue
        seat = sides.seating(holding.people[0]) if holding.people else sides.me
        if seat is None:
            seat = sides.chosen(inquiry.doubt(holding.clause.span, "whose", sides.choices(SEATS)))
        if seat is None:
            continue
        buried = [card for card in kitty.cards or () if is_named(card)]
        lists_buried = any((cards + buried).count(card) > rules.decks for card in buried)
        if seat == sides.seating.banker and (holding.says("dealt") or lists_buried or len(cards) > rules.hand_size):
            cards = (
                without(cards, buried) if lists_buried or len(cards) != rules.hand_size or rules.decks > 1 else cards
            )
            if len(buried) < rules.kitty:  # any of them may have been buried
                inquiry.skip(holding.clause.span)
                continue
        hands.add(seat, cards)
    return hands


def note_cards_seen(tricks: Sequence[MadeTrick], hands: Hands, order: Order, sides: Sides, inquiry: Inquiry) -> None:
    """他手里还有红桃 is kept with the play that it bears on."""
    for index, trick in enumerate(tricks):
        for holding in trick.told.holdings:
            cards = cards_meant(order, holding.pile.cards or tuple(filter(None, [holding.pile.fill])))
            suits = {suit for card in cards for suit in suits_in(order, choices_for(order, card))}
            tells_nothing = not cards or (len(suits) > 1 and not any(map(is_named, cards)))
            fallen = {card for each in tricks[: index + 1] for play in each.plays for card in play.cards}
            tells_nothing |= (not holding.people or holding.says("far")) and all_named(cards) and fallen >= set(cards)
            seat = None if tells_nothing else _holder(holding, trick, order, sides, inquiry)
            if seat is None:
                continue
            plays = [(each, play) for each in tricks[: index + 1] for play in each.plays if play.seat == seat]
            to_that_suit = [pair for pair in plays if {led_suit(order, pair[0].plays[0].cards)} == suits]
            failed = [pair for pair in to_that_suit if not _follows(order, pair[1], suits)]
            chosen = (failed or to_that_suit or plays)[-1:]
            played = [card for _, play in plays for card in play.cards]
            is_another_copy = holding.says("count", "again") and order.rules.decks > 1
            if chosen and not is_another_copy and without(cards, chosen[0][1].cards):
                cards = tuple(without(cards, chosen[0][1].cards))  # the whole suit, as he held it before the play
                played = without(played, chosen[0][1].cards)
            is_new = is_another_copy or set(cards).isdisjoint(played)
            if not chosen or (holding.says("dealt") and seat != sides.seating.banker):
                hands.add(seat, cards)
            elif not holding.says("dealt") and is_new and (failed or any(map(is_named, cards))):
                chosen[0][1].kept = tuple((Counter(chosen[0][1].kept) | Counter(cards)).elements())


def _follows(order: Order, play: MadePlay, suits: set[str]) -> bool:
    return all(suits_in(order, choices_for(order, card)) & suits for card in play.cards)


def _holder(holding: Holding, trick: MadeTrick, order: Order, sides: Sides, inquiry: Inquiry) -> int | None:
    """A 他 on its own is whoever did not follow."""
    if holding.people and not holding.says("far"):
        return sides.seating(holding.people[0])
    led = led_suit(order, trick.plays[0].cards)
    odd = [play.seat for play in trick.plays[1:] if play.seat != sides.me and not _follows(order, play, {led or ""})]
    if len(odd) == 1:
        return odd[0]
    return sides.chosen(inquiry.doubt(holding.clause.span, "whose", sides.choices(SEATS)))


def kitty_told(story: Story, order: Order, inquiry: Inquiry) -> Kitty:
    rules, kitty = order.rules, Kitty()
    amounts = list(dict.fromkeys(total.amount for total in story.kitty_points))
    if len(amounts) > 1:
        first, last = story.kitty_points[0].clause.span, story.kitty_points[-1].clause.span
        answer = inquiry.ask("kitty_points", "two_versions", text_choices(amounts), last, other=inquiry.words(first))
        amounts = [int(answer)] if answer else []
    kitty.points = amounts[0] if amounts else None
    told: Counter[Card] = Counter()
    for said in story.kitty:
        told |= Counter(cards_meant(order, said.pile.cards))
    cards = [card for card in told.elements() if is_named(card) or not _is_told_by_name(card, told)]
    if not cards:
        return kitty
    missing = rules.kitty - len(cards)
    is_miscounted = "miscounted" in story.kinds
    if missing < 0 and not is_miscounted:
        inquiry.doubt(story.kitty[-1].clause.span, "kitty_size", [KEEP], count=len(cards), due=rules.kitty)
    # Whoever names only point cards in the kitty is counting it.
    is_counting = all(map(points_told, cards)) and not any(said.says("doubted") for said in story.kitty)
    has_all_points = is_counting or any(_gives_every_point(said) for said in story.kitty)
    if missing > 0 and has_all_points and kitty.points is None:
        kitty.points = sum(points_told(card) for card in cards)
    kitty.cards = (*cards, *[ANY_CARD] * (0 if is_miscounted else missing))
    if all(map(is_named, kitty.cards)) and kitty.points == sum(map(points_told, cards)):
        kitty.points = None
    return kitty


def _is_told_by_name(card: Card, told: Counter[Card]) -> bool:
    """底里那个K, when the kitty's cards have been listed."""
    return any(is_named(other) and RANK_OF[other] == card[1:] for other in told) and card.startswith(ANY_CARD)


def _gives_every_point(said: Said) -> bool:
    fill = said.pile.fill
    return said.says("only", "no_points") or bool(fill and fill.small)
