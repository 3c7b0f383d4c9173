"""Replays the tricks as they fell and notes every rule that they break."""

from collections.abc import Callable, Sequence

from replay.cards import Card, Cards, holds_all, points, without
from replay.problems import RecordError, refusal
from replay.record.parts import MissedTrick, Play, Trick
from replay.referee.duties import Move, fine_for, follow_violation, lead_violation, sent_back_violations
from replay.referee.facts import Fine, Violation
from replay.referee.holdings import Holdings
from replay.referee.table import Table
from replay.rules.following import Breach, breach_of, may_be_excused, simple_follow
from replay.rules.seats import NEXT_SEAT, SEATS
from replay.rules.units import Lead, read_lead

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
            if type(trick) is tuple and not self.watch and self._put_if_plain(trick):
                continue
            if isinstance(trick, tuple):
                self._plays(trick)
                if not self._closed(tricks[self.number :], finished):
                    break
            elif isinstance(trick, MissedTrick):
                self._missed(trick, points_elsewhere)
            if self.watch:
                self.watch(table, None)
        if self.holdings.fault:
            if table.over:
                raise refusal("after_the_end", trick=self.holdings.fault.trick)
            raise RecordError([self.holdings.fault])

    def _closed(self, later: Sequence[Trick], finished: bool) -> bool:
        """Ends the trick on the table, unless the record stops in the middle of it."""
        table = self.table
        if table.waiting and (later or (finished and not self.holdings.fault)):
            self._pass_over(until=None)
            if table.waiting:
                raise refusal("seat_missing", trick=self.number, seat=table.waiting[0])
        if table.waiting:
            return False
        illegal = table.lead and table.lead.kind == "illegal"
        table.close(later[0][0].seat if illegal and later and isinstance(later[0], tuple) else None)
        return True

    def _put_if_plain(self, trick: Sequence[Play]) -> bool:
        """Most tricks are four single cards with nothing to flag, and are played and closed in one step."""
        table = self.table
        first = trick[0].cards
        if len(trick) != len(SEATS) or len(first) > 1 or 0 in table.counts.values():
            return False
        order, hands, due = table.order, table.hands, table.waiting[0]
        lead = read_lead(order, first)
        suit_of, led = order.suit, lead.suit
        plays = []
        for play in trick:
            cards, hand = play.cards, hands[due]
            if play.seat != due or play.attempt or len(cards) > 1 or cards[0] not in hand:
                return False
            if suit_of[cards[0]] != led and order.holds(hand, led):
                return False
            plays.append(cards)
            due = NEXT_SEAT[due]
        table.play_singles(lead, plays)
        return True

    def _plays(self, plays: Sequence[Play]) -> None:
        table, order, watch = self.table, self.table.order, self.watch
        hands, counts = table.hands, table.counts
        in_turn = True
        for play in plays:
            seat, cards = play.seat, play.cards
            hand, waiting, lead = hands[seat], table.waiting, table.lead
            if not waiting or seat != waiting[0]:
                in_turn = self._out_of_turn(play, in_turn)
            if play.attempt or len(cards) > counts[seat] or not holds_all(hand, cards):
                self._check_held(play, hand)
            if lead is None:
                self._check_lead(play)
            elif breach := breach_of(order, lead, cards, hand, counts[seat] if self.counts_exact else 0):
                self._flag_follow(play, lead, breach)
            table.put(seat, cards)
            if watch:
                watch(table, play)

    def _flag_follow(self, play: Play, lead: Lead, breach: Breach) -> None:
        table = self.table
        hand, count = table.hands[play.seat], table.counts[play.seat]
        if not may_be_excused(table.order, lead, breach, play.cards, hand, lambda: self._may_hold(play.seat, lead)):
            self.violations.append(follow_violation(self._move(play), lead, breach, hand, count))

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
            facts = {"due_seat": table.turn, "by_ruling": inherited}
            self.violations.append(self._move(play).violation(code, (), None, self._play_due(), **facts))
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
        cards, attempt = play.cards, play.attempt
        if attempt and self.table.lead:
            raise refusal("attempt_by_follower", trick=self.number, seat=play.seat)
        for shown in (attempt, cards) if attempt else (cards,):
            for card in shown:
                if hand.count(card) < shown.count(card):
                    raise refusal("not_held", trick=self.number, seat=play.seat, card=card)
        if len(cards) > self.table.counts[play.seat]:
            raise refusal("too_many_cards", trick=self.number, seat=play.seat, due=self.holdings.sizes[play.seat])

    def _check_lead(self, play: Play) -> None:
        table = self.table
        if not play.attempt and read_lead(table.order, play.cards).kind not in ("throw", "illegal"):
            return
        move = self._move(play)
        others = table.others(play.seat)
        if play.attempt:
            if table.order.rules.throw_fine:
                self.fines.append(fine_for(move, play.attempt, table.bankers))
            self.violations += sent_back_violations(
                move, play.attempt, lambda throw: {seat: self._may_hold(seat, throw) for seat in others}
            )
        elif violation := lead_violation(move, others):
            self.violations.append(violation)

    def _may_hold(self, seat: int, lead: Lead) -> list[Card]:
        known = self.table.hands[seat]
        if len(known) >= self.table.counts[seat]:
            return known
        if self.counts_exact:
            return known + self.holdings.unseen(seat)
        return without(self.table.order.rules.deck, lead.cards)

    def _move(self, play: Play) -> Move:
        return Move(self.table.order, self.number, play.seat, play.cards)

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
