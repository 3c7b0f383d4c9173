"""The card counter (记牌器): what each seat can know, for one frame."""

from typing import Any

from replay.cards import POINTS, SUIT_SYMBOLS, TRUMP
from replay.referee.judge import Judgement
from replay.referee.knowledge import cards_out, shown_by_play
from replay.referee.table import Table
from replay.rules.seats import SEATS
from replay.wording.words import Words


def counter(judgement: Judgement, table: Table, words: Words) -> dict[str, Any]:
    """`out` has, for each seat, the trumps, the point cards and the top card of each suit that it has not seen."""
    order, shown = table.order, shown_by_play(table)
    out = []
    for seat in SEATS:
        cards = cards_out(judgement, table, seat)
        tops = {order.suit[card]: card for card in reversed(cards)}
        groups = (order.of_suit(cards, TRUMP), [card for card in cards if POINTS[card]], order.sorted(tops.values()))
        out.append([" ".join(group) for group in groups])

    def suits(found: frozenset[Any]) -> str:
        return " ".join(
            SUIT_SYMBOLS.get(suit) or words("counter.trump" if suit else "counter.any")
            for suit in sorted(found, key=str)
        )

    told = [
        words.sentences(
            *(words(f"counter.{kind}", seat=seat, which=suits(found[seat])) for seat in SEATS if found[seat])
        )
        for kind, found in (("void", shown.voids), ("no_pair", shown.no_pairs))
    ]
    incomplete = any(trick.lead is None for trick in table.tricks) or not all(map(table.knows, SEATS))
    return {"out": out, "shown": [*filter(None, told), *([words("counter.incomplete")] if incomplete else [])]}
