"""What a record proves about where the cards lay, and whether they could have lain so."""

from collections import Counter
from collections.abc import Iterable, Sequence

from replay.cards import Card, Cards, holds_all, is_named, points, without
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Deal, Hand
from replay.record.parts import MissedTrick, Play, Trick
from replay.referee.auction import cards_to_name_trump
from replay.referee.burials import check_exchanges, held_at_start, last_to_bury
from replay.referee.seating import starting_sizes
from replay.rules.options import Rules
from replay.rules.seats import SEATS, SEATS_AFTER


def check_layout(hand: Hand, rules: Rules) -> None:
    """Refuse a deal, a position or a kitty that this deck cannot give."""
    if hand.deal and hand.finish_order is None and _is_the_whole_deck(hand.deal, rules):
        return
    layout = hand.deal or hand.position
    places: list[tuple[int | None, Cards]] = list(zip(SEATS, layout.hands, strict=True)) if layout else []
    path = "deal" if hand.deal else "position" if hand.position else "buried"
    places.append((None, (hand.deal.kitty or ()) if hand.deal else _named_buried(hand)))
    cards = [card for _, held in places for card in held]
    problems = []
    for card in dict.fromkeys(without(cards, rules.deck)):
        problems.append(_surplus(card, rules).at(path=path))
    for seat, held in places[:-1]:
        if len(held) > rules.hand_size or (hand.deal and len(held) < rules.hand_size):
            problems.append(Problem("hand_size", {"count": len(held), "due": rules.hand_size}, path=path, seat=seat))
    if hand.deal and hand.deal.kitty is not None and len(hand.deal.kitty) != rules.kitty:
        problems.append(Problem("dealt_kitty_size", {"count": len(hand.deal.kitty), "due": rules.kitty}, path=path))
    if problems:
        raise RecordError(problems)
    if hand.position and (total := points(cards) + hand.position.defender_points) > rules.deck_points:
        raise refusal("too_many_points", path=path, count=total, due=rules.deck_points)
    if hand.finish_order and len(set(hand.finish_order)) < len(hand.finish_order):
        raise refusal("placed_twice", path="finish_order")


def _is_the_whole_deck(deal: Deal, rules: Rules) -> bool:
    if set(map(len, deal.hands)) != {rules.hand_size}:
        return False
    return tuple(sorted(sum(deal.hands, deal.kitty or ()))) == rules.deck


def _named_buried(hand: Hand) -> Cards:
    buried = hand.last_buried or ()
    return tuple(filter(is_named, buried)) if hand.from_memory else buried


def _surplus(card: Card, rules: Rules) -> Problem:
    return Problem("too_many_copies" if card in rules.deck else "not_in_deck", {"card": card, "due": rules.decks})


def check_shown(hand: Hand, rules: Rules, banker: int | None) -> None:
    """Refuse cards that were called, shown or buried by a seat that cannot have held them."""
    shows: list[tuple[str, int | None, Cards, Sequence[Card] | None]] = [
        ("calls", call.seat, call.cards, hand.deal.hands[call.seat - 1] if hand.deal else None)
        for call in hand.calls or ()
    ]
    if hand.shown:
        shows.append(("shown", banker, (hand.shown,), cards_to_name_trump(hand, rules, banker) if banker else None))
    if hand.buried and hand.deal and banker and not hand.exchanges:
        taken = (*hand.deal.hands[banker - 1], *hand.deal.kitty_in(rules.deck))
        shows.append(("buried", banker, _named_buried(hand), taken))
    for path, seat, cards, held in shows:
        if not holds_all(rules.deck if held is None else held, cards):
            missing = without(cards, rules.deck if held is None else held)
            if held is None:
                raise RecordError([_surplus(missing[0], rules).at(path=path, seat=seat)])
            raise refusal("not_held", path=path, seat=seat, card=missing[0])
    if hand.exchanges and banker:
        check_exchanges(hand, rules, banker)


