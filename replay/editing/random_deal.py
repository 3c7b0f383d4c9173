"""Deals the cards that a record does not place. The referee passes each try, so no rule is written again here."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain
from random import Random

from replay.analysis.dealing import plain_burial
from replay.cards import ANY_CARD, Card, all_named, is_named, points, without
from replay.editing.slots import hands_of, played_by, plays_in, with_hands, with_plays
from replay.locales import LANGUAGES
from replay.problems import RecordError, refusal
from replay.record.hand import Deal, Hand
from replay.record.invented import marked_as_invented
from replay.record.parts import LONGEST_TEXT, Translated
from replay.referee.judge import Judgement, judge, judge_from_memory
from replay.referee.memory.inference import Inference
from replay.referee.memory.slots import KITTY
from replay.referee.memory.whereabouts import Whereabouts
from replay.rules.presets import rules_for
from replay.rules.seats import SEATS
from replay.rules.vague import choices_for, sure_cards
from replay.wording import verdict
from replay.wording.words import Words

_FRESH_STARTS = 4
_TRIES_FOR_A_TRICK = 24
_TRIES_FOR_THE_HANDS = 12
# Tries that need no matching are cheap.
_QUICK_TRIES = 300
# Chance alone would seldom give a play the pair that it needs to be legal.
_PAIRING = 0.6


def with_the_rest_dealt(hand: Hand, hand_size: int, rng: Random) -> Hand:
    """Every seat gets `hand_size` cards. Raises `RecordError` if no deal is found.

    Vague cards are named too, unless no legal way to name them all turns up; then they stay as they were told.
    """
    dealer = _Dealer(hand, rng)
    for names_plays in [True] * _FRESH_STARTS + [False] * _FRESH_STARTS:
        if dealt := dealer.attempt(hand_size, names_plays=names_plays):
            dealt = dealt.in_full() or dealt
            return marked_as_invented(dealt) if _needs_warning(hand) else dealt
    raise refusal("no_deal_found")


def _needs_warning(hand: Hand) -> bool:
    """An ending that is being set up is no real hand, and a deal's last hand is simply the cards that are left."""
    if hand.position:
        return bool(hand.tricks)
    if not hand.deal:
        return True
    rules = rules_for(hand.game, hand.rules)
    short_hands = sum(len(cards) < rules.hand_size for cards in hand.deal.hands)
    kitty_is_known = not short_hands or len(hand.deal.kitty or ()) == rules.kitty
    played = [card for seat in SEATS for card in played_by(hand, seat)]
    return short_hands > 1 or not kitty_is_known or not all_named([*played, *(hand.buried or [ANY_CARD])])


def as_invented_copy(dealt: Hand) -> Hand:
    """The claims and the decision are about the real hand, and stay with that."""
    titles = {}
    for language in LANGUAGES:
        words = Words(language)
        titles[language] = words("edited.invented_title", text=verdict.title(dealt, words))[:LONGEST_TEXT]
    return dealt.changed(id=None, title=Translated(**titles), claims=None, decision=None)


