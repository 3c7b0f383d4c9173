"""The keys of the editor's pad, and which of them are used up or in the seat's hand."""

from collections import Counter
from contextlib import suppress

from typing_extensions import TypedDict

from replay.cards import ANY_CARD, DISCARD, SMALL_CARD, SUITS, TRUMP, VAGUE_CARDS, Card, without
from replay.editing.placing import takes_vague_cards, undealt_cards
from replay.editing.questions import Answer, Question
from replay.editing.slots import hands_of, last_burial, played_by
from replay.editing.standing import cards_wanting
from replay.editing.work import Work
from replay.problems import RecordError
from replay.recorder.view import pad_rows
from replay.referee.burials import held_at_start
from replay.rules.seats import SEATS
from replay.rules.vague import choices_for
from replay.wording.words import Words


class Pad(TypedDict):
    """`rows` has the keys of each suit. Vague ones can be pressed only with `takes_vague`."""

    rows: list[list[Card]]
    unused: dict[Card, int]
    held: list[Card]
    takes_vague: bool


def pad_for(work: Work) -> Pad:
    """Each suit's row ends with its vague cards, and with one card that has no suit."""
    *suits, jokers = pad_rows(work.rules.deck)
    suitless = [*jokers, DISCARD + ANY_CARD, ANY_CARD]
    if not jokers:
        suitless = [SMALL_CARD, DISCARD + SMALL_CARD, *suitless]
    letters = [TRUMP if suit == work.judgement.contract.trump else suit for suit in SUITS]
    rows = [
        [*row, suit + SMALL_CARD, suit + ANY_CARD, last]
        for suit, row, last in zip(letters, suits, suitless, strict=True)
    ]
    takes_vague = takes_vague_cards(work.hand, work.pointer.picked[0] if work.pointer.picked else work.at)
    return Pad(rows=rows, unused=dict(Counter(_unused(work))), held=_held(work), takes_vague=takes_vague)


def _unused(work: Work) -> list[Card]:
    """The copies that the record has not yet put in any place like this one."""
    hand, deck = work.hand, work.rules.deck
    played = [card for seat in SEATS for card in played_by(hand, seat)]
    # Cards that were shown, or buried and taken up again, may be anywhere by now.
    if work.at.kind in ("auction", "shown") or (work.at.is_burial and work.at != last_burial(hand)):
        return list(deck)
    if work.at.in_trick or (work.at.is_burial and hand.deal):
        return without(sum(hands_of(hand), ()) if hand.position else deck, [*played, *(hand.last_buried or ())])
    if hand.deal or hand.position:
        return undealt_cards(work)
    others = [seat for seat in SEATS if seat != work.at.seat]
    seen_only_in_play = [card for seat in others for card in without(played_by(hand, seat), hands_of(hand)[seat - 1])]
    return without(undealt_cards(work), seen_only_in_play)


def _held(work: Work) -> list[Card]:
    """What the seat that is being edited is known to have left."""
    hand, at, banker = work.hand, work.at, work.judgement.contract.banker
    if hand.deal and hand.exchanges and banker and not cards_wanting(work):
        return _held_with_exchanges(work, banker)
    seat = banker if at.kind == "buried" and hand.deal else at.seat if at.in_trick else None
    if not seat:
        return []
    cards = list(hands_of(hand)[seat - 1])
    if hand.deal and seat == banker and not cards_wanting(work):
        cards = without([*cards, *hand.deal.kitty_in(work.rules.deck)], hand.buried or ())
    return [card for card in without(cards, played_by(hand, seat)) if card not in VAGUE_CARDS]


def _held_with_exchanges(work: Work, banker: int) -> list[Card]:
    hand, at = work.hand, work.at
    seat = banker if at.kind == "buried" else at.seat
    if not seat or not (at.in_trick or at.is_burial or at.in_exchange):
        return []
    so_far = hand.exchanges if at.in_trick else hand.exchanges[: at.entry + (at.kind == "reburied")]
    with suppress(RecordError):
        cards = held_at_start(hand.changed(exchanges=so_far), work.rules, banker).least[seat]
        return without(cards, played_by(hand, seat)) if at.in_trick else cards
    return []


def other_vague_cards(work: Work, pad: Pad, words: Words) -> Question:
    on_pad = {card for row in pad["rows"] for card in row}
    order = work.judgement.order
    possible = [card for card in VAGUE_CARDS if choices_for(order, card) and not card.startswith(order.trump)]
    others = [card for card in possible if card not in on_pad]
    answers = [Answer(tap=f"card:{card}", label=words.card(card)) for card in others]
    return Question(text=words("asks.vague"), note=words("asks.vague_note"), answers=answers)
