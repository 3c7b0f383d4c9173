"""The kitty, from all that a message says of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from replay.cards import ANY_CARD, RANK_OF, Card, Cards, all_named, is_named
from replay.formats.drafts import Choice
from replay.formats.messages.events import Said, Story
from replay.formats.messages.inquiry import KEEP, Inquiry, text_choices
from replay.formats.messages.meant import cards_meant, points_told
from replay.rules.order import Order


@dataclass
class Kitty:
    cards: Cards | None = None
    points: int | None = None


def kitty_told(story: Story, order: Order, inquiry: Inquiry) -> Kitty:
    points, cards = _points(story, inquiry), _cards(story, order)
    if not cards:
        return Kitty(None, points)
    size = order.rules.kitty
    is_misburied = "misburied" in story.kinds
    if len(cards) > size and not is_misburied:
        inquiry.doubt(story.kitty[-1].clause.span, "kitty_size", [KEEP], count=len(cards), due=size)
    if len(cards) < size and not is_misburied and _is_told_as_all(story.kitty[-1], cards):
        choices = [Choice("more", "and_more"), Choice("misburied", "misburied")]
        answer = inquiry.doubt(story.kitty[-1].clause.span, "kitty_size", choices, count=len(cards), due=size)
        is_misburied = answer == "misburied"
    shown = sum(map(points_told, cards))
    untold = 0 if is_misburied else size - len(cards)
    if untold > 0 and points is None and _shows_every_point(story, cards):
        points = shown
    whole = (*cards, *[ANY_CARD] * untold)
    return Kitty(whole, None if all_named(whole) and points == shown else points)


def is_last_burial(story: Story, inquiry: Inquiry) -> bool:
    """After an exchange, the kitty that a message tells may be the banker's, which no longer counts."""
    for said in (*story.kitty, *story.kitty_points)[:1]:
        choices = [Choice("last", "last_burial"), Choice("earlier", "earlier_burial")]
        return inquiry.doubt(said.clause.span, "last_burial", choices) == "last"
    return True


def _points(story: Story, inquiry: Inquiry) -> int | None:
    amounts = list(dict.fromkeys(total.amount for total in story.kitty_points))
    if len(amounts) < 2:
        return amounts[0] if amounts else None
    first, last = story.kitty_points[0].clause.span, story.kitty_points[-1].clause.span
    answer = inquiry.ask("kitty_points", "two_versions", text_choices(amounts), last, other=inquiry.words(first))
    return int(answer) if answer else None


def _cards(story: Story, order: Order) -> list[Card]:
    """底里那个K adds nothing to a list that already has a king."""
    told: Counter[Card] = Counter()
    for said in story.kitty:
        told |= Counter(cards_meant(order, said.pile.cards))
    named_ranks = {ANY_CARD + RANK_OF[card] for card in told if is_named(card)}
    return [card for card in told.elements() if card not in named_ranks]


def _is_told_as_all(said: Said, cards: Sequence[Card]) -> bool:
    """只扣了三张：红桃4 红桃7 方块9. The 只 of 只扣了一个K is about points."""
    is_limited = said.says("only") and said.says("buries") and not said.pile.fill
    return is_limited and not all(map(points_told, cards))


def _shows_every_point(story: Story, cards: Sequence[Card]) -> bool:
    """Whoever names only the point cards of the kitty is counting it."""
    if any(said.says("no_points") or (said.pile.fill and said.pile.fill.small) for said in story.kitty):
        return True
    if any(said.says("doubted") for said in story.kitty):
        return False
    return all(map(points_told, cards)) or any(said.says("only") for said in story.kitty)