class _Dealer:
    def __init__(self, hand: Hand, rng: Random) -> None:
        self._hand, self._rng = hand, rng
        # Half-filled hands cannot be judged, but the plays can be without them.
        is_half_filled = bool((hand.deal or hand.position) and judge(hand).errors)
        self._before = judge(hand.changed(deal=None, position=None) if is_half_filled and hand.deal else hand)
        self._rules = self._before.rules
        if self._before.errors and not hand.position:
            raise RecordError(self._before.errors)

    def attempt(self, hand_size: int, *, names_plays: bool) -> Hand | None:
        hand: Hand | None = self._hand
        if self._hand.deal or self._hand.position:
            hand = self._first_that_fits(partial(self._filled, self._hand, hand_size), _QUICK_TRIES)
        for seat, cards in zip(SEATS, self._hand.held or (), strict=False):
            for told in (card for card in cards if not is_named(card)):
                hand = hand and self._first_that_fits(partial(self._with_held_named, hand, seat, told), _QUICK_TRIES)
        for index in range(len(self._hand.tricks)) if names_plays else ():
            if hand and not all(all_named(play.cards) for play in plays_in(hand, index)):
                named = partial(self._with_trick_named, hand, _legal_whereabouts(hand), index)
                hand = self._first_that_fits(named, _TRIES_FOR_A_TRICK)
        if hand and not all_named(hand.buried or ANY_CARD):
            hand = self._first_that_fits(
                partial(self._with_kitty, hand, _legal_whereabouts(hand)), _TRIES_FOR_THE_HANDS
            )
        if hand and not (hand.deal or hand.position):
            hand = self._first_that_fits(partial(self._with_deal, hand, _legal_whereabouts(hand)), _TRIES_FOR_THE_HANDS)
        return hand

    def _first_that_fits(self, make: Callable[[], Hand], tries: int) -> Hand | None:
        for _ in range(tries):
            with suppress(RecordError):
                hand = make()
                if self._is_no_worse(judge(hand)):
                    return hand
        return None

    def _is_no_worse(self, after: Judgement) -> bool:
        """Chance must not accuse anyone, nor overrule the table's count."""
        before = self._before
        if after.errors or (after.hides_a_fault and not before.hides_a_fault):
            return False
        known = {(found.trick, found.seat) for found in before.violations}
        if any((found.trick, found.seat) not in known for found in after.violations):
            return False
        return _agrees_with_table(after) or not _agrees_with_table(before)

    def _filled(self, hand: Hand, hand_size: int) -> Hand:
        """A deal or an ending with full hands. A seat is first given the cards that it is seen to play."""
        hands = [list(cards) for cards in hands_of(hand)]
        kitty = list(filter(is_named, (hand.deal.kitty if hand.deal else hand.buried) or ()))
        for seat, cards in zip(SEATS, hands, strict=True):
            takes_kitty = bool(hand.deal) and seat == self._before.contract.banker
            seen = [*played_by(hand, seat), *((hand.buried or ()) if takes_kitty else ())]
            cards += without(filter(is_named, seen), cards + kitty if takes_kitty else cards)
            while takes_kitty and len(cards) > hand_size:
                kitty.append(cards.pop())
        free = without(self._rules.deck, [*kitty, *(card for cards in hands for card in cards)])
        self._rng.shuffle(free)
        for cards in hands:
            while len(cards) < hand_size and free:
                cards.append(free.pop())
        hand = with_hands(hand, tuple(map(self._before.order.sorted, hands)))
        if hand.deal and hand.deal.kitty is not None:
            hand = hand.changed(deal=hand.deal.changed(kitty=(*kitty, *free)))
        return hand

    def _with_held_named(self, hand: Hand, seat: int, told: Card) -> Hand:
        held = list(hand.held or ())
        choices = sorted(choices_for(self._before.order, told)) or [told]
        held[seat - 1] = (*without(held[seat - 1], [told]), self._rng.choice(choices))
        return hand.changed(held=held)

    def _with_trick_named(self, hand: Hand, cards: Whereabouts, index: int) -> Hand:
        plays = plays_in(hand, index)
        slots = [cards.slots_in(play.seat, index) for play in plays]
        drawn = self._drawn(cards, (slot for of_play in slots for slot in of_play))
        named = (
            play.changed(cards=[drawn[slot] for slot in of_play]) for play, of_play in zip(plays, slots, strict=True)
        )
        return with_plays(hand, index, tuple(named))

    def _with_kitty(self, hand: Hand, cards: Whereabouts) -> Hand:
        order, banker = self._before.order, self._before.contract.banker
        says_nothing = hand.buried is None and hand.kitty_points is None and not hand.tricks
        if hand.deal and banker and says_nothing:
            taken = hand.deal.hands[banker - 1] + hand.deal.kitty_in(self._rules.deck)
            return hand.changed(buried=plain_burial(order, taken))
        slots = cards.slots_in(KITTY, None)
        return hand.changed(buried=order.sorted(self._drawn(cards, slots, hand.kitty_points).values()))

    def _with_deal(self, hand: Hand, cards: Whereabouts) -> Hand:
        """Nothing says which cards the banker picked up, so he is taken to have buried the kitty as it was."""
        slots = {seat: cards.slots_from(seat, 0) for seat in SEATS}
        drawn = self._drawn(cards, chain(*slots.values()))
        hands = [self._before.order.sorted(drawn[slot] for slot in slots[seat]) for seat in SEATS]
        return hand.changed(held=None, deal=Deal(hands=tuple(hands), kitty=hand.buried))

    def _drawn(self, cards: Whereabouts, slots: Iterable[int], worth: int | None = None) -> dict[int, Card]:
        """A card for each slot, such that the rest of the deck still has somewhere to lie."""
        cards, wanting = cards.copy(), list(slots)
        self._rng.shuffle(wanting)
        drawn: dict[int, Card] = {}
        while wanting:
            slot = wanting.pop()
            choices = sorted(cards.choices(slot))
            if worth is not None:
                rest, left = cards.points(wanting), worth - points(drawn.values())
                choices = [card for card in choices if rest.holds(left - points([card]))] or choices
            elif self._rng.random() < _PAIRING:
                choices = _partners(cards, slot, choices) or choices
            drawn[slot] = self._rng.choice(choices)
            cards.narrow([slot], frozenset([drawn[slot]]))
            cards.settle()
        return drawn


def _partners(cards: Whereabouts, slot: int, choices: list[Card]) -> list[Card]:
    """The choices that would pair with another card of the slot's play."""
    seat, stretch, _ = cards.slots[slot]
    beside = [] if stretch is None else [other for other in cards.slots_in(seat, stretch) if other != slot]
    keys = {cards.order.pair_key[card] for card in sure_cards(map(cards.choices, beside))}
    return [card for card in choices if cards.order.pair_key[card] in keys]


def _legal_whereabouts(hand: Hand) -> Whereabouts:
    """Where each card can lie, given the voids that the play has shown."""
    judgement, recalled = judge_from_memory(hand)
    if recalled is None:
        raise RecordError(judgement.errors) if judgement.errors else refusal("no_deal_found")
    proved = [violation for violation in judgement.violations if violation.trick]
    return Inference(recalled.cards, proved, trusting=not judgement.hides_a_fault).cards


def _agrees_with_table(judgement: Judgement) -> bool:
    counted, found = judgement.hand.table_points, judgement.score.defender_points
    return counted is None or found is None or counted == found
