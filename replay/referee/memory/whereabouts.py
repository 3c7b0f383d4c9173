"""Where each card of the deck can have lain, given what the record says of the cards."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import reduce
from operator import or_

from replay.cards import ANY_CARD, DISCARD, SMALL_CARD, Card, all_named, is_named
from replay.referee.memory import clashes
from replay.referee.memory.facts import Span
from replay.referee.memory.matching import Matching, cards_in, choices_in, copy_bit, mask_of, points_in
from replay.referee.memory.outline import Outline
from replay.referee.memory.slots import EARLIER, KITTY, Holding, Slot, held_copies, holdings_of, slots_of
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.rules.vague import Choices, VaguePlay, choices_for, sure_cards

_DISCARDS = frozenset((DISCARD + ANY_CARD, DISCARD + SMALL_CARD))


class Whereabouts:
    """The cards that each slot may hold. Raises `RecordError` as soon as no deal fits."""

    def __init__(self, outline: Outline, order: Order, trump_known: bool) -> None:
        self.outline, self.order = outline, order
        self.holdings = holdings_of(outline)
        self.slots: list[Slot] = []
        self._masks: list[int] = []
        self._slots_in: dict[tuple[int, int | None], list[int]] = defaultdict(list)
        self._slots_of: dict[int, list[int]] = defaultdict(list)
        for index, (slot, choices) in enumerate(slots_of(outline, order, trump_known)):
            if not choices:
                raise clashes.no_such_card(outline, order, slot)
            self.slots.append(slot)
            self._masks.append(mask_of(choices))
            self._slots_in[slot.seat, slot.stretch].append(index)
            self._slots_of[slot.seat].append(index)
        self._played_by = {
            seat: [slot for slot in self._slots_of[seat] if self.slots[slot].stretch is not None] for seat in SEATS
        }
        self._vague_holdings = [holding for holding in self.holdings if not all_named(holding.cards)]
        # What is worked out from the masks, kept until they change.
        self._tricks: dict[int | None, list[VaguePlay]] = {}
        self._sure: dict[int, list[int]] = {}
        self._owners = self._claim_copies()
        self._deck = sum(copy_bit(card, copy) for card in set(order.rules.deck) for copy in range(order.rules.decks))
        self._place_named_cards()
        self._place_vague_holdings()
        self._unsettled = True
        self.twice: Choices = frozenset()
        self.settle()

    def copy(self) -> "Whereabouts":
        twin = copy(self)
        twin._masks, twin._tricks, twin._sure = list(self._masks), dict(self._tricks), dict(self._sure)
        return twin

    def choices(self, slot: int) -> Choices:
        return choices_in(self._masks[slot])

    def slots_in(self, seat: int, stretch: int | None) -> list[int]:
        return self._slots_in[seat, stretch]

    def trick(self, index: int) -> list[VaguePlay]:
        if index not in self._tricks:
            self._tricks[index] = [
                VaguePlay(
                    tuple([choices_in(self._masks[slot]) for slot in self._slots_in[play.seat, index]]),
                    place > 0 and not _DISCARDS.isdisjoint(play.cards),
                )
                for place, play in enumerate(self.outline.stretches[index].plays)
            ]
        return self._tricks[index]

    def narrow(self, slots: Iterable[int], choices: Choices) -> None:
        allowed = mask_of(choices)
        for slot in slots:
            if self._masks[slot] & ~allowed:
                self._masks[slot] &= allowed
                self._unsettled = True
                self._tricks.pop(self.slots[slot].stretch, None)
                if not self._masks[slot]:
                    raise clashes.card_ruled_out(self.outline, self.slots[slot])

    def settle(self) -> bool:
        """Rule out each card that a slot has in no whole deal. Returns whether there was anything to do."""
        if not self._unsettled:
            return False
        matching = Matching(self._masks)
        for slot in range(len(self.slots)):
            if not matching.add(slot):
                rivals = [self.slots[other] for bit, other in matching.holder.items() if bit & matching.contested]
                raise clashes.too_few_cards(
                    self.outline, self.order, self.slots[slot], rivals, self._homeless(matching)
                )
        for slot, mask in matching.usable().items():
            self._masks[slot] = mask
        self._tricks, self._sure = {}, {}
        if self.order.rules.decks > 1:
            self._choose_copies()
            placed = sure_cards(map(choices_in, self._masks))
            self.twice = frozenset(self.order.rules.deck).difference(placed)
        self._unsettled = False
        return True

    def _choose_copies(self) -> None:
        """A slot whose card has become known takes one copy of it, as a named card does."""
        for slot, mask in enumerate(self._masks):
            if mask.bit_count() == 2 and len(choices_in(mask)) == 1 and self.slots[slot].seat != EARLIER:
                chosen = mask & -mask
                self._masks[:] = [other & ~chosen for other in self._masks]
                self._masks[slot] = chosen

    def slots_from(self, seat: int, index: int) -> list[int]:
        """The slots of the cards that the seat surely had at the start of a stretch."""
        played = self._played_by[seat]
        later = played[bisect_left(played, index, key=lambda slot: self.slots[slot].stretch or 0) :]
        return later if self.outline.gap_between(0, index) else later + self._slots_in[seat, None]

    def sure_hand(self, seat: int, index: int) -> list[Card]:
        """The named cards that the seat had at the start of a stretch, in every deal that fits."""
        return cards_in(self._sure_mask(seat, index))

    def sure_count(self, seat: int, index: int, choices: Choices) -> int:
        """How many of the `sure_hand` are among these."""
        return (self._sure_mask(seat, index) & mask_of(choices)).bit_count()

    def _sure_mask(self, seat: int, index: int) -> int:
        if seat not in self._sure:
            self._sure[seat] = list(self._sure_masks(seat))
        return self._sure[seat][index]

    def _sure_masks(self, seat: int) -> Iterator[int]:
        """For each stretch: the cards that can be nowhere else, and those seen in the hand and not played since."""
        elsewhere = self._union(slot for other, slots in self._slots_of.items() if other != seat for slot in slots)
        seen_at: dict[int, int] = defaultdict(int)
        for bit, holding in self._owners.items():
            if holding.seat == seat and not holding.or_in:
                seen_at[holding.since] |= bit
        seen, played = sum(seen_at.values()), 0
        for index in range(len(self.outline.stretches) + 1):
            yield (self._deck & ~elsewhere | seen) & ~played
            played |= self._union(self._slots_in[seat, index])
            if index in self.outline.gaps:
                elsewhere |= self._union(self._slots_in[seat, None])
                seen = sum(cards for since, cards in seen_at.items() if since > index)

    def _union(self, slots: Iterable[int]) -> int:
        return reduce(or_, map(self._masks.__getitem__, slots), 0)

    def surely_has(self, seat: int, index: int, choices: Choices) -> bool:
        """Whether the seat had one of these cards at the start of a stretch, in every deal that fits."""
        others = ~mask_of(choices)
        if self.sure_count(seat, index, choices):
            return True
        if not all(self._masks[slot] & others for slot in self.slots_from(seat, index)):
            return True
        return any(held <= choices for _, held in self._vague_held(seat, index))

    def vague_hand(self, seat: int, index: int) -> list[tuple[Card, Choices]]:
        """Vague cards that the seat had at the start of a stretch. Two of these may be the same card."""
        slots = self.slots_from(seat, index)
        found = [(self.slots[slot].told, self.choices(slot)) for slot in slots if not is_named(self.slots[slot].told)]
        return found + self._vague_held(seat, index)

    def _vague_held(self, seat: int, index: int) -> list[tuple[Card, Choices]]:
        """Those that the record says it held, and that it cannot have played since."""
        found = []
        for holding in self._vague_holdings:
            if holding.seat == seat and not self.outline.gap_between(holding.since, index):
                since = [slot for stretch in range(holding.since, index) for slot in self._slots_in[seat, stretch]]
                for told in (told for told in holding.cards if not is_named(told)):
                    choices = choices_for(self.order, told)
                    if all(choices.isdisjoint(self.choices(slot)) for slot in since):
                        found.append((told, choices))
        return found

    def possible_hand(self, seat: int, index: int) -> list[Card]:
        """Every card that the seat may have had at the start of a stretch."""
        return cards_in(self._union(self._slots_open_to(Holding(seat, index, ()))))

    def points(self, slots: Iterable[int]) -> Span:
        """The least and the most that these slots can be worth together."""
        return points_in(tuple(self._masks[slot] for slot in slots))

    def kitty(self) -> Sequence[Card] | None:
        """The buried cards, if every deal that fits has the same."""
        slots = self._slots_of[KITTY]
        mask = self._union(slots)
        return cards_in(mask) if mask.bit_count() == len(slots) else None

    def _slots_open_to(self, holding: Holding) -> list[int]:
        """Where a held card can have gone."""
        outline, seat = self.outline, holding.seat
        stretches = range(holding.since, len(outline.stretches))
        slots = [slot for stretch in stretches for slot in self._slots_in[seat, stretch]]
        gaps = [gap for gap in outline.gaps if gap >= holding.since and outline.counts_before(gap)[seat]]
        if gaps or outline.counts[seat]:
            slots += self._slots_in[seat, None]
        return slots + [slot for place in holding.or_in for slot in self._slots_of[place]]

    def _claim_copies(self) -> dict[int, Holding]:
        """Give each held card a copy of its own."""
        owners: dict[int, Holding] = {}
        for card, holding in held_copies(self.holdings):
            copies = [copy_bit(card, copy) for copy in range(self.order.rules.deck.count(card))]
            free = [bit for bit in copies if bit not in owners]
            if not free:
                raise clashes.held_twice(self.outline, card, holding, [owners[bit] for bit in copies])
            owners[free[0]] = holding
        return owners

    def _place_named_cards(self) -> None:
        """A named card takes a copy that its seat is known to hold, if there is one; that leaves the most room."""
        open_to = {holding: self._slots_open_to(holding) for holding in dict.fromkeys(self._owners.values())}
        reach = [self._deck & ~sum(self._owners)] * len(self.slots)
        for holding, indexes in open_to.items():
            owned = sum(bit for bit, owner in self._owners.items() if owner == holding)
            for index in indexes:
                reach[index] |= owned
        placed = 0
        for index, slot in enumerate(self.slots):
            if is_named(slot.told):
                # The surest holdings claimed their copies first, so the lowest bit has the least choice of slots.
                free = self._masks[index] & reach[index] & ~placed
                if not free:
                    holders = [owner for bit, owner in self._owners.items() if bit & self._masks[index]]
                    raise clashes.copy_taken(self.outline, slot, holders)
                self._masks[index] = free & -free
                placed |= self._masks[index]
        for index, slot in enumerate(self.slots):
            if not is_named(slot.told):
                self._masks[index] &= reach[index] & ~placed

    def _place_vague_holdings(self) -> None:
        """A vague card that was held and fits no later play is one of the seat's unseen cards."""
        for seat in SEATS:
            unseen = list(self._slots_in[seat, None])
            reserved: set[Card] = set()
            for holding in (holding for holding in self._vague_holdings if holding.seat == seat):
                slots = self._slots_open_to(holding)
                earlier = frozenset(reserved)
                vague = [told for told in holding.cards if not is_named(told)]
                for told in vague:
                    choices = choices_for(self.order, told)
                    fitting = [slot for slot in slots if self._masks[slot] & mask_of(choices)]
                    if len(fitting) < vague.count(told):
                        raise clashes.never_played(self.outline, told, holding)
                    if len(fitting) == 1:
                        self.narrow(fitting, choices)
                    elif unseen and choices.isdisjoint(earlier) and self.slots[fitting[0]].stretch is None:
                        self.narrow([unseen.pop()], choices)
                        reserved |= choices

    def _homeless(self, matching: Matching) -> list[tuple[Card, Holding | None]]:
        """The cards that are left without a slot once as many slots as possible are filled."""
        filled = set(matching.holder.values())
        for slot in range(len(self.slots)):
            if slot not in filled:
                matching.add(slot)
        left = self._deck & ~matching.taken
        held = [(cards_in(bit)[0], holding) for bit, holding in self._owners.items() if bit & left]
        return [*held, *((card, None) for card in cards_in(left))]
