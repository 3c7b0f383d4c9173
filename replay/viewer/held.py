"""Cards as a frame holds them."""

from collections.abc import Sequence

from replay.cards import Card
from replay.referee.positions import Position, hand_sizes
from replay.rules.order import Order
from replay.viewer.messages import MAYBE_MORE, UNKNOWN


def held(order: Order, cards: Sequence[Card], count: int = 0) -> str:
    """Sorted, and made up to `count` with unknown cards."""
    return _made_up(order.sorted(cards), count)


def hands_at(position: Position) -> list[str]:
    return [_made_up(cards, size) for cards, size in zip(position.hands, hand_sizes(position), strict=True)]


def _made_up(cards: Sequence[Card], count: int | None) -> str:
    others = [MAYBE_MORE] if count is None else [UNKNOWN] * (count - len(cards))
    return " ".join([*cards, *others])
