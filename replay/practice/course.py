"""Takes a hand from its deal to its last trick, one move at a time. The referee says what is allowed."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from replay.analysis.dealing import as_it_stands
from replay.cards import BIG_JOKER, JOKERS, NO_TRUMP, RANK_OF, SUITS, Card, Cards, without
from replay.practice.game import Move
from replay.problems import RecordError
from replay.record.hand import Bid, Call, Exchange, Hand
from replay.record.parts import Play, Trick
from replay.referee.auction import Contract, next_to_bid
from replay.referee.facts import Violation
from replay.referee.judge import judge
from replay.referee.positions import positions, table_at
from replay.referee.table import Table
from replay.rules.calling import why_no_call
from replay.rules.order import Order, order_for
from replay.rules.presets import rules_for
from replay.rules.seats import ROUND_FROM, SEATS, SEATS_AFTER

Kind: TypeAlias = Literal["bid", "call", "trump", "bury", "exchange", "play"]
_LONGEST_CALL = 4


class Due(NamedTuple):
    kind: Kind
    seat: int


class Course:
    """`start` has every card. Before its burial it has a deal and a dealer, and a banker once the auction is over.

    At a table, calls come whenever someone likes. Here they go round from the dealer until nobody calls again.
    """

    def __init__(self, start: Hand, moves: Iterable[Move] = ()) -> None:
        self.rules = rules_for(start.game, start.rules)
        self._opening = start
        self._tricks: list[Trick] = list(start.tricks)
        self.table: Table | None = None
        self.due: Due | None = None
        self.contract = Contract()
        # Until the play begins: each seat's cards, and those that it has just taken from the kitty.
        self.hands: dict[int, list[Card]] = {}
        self.kitty: Cards = ()
        self.taken: Cards = ()
        self._to_speak: list[int] = []
        if start.deal is None or start.buried is not None:
            self._begin_play()
        else:
            self.hands = {seat: list(cards) for seat, cards in zip(SEATS, start.deal.hands, strict=True)}
            self.kitty = start.deal.kitty_in(self.rules.deck)
            self._to_speak = list(SEATS_AFTER[start.calls[-1].seat] if start.calls else ROUND_FROM[start.dealer or 1])
            self._go_on()
        for move in moves:
            self.make(move)

    @property
    def hand(self) -> Hand:
        """The record so far."""
        return self._opening.model_copy(update={"tricks": tuple(self._tricks)})

    @property
    def order(self) -> Order:
        return order_for(self.rules, self.contract.trump or NO_TRUMP, self.contract.level)

    @property
    def standing_call(self) -> Call | None:
        calls = (*(self._opening.calls or ()), *self._opening.exchanges)
        return calls[-1] if calls else None

    def options(self) -> list[Move]:
        """The bids, calls or trumps that are allowed, without the pass. Other moves are chosen card by card."""
        assert self.due is not None
        kind, seat = self.due
        moves = []
        if kind == "bid":
            moves = [Move(seat=seat, bid=bid) for bid in self.rules.bids]
        elif kind == "trump":
            moves = [Move.model_validate({"seat": seat, "trump": trump}) for trump in (*SUITS, NO_TRUMP)]
        elif kind in ("call", "exchange"):
            moves = [Move(seat=seat, cards=cards) for cards in dict.fromkeys(self._calls(seat))]
        return [move for move in moves if not self.violation_in(move)]

    def _calls(self, seat: int) -> Iterator[Cards]:
        level = self.contract.level
        cards = self.order.sorted(card for card in self.hands[seat] if card in JOKERS or RANK_OF[card] == level)
        for size in range(1, _LONGEST_CALL + 1):
            yield from (some for some in combinations(cards, size) if not why_no_call(self.rules, level, some))

    def violation_in(self, move: Move) -> Violation | None:
        """A throw that fails breaks no rule: it is sent back. Raises `RecordError` for a card that is not held."""
        if self.table:
            hand = self._opening.model_copy(update={"tricks": tuple(self._with_play(self.table, move)[0])})
            trick = len(self.table.tricks) + 1
        else:
            hand, trick = self._spoken(move), 0
        judgement = judge(hand)
        if judgement.errors:
            raise RecordError(judgement.errors)
        found = (each for each in judgement.violations if (each.trick, each.seat) == (trick, move.seat))
        return next(found, None)

    def make(self, move: Move) -> None:
        """It must be due, and allowed."""
        assert self.due is not None
        if self.table:
            self._tricks, play = self._with_play(self.table, move)
            self.table.play(play.cards)
            self._ask_for_a_play(self.table)
            return
        kind = self.due.kind
        self._opening = self._spoken(move)
        if kind in ("call", "exchange"):
            self._to_speak = list(SEATS_AFTER[move.seat]) if move.cards else self._to_speak[1:]
        if kind == "bury":
            self.hands[move.seat] = without(self.hands[move.seat], move.cards)
            self.kitty, self.taken = move.cards, ()
            standing = self.standing_call if self.rules.kitty_exchange else None
            self._to_speak = list(SEATS_AFTER[standing.seat]) if standing else []
        self._go_on()

    def _with_play(self, table: Table, move: Move) -> tuple[list[Trick], Play]:
        play = as_it_stands(table, table.order.sorted(move.cards))
        if table.lead is None:
            return [*self._tricks, (play,)], play
        *earlier, open_trick = self._tricks
        assert isinstance(open_trick, tuple)
        return [*earlier, (*open_trick, play)], play

    def _spoken(self, move: Move) -> Hand:
        """The record with one more move before the play."""
        assert self.due is not None
        hand, kind = self._opening, self.due.kind
        if kind == "bid":
            bid = Bid(seat=move.seat, bid="pass" if move.bid is None else move.bid)
            return hand.changed(bids=(*(hand.bids or ()), bid))
        if kind == "trump":
            return hand.changed(trump=move.trump)
        if kind == "bury":
            return hand.with_last_buried(self.order.sorted(move.cards))
        if not move.cards:
            return hand
        if kind == "call":
            return hand.changed(calls=(*(hand.calls or ()), Call(seat=move.seat, cards=move.cards)))
        return hand.changed(exchanges=(*hand.exchanges, Exchange(seat=move.seat, cards=move.cards)))

    def _go_on(self) -> None:
        """Works out what is due before the play."""
        self.contract = judge(self._opening).contract
        if self._opening.banker is None:
            self.due = self._due_in_auction()
            if self.due or self.contract.void:
                return
            self._close_auction()
        hand, banker = self._opening, self._opening.banker or SEATS[0]
        if self.contract.trump is None:
            if self.rules.trump_named == "after_kitty":
                self._take_kitty(banker)
            self.due = Due("trump", banker)
        elif hand.last_buried is None and self.rules.kitty:
            self.due = Due("bury", hand.exchanges[-1].seat if hand.exchanges else banker)
            self._take_kitty(self.due.seat)
        elif self._to_speak and hand.buried:
            self.due = Due("exchange", self._to_speak[0])
        else:
            self._begin_play()

    def _due_in_auction(self) -> Due | None:
        hand = self._opening
        if self.rules.auction != "bids":
            return Due("call", self._to_speak[0]) if self._to_speak else None
        seat = next_to_bid(hand.bids or (), hand.dealer or SEATS[0], self.contract.banker)
        return Due("bid", seat) if seat else None

    def _close_auction(self) -> None:
        """If nobody called, the dealer banks; or where jokers call, the first from him who has a big joker."""
        hand, banker = self._opening, self.contract.banker
        if self.rules.auction != "bids" and not hand.calls:
            seats = ROUND_FROM[hand.dealer or SEATS[0]]
            holders = [seat for seat in seats if BIG_JOKER in self.hands[seat] and self.rules.auction == "joker_call"]
            hand, banker = hand.changed(calls=()), (holders or seats)[0]
        self._opening = hand.changed(banker=banker, bid=self.contract.bid)
        self.contract = self.contract._replace(banker=banker)

    def _take_kitty(self, seat: int) -> None:
        if self.kitty:
            self.hands[seat] += self.kitty
            self.taken, self.kitty = self.kitty, ()

    def _begin_play(self) -> None:
        judgement = judge(self._opening)
        self.contract, self.kitty = judgement.contract, judgement.kitty or ()
        self.table = table_at(positions(self._opening)[-1])
        self._ask_for_a_play(self.table)

    def _ask_for_a_play(self, table: Table) -> None:
        self.due = Due("play", table.turn) if table.turn else None
