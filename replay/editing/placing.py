"""Putting a card into a slot, taking one out, and moving one.

A record has no empty plays, so "any card" stands in for those that are still to be tapped, and gives way to them.
"""

from dataclasses import replace

from replay.cards import ANY_CARD, Card, Cards, all_named, is_named, without
from replay.editing.slots import Slot, cards_in, hands_of, last_burial, place_of, plays_in, with_cards, with_plays
from replay.editing.work import Work
from replay.problems import refusal
from replay.record import corrections, omissions
from replay.record.corrections import Spot
from replay.record.hand import Call, Deal, Hand
from replay.record.numbering import trick_numbers
from replay.record.parts import Play
from replay.referee.facts import Remark
from replay.rules.seats import SEATS
from replay.rules.vague import choices_for


def takes_vague_cards(hand: Hand, slot: Slot) -> bool:
    return slot.in_trick or slot.is_burial or (slot.kind == "hand" and not hand.deal)


def starting_slots(hand: Hand) -> list[Slot]:
    """Those among which the deck is shared out."""
    return [*(Slot("hand", seat) for seat in SEATS), Slot("kitty") if hand.deal else last_burial(hand)]


def undealt_cards(work: Work) -> list[Card]:
    dealt = [card for slot in starting_slots(work.hand) for card in cards_in(work.hand, slot)]
    return without(work.rules.deck, dealt)


def put(work: Work, slot: Slot, card: Card) -> Work:
    card = _as_taken(work, slot, card)
    work = _freed(work, slot, card)
    if slot.kind == "auction":
        return work.having(_called(work.hand, slot, card))
    if slot.in_trick:
        return _put_in_trick(work, slot, card)
    if slot.kind == "hand" and not is_named(card):
        # The record must state the trump that gives a vague card its meaning, even if the calls imply it.
        work = work.having(work.hand.changed(trump=work.judgement.contract.trump))
    cards = cards_in(work.hand, slot)
    if slot.is_burial:
        cards = cards or (ANY_CARD,) * work.rules.kitty
        cards = _filled_in(cards, card) if card != ANY_CARD or len(cards) >= work.rules.kitty else (*cards, card)
        return work.having(_with_buried(work, slot, cards))
    return _as_deal_if_whole(work.having(with_cards(work.hand, slot, (*cards, card))))


def _as_taken(work: Work, slot: Slot, card: Card) -> Card:
    """Every card of an ending is named, so there a vague card stands for the lowest that is free."""
    if is_named(card):
        return card
    if not takes_vague_cards(work.hand, slot):
        raise refusal("names_its_cards")
    if slot.kind != "hand" or not work.hand.position:
        return card
    order = work.judgement.order
    fitting = [free for free in undealt_cards(work) if free in choices_for(order, card)]
    if not fitting:
        raise refusal("none_left", card=card)
    return min(fitting, key=order.height.__getitem__)


def _freed(work: Work, slot: Slot, card: Card) -> Work:
    """A card that has been dealt already moves from where it lay."""
    shared = starting_slots(work.hand)
    if slot not in shared or not is_named(card) or card in undealt_cards(work):
        return work
    holder = next((other for other in shared if other != slot and card in cards_in(work.hand, other)), None)
    if holder is None:
        raise refusal("here_already", card=card)
    remark = Remark("moved_from_hand" if holder.seat else "moved_from_kitty", {"card": card, "seat": holder.seat})
    return replace(take_out(work, holder, card), remark=remark)


def _filled_in(cards: Cards, card: Card) -> Cards:
    return _exchanged(cards, ANY_CARD, card) if ANY_CARD in cards else (*cards, card)


def _exchanged(cards: Cards, old: Card, new: Card) -> Cards:
    place = cards.index(old)
    return (*cards[:place], new, *cards[place + 1 :])


