"""Exchanges of the kitty (炒地皮) in the editor. Each has a page, with the cards shown and the cards buried."""

from replay.cards import Cards
from replay.record.hand import Exchange, Hand
from replay.rules.calling import suit_called
from replay.rules.presets import rules_for


def with_shown(hand: Hand, index: int, seat: int, cards: Cards) -> Hand:
    """`index` may be one past the last exchange. With no cards left, the exchange goes."""
    exchanges = list(hand.exchanges)
    if not cards:
        del exchanges[index]
    elif index == len(exchanges):
        exchanges.append(Exchange(seat=seat, cards=cards))
    else:
        exchanges[index] = exchanges[index].changed(cards=cards)
    changed = hand.changed(exchanges=exchanges or None)
    # The last call names trump, so a stated trump follows it, and is asked for again if no call is left.
    before, after = _last_called(hand), _last_called(changed)
    return changed.changed(trump=after) if hand.trump and after != before else changed


def with_reburied(hand: Hand, index: int, cards: Cards) -> Hand:
    exchanges = list(hand.exchanges)
    exchanges[index] = exchanges[index].changed(buried=cards or None)
    return hand.changed(exchanges=exchanges)


def _last_called(hand: Hand) -> str | None:
    calls = (*(hand.calls or ()), *hand.exchanges)
    return suit_called(rules_for(hand.game, hand.rules), calls[-1].cards) if calls else None
