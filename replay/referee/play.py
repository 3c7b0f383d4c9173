"""Replays the tricks as they fell and notes every rule that they break."""

from collections.abc import Callable, Sequence

from replay.cards import RANK_OF, Card, Cards, points, without
from replay.problems import RecordError, refusal
from replay.record.parts import MissedTrick, Play
from replay.referee.facts import Fine, Violation
from replay.referee.holdings import Holdings
from replay.referee.table import Table
from replay.rules.following import Breach, breach_of, simple_follow
from replay.rules.seats import SEATS
from replay.rules.throws import is_remainder, remainders, stoppers
from replay.rules.units import SMALLEST_BOMB, Lead, read_lead, split

# Called with the table and the play just made, or None when a trick has just been closed.
Watcher = Callable[[Table, Play | None], None]


class Playback:
    """Puts a record's plays on a table, one by one. Raises `RecordError` at one that cannot have happened."""

    def __init__(self, table: Table, holdings: Holdings, violations: list[Violation], watch: Watcher | None) -> None:
        self.table, self.holdings, self.violations, self.watch = table, holdings, violations, watch
        self.fines: list[Fine] = []
        # After a missed trick, the table's counts are only upper bounds.
        self.counts_exact = True
        self.number = 0

    def run(self, finished: bool, points_elsewhere: int) -> None:
        """`points_elsewhere` are known to be in no trick and no defender's pile."""
        table, tricks = self.table, self.holdings.tricks
        for self.number, trick in enumerate(tricks, 1):
            if table.over:
                raise refusal("after_the_end", trick=self.number)
            following = tricks[self.number] if self.number < len(tricks) else None
            if isinstance(trick, MissedTrick):
                self._missed(trick, points_elsewhere)
            else:
                self._plays(trick)
                if table.waiting and (following or (finished and not self.holdings.fault)):
                    self._pass_over(until=None)
                    if table.waiting:
                        raise refusal("seat_missing", trick=self.number, seat=table.waiting[0])
                if table.waiting:
                    break
                illegal = table.lead and table.lead.kind == "illegal"
                table.close(following[0].seat if illegal and isinstance(following, tuple) else None)
            if self.watch:
                self.watch(table, None)
        if self.holdings.fault:
            if table.over:
                raise refusal("after_the_end", trick=self.holdings.fault.trick)
            raise RecordError([self.holdings.fault])

    def _plays(self, plays: Sequence[Play]) -> None:
        table, order, watch = self.table, self.table.order, self.watch
        hands, counts = table.hands, table.counts
        in_turn = True
        for play in plays:
            seat, cards, attempt = play.seat, play.cards, play.attempt
            hand, waiting, lead = hands[seat], table.waiting, table.lead
            if not waiting or seat != waiting[0]:
                in_turn = self._out_of_turn(play, in_turn)
            plain_single = len(cards) == 1 and not attempt
            if not (plain_single and cards[0] in hand and counts[seat]):
                self._check_held(play, hand)
            if lead is None:
                if not plain_single:
                    self._check_lead(play)
            elif breach := breach_of(order, lead, cards, hand, counts[seat] if self.counts_exact else 0):
                self._flag_follow(play, lead, breach)
            table.put(seat, cards)
            if watch:
                watch(table, play)

    def _out_of_turn(self, play: Play, in_turn: bool) -> bool:
        """Returns whether the followers are still in turn: only the first to jump it is flagged."""
        table = self.table
        if play.seat in table.seats:
            raise refusal("seat_twice", trick=self.number, seat=play.seat)
        self._check_held(play, table.hands[play.seat])
        self._pass_over(until=play.seat)
        if play.seat == table.turn:
            return in_turn
        if in_turn:
            code = "play_out_of_turn" if table.lead else "lead_out_of_turn"
            inherited = not table.lead and bool(table.tricks) and table.tricks[-1].winner != table.turn
            self._flag(code, play, legal=self._play_due(), due_seat=table.turn, by_ruling=inherited)
        return not table.lead

    def _play_due(self) -> Cards:
        """A legal play for the seat in turn, if enough of its cards are known."""
        table, order = self.table, self.table.order
        if table.turn is None:
            return ()
        hand = table.hands[table.turn]
        if table.lead is None:
            return order.sorted(hand)[-1:]
        return simple_follow(order, table.lead, hand, order.height.__getitem__) if table.knows(table.turn) else ()

    def _pass_over(self, until: int | None) -> None:
        """Bombs make hands unequal, so after a missed trick a seat that never plays again may be out."""
        table = self.table
        if self.counts_exact or table.order.rules.bombs == "none":
            return
        for _ in SEATS:
            if table.turn is not None and table.turn != until and not table.hands[table.turn]:
                table.retire(table.turn)

    def _check_held(self, play: Play, hand: Sequence[Card]) -> None:
        if play.attempt and self.table.lead:
            raise refusal("attempt_by_follower", trick=self.number, seat=play.seat)
        for cards in (play.attempt or (), play.cards):
            for card in cards:
                if hand.count(card) < cards.count(card):
                    raise refusal("not_held", trick=self.number, seat=play.seat, card=card)
        if len(play.cards) > self.table.counts[play.seat]:
            raise refusal("too_many_cards", trick=self.number, seat=play.seat, due=self.holdings.sizes[play.seat])

    def _check_lead(self, play: Play) -> None:
        order = self.table.order
        lead = read_lead(order, play.cards)
        if play.attempt:
            self._check_sent_back(play, read_lead(order, play.attempt), lead)
        elif lead.kind == "throw" and (found := stoppers(order, lead, self.table.others(play.seat))):
            legal = remainders(order, lead, found)[0].cards
            self._flag("throw_beatable", play, found[0].cards, found[0].seat, legal, beaten_cards=found[0].beaten.cards)
        if lead.kind == "illegal":
            self._flag_illegal_lead(play, play.cards)

    def _flag_illegal_lead(self, play: Play, cards: Cards) -> None:
        order = self.table.order
        legal = split(order, order.of_suit(cards, order.suit[cards[0]]))[0].cards
        why = order.rules.throws if order.common_suit(cards) else "mixed"
        self._flag("illegal_lead", play, cards, play.seat, legal, why=why)

    def _check_sent_back(self, play: Play, throw: Lead, stayed: Lead) -> None:
        table, order = self.table, self.table.order
        if fine := order.rules.throw_fine:
            self.fines.append(Fine(self.number, play.seat, fine if play.seat in table.bankers else -fine))
        if throw.kind == "illegal":
            if stayed.kind != "illegal":
                self._flag_illegal_lead(play, throw.cards)
            return
        # The table is given the benefit of every card that the others may have held.
        possible = {seat: self._may_hold(seat, throw) for seat in table.others(play.seat)}
        found = stoppers(order, throw, possible) if throw.kind == "throw" else []
        if not found:
            self._flag("throw_wrongly_refused", play, throw.cards, play.seat, throw.cards)
        elif not is_remainder(order, throw, allowed := remainders(order, throw, found), play.cards):
            self._flag("throw_wrong_remainder", play, throw.cards, play.seat, allowed[0].cards)

    def _may_hold(self, seat: int, throw: Lead) -> list[Card]:
        known = self.table.hands[seat]
        if len(known) >= self.table.counts[seat]:
            return known
        if self.counts_exact:
            return known + self.holdings.unseen(seat)
        return without(self.table.order.rules.deck, throw.cards)

    def _flag_follow(self, play: Play, lead: Lead, breach: Breach) -> None:
        table, order = self.table, self.table.order
        hand = table.hands[play.seat]
        legal = simple_follow(order, lead, hand, lambda card: order.height[card] - 100 * (card in play.cards))
        # Part of a hand may not hold a whole legal play.
        due = min(len(lead.cards), table.counts[play.seat])
        facts = {"suit": lead.suit, "count": len(play.cards), "due": due, "by_ruling": lead.suit is None}
        facts["is_bomb_shaped"] = len(play.cards) >= SMALLEST_BOMB and len({RANK_OF[card] for card in play.cards}) == 1
        self._flag(breach.code, play, breach.proof, play.seat, legal if len(legal) == due else (), **facts)

    def _flag(
        self, code: str, play: Play, proof: Cards = (), holder: int | None = None, legal: Cards = (), **facts: object
    ) -> None:
        ordered = self.table.order.sorted
        self.violations.append(
            Violation(code, self.number, play.seat, play.cards, ordered(proof), holder, ordered(legal), facts=facts)
        )

    def _missed(self, trick: MissedTrick, points_elsewhere: int) -> None:
        table = self.table
        if not table.counts[trick.winner]:
            raise refusal("too_many_cards", trick=self.number, seat=trick.winner, due=self.holdings.sizes[trick.winner])
        hands = self.holdings.after(self.number)
        later = points(card for cards in hands.values() for card in cards)
        deck_points = table.order.rules.deck_points
        total = table.defender_points + table.banker_points + trick.points + later + points_elsewhere
        if total > deck_points:
            raise refusal("too_many_points", trick=self.number, count=total, due=deck_points)
        self.counts_exact = False
        table.hands = hands
        table.skip(trick.winner, trick.points)