def _with_buried(work: Work, slot: Slot, cards: Cards) -> Hand:
    says_nothing = cards == (ANY_CARD,) * work.rules.kitty
    return with_cards(work.hand, slot, () if says_nothing else cards)


def _called(hand: Hand, slot: Slot, card: Card) -> Hand:
    """The cards that a seat shows in a row are one call."""
    calls = hand.calls or ()
    if calls and calls[-1].seat == slot.seat:
        return with_cards(hand, slot, (*calls[-1].cards, card))
    return hand.changed(calls=(*calls, Call(seat=slot.seat, cards=(card,))))


def _as_deal_if_whole(work: Work) -> Work:
    """Four remembered hands that are whole leave the kitty, and so make a deal, which the engine can use."""
    hand = work.hand
    if (
        hand.deal
        or hand.position
        or hand.exchanges
        or any(len(cards) != work.rules.hand_size for cards in hands_of(hand))
    ):
        return work
    held = sum(hands_of(hand), ())
    kitty = tuple(without(work.rules.deck, held))
    if not all_named(held) or work.judgement.errors:
        return work
    dealt = work.having(hand.changed(held=None, deal=Deal(hands=hands_of(hand), kitty=kitty), buried=kitty))
    is_judged_alike = not dealt.judgement.errors and all(found.trick for found in dealt.judgement.violations)
    return dealt if is_judged_alike else work


def _put_in_trick(work: Work, slot: Slot, card: Card) -> Work:
    is_new = place_of(plays_in(work.hand, slot.entry), slot) is None
    if is_new:
        work = _with_blank_play(work, slot)
    cards = cards_in(work.hand, slot)
    if slot.kind != "play":
        return work.having(with_cards(work.hand, slot, (*cards, card)))
    leads = place_of(plays_in(work.hand, slot.entry), slot) == 0
    lengthens_lead = leads and card == ANY_CARD and not is_new
    cards = (*cards, card) if lengthens_lead else _filled_in(cards, card)
    return work.having(_with_played(work.hand, slot, cards))


def _with_played(hand: Hand, slot: Slot, cards: Cards) -> Hand:
    """Plays of which nothing is known stay as long as the lead."""
    hand = with_cards(hand, slot, cards)
    lead, *followers = plays_in(hand, slot.entry)
    if lead.seat != slot.seat:
        return hand
    blank = (ANY_CARD,) * len(lead.cards)
    followers = [play.changed(cards=blank) if set(play.cards) == {ANY_CARD} else play for play in followers]
    return with_plays(hand, slot.entry, (lead, *followers))


def _with_blank_play(work: Work, slot: Slot) -> Work:
    """In the last trick, the seats that have been passed over get one too."""
    if not slot.seat:
        raise refusal("tap_the_leader")
    if slot.entry == len(work.hand.tricks):
        leader = work.leader_of(slot.entry) or slot.seat
        lead = Play(seat=leader, cards=(ANY_CARD,))
        work = work.having(with_plays(closed_off(work, slot.entry - 1), slot.entry, (lead,))).pointing(leader=None)
    seats = [slot.seat]
    turns = work.round_of(slot.entry, plays_in(work.hand, slot.entry)[0].seat)
    if slot.entry == len(work.hand.tricks) - 1 and slot.seat in turns:
        seats = turns[: turns.index(slot.seat) + 1]
    return work.having(_with_blanks(work.hand, slot.entry, seats))


def closed_off(work: Work, index: int) -> Hand:
    """The hand, with every seat's play in a trick that another is about to follow."""
    plays = plays_in(work.hand, index) if index >= 0 else ()
    return _with_blanks(work.hand, index, work.round_of(index, plays[0].seat)) if plays else work.hand


def _with_blanks(hand: Hand, index: int, seats: list[int]) -> Hand:
    plays = plays_in(hand, index)
    for seat in seats:
        if all(play.seat != seat for play in plays):
            blank = Play(seat=seat, cards=(ANY_CARD,) * len(plays[0].cards))
            hand = omissions.with_play_added(hand, trick_numbers(hand)[index], blank)
    return hand