class Holdings:
    """The cards that each seat is known to hold, and those that nobody has seen.

    `tricks` is the record's tricks up to `fault`, the first card that cannot have been played.
    """

    def __init__(self, hand: Hand, rules: Rules, banker: int) -> None:
        self._hand, self._rules, self._banker = hand, rules, banker
        self.tricks: Sequence[Trick] = hand.tricks
        self.fault: Problem | None = None
        self.buried = hand.last_buried
        self.sizes = starting_sizes(hand, rules, banker)
        # All that a seat can have held; None without a deal or position.
        self._within: dict[int, list[Card]] | None = None
        if layout := hand.deal or hand.position:
            self._within = {seat: list(held) for seat, held in zip(SEATS, layout.hands, strict=True)}
            if hand.deal and hand.exchanges:
                self._within = held_at_start(hand, rules, banker).most
            elif hand.deal:
                taken = self._within[banker] + list(hand.deal.kitty_in(rules.deck))
                self._within[banker] = without(taken, hand.buried or ())

        # Those who buried cards that are not recorded, or took such cards up.
        self._unsure = [seat for seat, cards in (self._within or {}).items() if len(cards) != self.sizes[seat]]
        self._proved: dict[int, list[Card]] = {}
        if self._within is None or self._unsure or MissedTrick in map(type, hand.tricks):
            self._trace_cards()
        if self.buried is None and len(candidates := self.kitty_candidates()) == rules.kitty:
            self.buried = tuple(candidates)

    def at_start(self) -> dict[int, list[Card]]:
        if self._within is None:
            return {seat: list(cards) for seat, cards in self._proved.items()}
        return {seat: list(self._proved[seat] if seat in self._unsure else self._within[seat]) for seat in SEATS}

    def after(self, trick: int) -> dict[int, list[Card]]:
        """What later plays prove once a missed trick has taken unknown cards away."""
        hands: dict[int, list[Card]] = {seat: [] for seat in SEATS}
        later = [play for plays in self.tricks[trick:] if isinstance(plays, tuple) for play in plays]
        for play in reversed(later):
            hands[play.seat] += play.cards
            hands[play.seat] += without(play.attempt or (), hands[play.seat])
        return hands

    def unseen(self, seat: int) -> list[Card]:
        """Cards that this seat may hold besides those it is known to."""
        if self._within is not None:
            possible = self._within[seat]
            if seat in self._unsure and len(self._unsure) > 1:
                # A card that may have passed from hand to hand is no longer possible once another has played it.
                claimed = _flat(
                    self._proved[other] if other in self._unsure else self._within[other] for other in SEATS_AFTER[seat]
                )
                possible = list((Counter(possible) & Counter(without(self._rules.deck, claimed))).elements())
            return without(possible, self._proved.get(seat, possible))
        return without(self._rules.deck, [*_flat(self._proved.values()), *(self.buried or ())])

    def kitty_candidates(self) -> list[Card]:
        """The cards among which an unrecorded kitty must be."""
        if self._hand.deal:
            return self.unseen(last_to_bury(self._hand, self._banker))
        return without(self._rules.deck, _flat((self._within or self._proved).values()))

    def _trace_cards(self) -> None:
        """Find the fewest cards that each seat must have started with, and stop at the first that it cannot have."""
        spare = Counter(self._rules.deck) - Counter(self._hand.last_buried or ())
        supply = {seat: Counter(self._within[seat] if self._within else spare) for seat in SEATS}
        # Only then can two seats' supplies hold the same copy.
        is_shared = self._within is None or len(self._unsure) > 1
        self._proved = {seat: [] for seat in SEATS}
        in_hand: dict[int, list[Card]] = {seat: [] for seat in SEATS}

        # What the banker showed is his or in the kitty, so no other seat can have it.
        kept_or_buried: list[Card] = []

        def reveal(seat: int, cards: Cards) -> Card | None:
            for card in without(cards, in_hand[seat]):
                if seat == self._banker and card in kept_or_buried:
                    kept_or_buried.remove(card)
                elif supply[seat][card] <= 0 or (is_shared and spare[card] <= 0):
                    return card
                else:
                    supply[seat][card] -= 1
                    spare[card] -= 1
                in_hand[seat].append(card)
                self._proved[seat].append(card)
            return None

        for seat, cards in self._shown_before_play():
            if seat == self._banker and self._hand.buried is None and not self._hand.exchanges:
                spare.subtract(new := without(cards, kept_or_buried))
                kept_or_buried += new
            elif card := reveal(seat, cards):
                raise RecordError([_surplus(card, self._rules).at(path="calls", seat=seat)])
        for index, trick in enumerate(self.tricks):
            if not isinstance(trick, tuple):
                continue
            for place, play in enumerate(trick):
                if fault := self._play_fault(
                    play, reveal(play.seat, play.attempt or ()) or reveal(play.seat, play.cards)
                ):
                    self.fault = fault.at(trick=index + 1, seat=play.seat)
                    self.tricks = (*self.tricks[:index], *([trick[:place]] if place else []))
                    del self._proved[play.seat][self.sizes[play.seat] :]
                    return
                in_hand[play.seat] = without(in_hand[play.seat], play.cards)

    def _play_fault(self, play: Play, impossible: Card | None) -> Problem | None:
        if impossible:
            return Problem("not_held", {"card": impossible}) if self._within else _surplus(impossible, self._rules)
        if len(self._proved[play.seat]) > self.sizes[play.seat]:
            return Problem("too_many_cards", {"due": self.sizes[play.seat]})
        return None

    def _shown_before_play(self) -> list[tuple[int, Cards]]:
        """Less any that are known to be buried."""
        hand = self._hand
        if self._within is not None:
            return []
        if hand.exchanges:
            least = held_at_start(hand, self._rules, self._banker).least
            return [(seat, tuple(cards)) for seat, cards in least.items()]
        shows = [(call.seat, call.cards) for call in hand.calls or ()]
        shows += [(self._banker, (hand.shown,))] if hand.shown else []
        return [
            (seat, tuple(without(cards, hand.buried or ())) if seat == self._banker else cards) for seat, cards in shows
        ]


def _flat(hands: Iterable[Sequence[Card]]) -> list[Card]:
    return [card for held in hands for card in held]
