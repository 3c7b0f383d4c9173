"""Replays the tricks as they fell and notes every rule that they break."""

from collections.abc import Callable, Sequence

from replay.cards import Card, Cards, points, without
from replay.problems import RecordError, refusal
from replay.record.parts import MissedTrick, Play
from replay.referee.duties import Move, fine_for, follow_violation, lead_violation, sent_back_violations
from replay.referee.facts import Fine, Violation
from replay.referee.holdings import Holdings
from replay.referee.table import Table
from replay.rules.following import breach_of, simple_follow
from replay.rules.seats import SEATS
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
            following = tricks[self.number] if self.number < len(tricks) else None
            if isinstance(trick, MissedTrick):
                self._missed(trick, points_elsewhere)
            elif isinstance(trick, tuple):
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
                self.violations.append(follow_violation(self._move(play), lead, breach, hand, counts[seat]))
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
        if play.attempt and self.table.lead:
            raise refusal("attempt_by_follower", trick=self.number, seat=play.seat)
        for cards in (play.attempt or (), play.cards):
            for card in cards:
                if hand.count(card) < cards.count(card):
                    raise refusal("not_held", trick=self.number, seat=play.seat, card=card)
        if len(play.cards) > self.table.counts[play.seat]:
            raise refusal("too_many_cards", trick=self.number, seat=play.seat, due=self.holdings.sizes[play.seat])

    def _check_lead(self, play: Play) -> None:
        table = self.table
        if not play.attempt and read_lead(table.order, play.cards).kind not in ("throw", "illegal"):
            return
        move = self._move(play)
        others = table.others(play.seat)
        if play.attempt:
            if table.order.rules.throw_fine:
                self.fines.append(fine_for(move, table.bankers))
            self.violations += sent_back_violations(
                move, play.attempt, lambda throw: {seat: self._may_hold(seat, throw) for seat in others}
            )
        elif violation := lead_violation(move, others):
            self.violations.append(violation)

    def _may_hold(self, seat: int, throw: Lead) -> list[Card]:
        known = self.table.hands[seat]
        if len(known) >= self.table.counts[seat]:
            return known
        if self.counts_exact:
            return known + self.holdings.unseen(seat)
        return without(self.table.order.rules.deck, throw.cards)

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