def take_out(work: Work, slot: Slot, card: Card) -> Work:
    """A card leaves "any card" behind where one is due. Taking that out too makes the play or the kitty short."""
    hand, cards = work.hand, cards_in(work.hand, slot)
    fewer, blanked = tuple(without(cards, [card])), _exchanged(cards, card, ANY_CARD)
    if slot.kind == "shown" and not fewer and cards_in(hand, slot._replace(kind="reburied")):
        raise refusal("exchange_has_burial")
    if slot.is_burial:
        is_due = card != ANY_CARD and len(cards) <= work.rules.kitty
        return work.having(_with_buried(work, slot, blanked if is_due else fewer))
    if slot.kind != "play":
        return work.having(with_cards(hand, slot, fewer))
    plays = plays_in(hand, slot.entry)
    place = place_of(plays, slot)
    assert place is not None
    is_latest = slot.entry == len(hand.tricks) - 1 and place == len(plays) - 1 and not plays[place].attempt
    if not fewer and (card == ANY_CARD or is_latest):
        return without_play(work, slot)
    is_due = card != ANY_CARD and len(cards) <= (len(plays[0].cards) if place else 1)
    return work.having(_with_played(hand, slot, blanked if is_due else fewer))


def without_play(work: Work, slot: Slot) -> Work:
    plays = plays_in(work.hand, slot.entry)
    place = place_of(plays, slot)
    if place is None:
        return work
    if len(plays) == 1 and slot.entry == len(work.hand.tricks) - 1:
        work = work.pointing(leader=slot.seat)
    return work.having(omissions.without_play(work.hand, trick_numbers(work.hand)[slot.entry], place))


def replaced(work: Work, slot: Slot, old: Card, new: Card) -> Work:
    """If the new card has been dealt to another, the two change places."""
    new = _as_taken(work, slot, new)
    shared = starting_slots(work.hand)
    if slot in shared and is_named(new) and new != old and new not in undealt_cards(work):
        holder = next((other for other in shared if other != slot and new in cards_in(work.hand, other)), None)
        if holder is None:
            raise refusal("here_already", card=new)
        return swapped(work, (slot, old), (holder, new))
    return work.having(_rewritten(work.hand, slot, old, new))


def _rewritten(hand: Hand, slot: Slot, old: Card, new: Card) -> Hand:
    return with_cards(hand, slot, _exchanged(cards_in(hand, slot), old, new))


def swapped(work: Work, first: tuple[Slot, Card], second: tuple[Slot, Card]) -> Work:
    """If played cards change seats, the starting hands follow."""
    hand = work.hand
    spots = _spot(hand, *first), _spot(hand, *second)
    if spots[0] and spots[1]:
        hand = corrections.with_swap(hand, spots[0], spots[1], work.judgement.contract.banker)
    else:
        for (slot, old), (_, new) in ((first, second), (second, first)):
            hand = _rewritten(hand, slot, old, _as_taken(work, slot, new))
    return replace(work.having(hand), remark=Remark("swapped", {"card": first[1], "other_card": second[1]}))


def _spot(hand: Hand, slot: Slot, card: Card) -> Spot | None:
    if not is_named(card) or slot.again:
        return None
    if slot.kind == "play":
        return Spot(card, "play", slot.seat, trick_numbers(hand)[slot.entry])
    return Spot(card, "buried") if slot == last_burial(hand) else None


def moved(work: Work, source: Slot, card: Card, target: Slot) -> Work:
    """A hand lists the cards that a seat began with, so a card that goes from there into a play stays listed."""
    shared = starting_slots(work.hand)
    if source.kind in ("hand", "kitty") and target not in shared:
        return put(work, target, card)
    if source in shared:
        return put(take_out(work, source, card), target, card)
    return take_out(put(work, target, card), source, card)
