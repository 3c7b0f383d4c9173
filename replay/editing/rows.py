"""The slots of the editor's open page, each as a line of cards."""

from typing import NotRequired

from typing_extensions import TypedDict

from replay.cards import Card, Cards
from replay.editing.slots import Slot, cards_in, plays_in
from replay.editing.work import Work
from replay.record.numbering import trick_numbers
from replay.rules.seats import SEATS, SEATS_AFTER
from replay.wording.words import Words


class Row(TypedDict):
    """One slot and its cards. `marks` stand under its name, and `outcome` after its cards."""

    slot: str
    name: str
    marks: str
    outcome: str
    cards: list[Card]
    current: bool
    picked: NotRequired[Card]


def slots_on_show(work: Work) -> list[Slot]:
    """Those of the page that is open."""
    at = work.at
    if at.kind in ("hand", "auction"):
        return [Slot(at.kind, seat) for seat in SEATS]
    if at.kind in ("buried", "kitty"):
        return [Slot("kitty"), Slot("buried")] if work.hand.deal else [Slot("buried")]
    if at.in_exchange and at.entry == len(work.hand.exchanges):
        return [Slot("shown", seat, at.entry) for seat in SEATS]
    if at.in_exchange:
        return [at._replace(kind="shown"), at._replace(kind="reburied")]
    return _slots_of_trick(work) if at.in_trick else []


def _slots_of_trick(work: Work) -> list[Slot]:
    """In the order of play. A seat whose play is missing stands where its turn came."""
    entry = work.at.entry
    seats = [play.seat for play in plays_in(work.hand, entry)]
    leader = work.leader_of(entry) or SEATS[0]
    for turn, seat in enumerate((leader, *SEATS_AFTER[leader])):
        if seat not in seats:
            seats.insert(turn, seat)
    slots = []
    for place, seat in enumerate(seats):
        again = seats[:place].count(seat)
        of_play = (Slot(kind, seat, entry, again) for kind in ("attempt", "play", "kept"))
        slots += [slot for slot in of_play if slot.kind == "play" or slot == work.at or cards_in(work.hand, slot)]
    return slots


def rows_for(work: Work, words: Words) -> list[Row]:
    rows = []
    for slot in slots_on_show(work):
        cards = cards_in(work.hand, slot)
        row = Row(
            slot=str(slot),
            name=words.seat(slot.seat) if slot.seat else words(f"row.{slot.kind}"),
            marks=" ".join(_marks(work, slot, cards, words)),
            outcome=" · ".join(_outcome(work, slot, words)),
            cards=list(work.judgement.order.sorted(cards)),
            current=slot == work.at,
        )
        if work.pointer.picked and work.pointer.picked[0] == slot:
            row["picked"] = work.pointer.picked[1]
        rows.append(row)
    return rows


def _marks(work: Work, slot: Slot, cards: Cards, words: Words) -> list[str]:
    if slot.kind in ("attempt", "kept") or (slot.in_exchange and slot.entry < len(work.hand.exchanges)):
        return [words(f"row.{slot.kind}")]
    marks = [words("row.banker")] if slot.seat == work.judgement.contract.banker else []
    if slot.kind == "hand":
        marks.insert(0, f"{len(cards)}/{work.hand_size}")
    return marks


def _outcome(work: Work, slot: Slot, words: Words) -> list[str]:
    hand = work.hand
    if slot.kind == "auction":
        bids = [turn.bid for turn in hand.bids or () if turn.seat == slot.seat]
        earlier_calls = [call.cards for call in hand.calls or () if call.seat == slot.seat][:-1]
        return [*(words("word.pass") if bid == "pass" else str(bid) for bid in bids), *map(words.cards, earlier_calls)]
    if slot.kind != "play":
        return []
    number = trick_numbers(hand)[slot.entry]
    leads = slot.seat == work.leader_of(slot.entry)
    wins = work.judgement.winners[number - 1 : number] == (slot.seat,)
    return [words(f"row.{name}") for name, is_so in (("leads", leads), ("wins", wins)) if is_so]
