"""Most plays are one card, and there are only 216 of those. They are frozen, so hands can share them."""

from functools import cache
from typing import Any

from replay.cards import ALL_CARDS
from replay.record.parts import Play
from replay.rules.seats import SEATS


@cache
def _single_plays() -> dict[str, dict[int, Play]]:
    return {card: {seat: Play(seat=seat, cards=(card,)) for seat in SEATS} for card in ALL_CARDS}


def with_single_plays_made(data: dict[str, Any]) -> dict[str, Any]:
    """A hand's data, with less left to validate. Whatever is not plainly such a play stays as it is."""
    made, tricks = _single_plays(), []
    try:
        for trick in data["tricks"]:
            plays = []
            for play in trick:
                seat, cards = play["seat"], play["cards"]
                is_plain = len(play) == 2 and len(cards) == 1 and type(seat) is int
                plays.append(made[cards[0]][seat] if is_plain else play)
            tricks.append(plays if type(trick) is list else trick)
    except (LookupError, TypeError):
        return data
    return data | {"tricks": tricks} if tricks else data
