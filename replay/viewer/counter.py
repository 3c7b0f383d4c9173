"""The card counter (记牌器): what each seat can know, for one frame."""

from collections.abc import Iterable

from replay.cards import POINTS, SUIT_SYMBOLS, TRUMP
from replay.referee.judge import Judgement
from replay.referee.knowledge import cards_out, shown_by_play
from replay.referee.table import Table
from replay.rules.seats import SEATS
from replay.viewer.messages import CardCounter
from replay.wording.words import Words


def counter(judgement: Judgement, table: Table, words: Words) -> CardCounter:
    shown = shown_by_play(table)
    remarks = []
    for key, suits_by_seat in (("counter.void", shown.voids), ("counter.no_pair", shown.no_pairs)):
        told = [
            words(key, seat=seat, which=_suit_names(suits, words)) for seat, suits in suits_by_seat.items() if suits
        ]
        if told:
            remarks.append(words.sentences(*told))
    has_missed_tricks = any(trick.lead is None for trick in table.tricks)
    if has_missed_tricks or not all(map(table.knows, SEATS)):
        remarks.append(words("counter.incomplete"))
    return {"out": [_unseen(judgement, table, seat) for seat in SEATS], "shown": remarks}


def _unseen(judgement: Judgement, table: Table, seat: int) -> list[str]:
    order, cards = table.order, cards_out(judgement, table, seat)
    trumps = order.of_suit(cards, TRUMP)
    point_cards = [card for card in cards if POINTS[card]]
    top_of_suit = {order.suit[card]: card for card in reversed(cards)}
    return [" ".join(group) for group in (trumps, point_cards, order.sorted(top_of_suit.values()))]


def _suit_names(suits: Iterable[str | None], words: Words) -> str:
    def name(suit: str | None) -> str:
        if suit is None:
            return words("counter.any")
        return SUIT_SYMBOLS.get(suit) or words("counter.trump")

    return " ".join(map(name, sorted(suits, key=str)))
