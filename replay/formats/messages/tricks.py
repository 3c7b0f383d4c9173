"""Turns told tricks into the record's: every play gets its seat and its cards, and untold tricks become gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from replay.cards import ANY_CARD, TRUMP, Cards, all_named
from replay.formats.drafts import Choice
from replay.formats.messages.events import Marker, Remark, Seated, ToldPlay, ToldTrick
from replay.formats.messages.inquiry import KEEP, Inquiry, Span, text_choices
from replay.formats.messages.meant import cards_meant, follow_meant, lead_meant, points_told
from replay.formats.messages.piles import Pile
from replay.formats.messages.sides import Sides
from replay.rules.contest import possible_winners
from replay.rules.order import Order
from replay.rules.seats import SEATS, SEATS_AFTER
from replay.rules.vague import is_bomb, trick_choices

_MISCOUNTED = Choice("miscounted", "miscounted")


@dataclass
class MadePlay:
    """`is_loose` if the number of its cards was not told, so that their suit is only what the words suggest."""

    seat: int
    cards: Cards
    told: ToldPlay | None = None
    attempt: Cards = ()
    won: bool = False
    kept: Cards = ()

    @property
    def is_loose(self) -> bool:
        return self.told is not None and not self.told.pile.cards

    def says(self, *kinds: str) -> bool:
        return self.told is not None and self.told.says(*kinds)


@dataclass
class MadeTrick:
    told: ToldTrick
    plays: list[MadePlay]
    winners: list[int]

    @property
    def points_shown(self) -> int:
        return sum(points_told(card) for play in self.plays for card in play.cards)

    @property
    def span(self) -> Span:
        spans = [play.told.clause.span for play in self.told.plays]
        return min(spans)[0], max(spans)[1]


def with_leads_apart(tricks: Sequence[ToldTrick]) -> list[ToldTrick]:
    """先走黑桃A，梅花A，都跟小的 is two tricks."""
    found = []
    for trick in tricks:
        seat, lead = trick.plays[0]
        parts = [tuple(cards) for _, cards in groupby(lead.pile.cards, key=lambda card: card.part)]
        followers = [len(play.told.pile.cards) for play in trick.plays[1:]]
        is_one_play = lead.says("throws", "tractor", "bomb") or lead.in_list or trick.attempt
        if len(parts) < 2 or is_one_play or any(size > len(parts[-1]) for size in followers):
            found.append(trick)
            continue
        leads = [Seated(seat, replace(lead, pile=Pile(part))) for part in parts]
        found.append(ToldTrick(trick.marker, trick.since, leads[:1]))
        found += [ToldTrick(plays=[each]) for each in leads[1:-1]]
        found.append(replace(trick, marker=Marker(), since=[], plays=[leads[-1], *trick.plays[1:]]))
    return found


class TrickMaker:
    def __init__(self, order: Order, sides: Sides, says: set[str], inquiry: Inquiry) -> None:
        self._order, self._sides, self._says, self._inquiry = order, sides, says, inquiry
        self.out: list[int] = []

    def made(self, trick: ToldTrick, due: Sequence[int], former_leader: int | None, may_stop: bool) -> MadeTrick:
        """`due` are the seats that may be on lead. If `may_stop`, the telling may end before the trick does."""
        if trick.plays[0].told.says("in_columns") and due[0] in trick.seats:
            start = trick.seats.index(due[0])
            trick.plays = trick.plays[start:] + trick.plays[:start]
        first = trick.plays[0]
        leader = self._leader(trick, due, former_leader)
        told = {} if _answers(first.told) else {leader: first.told}
        for seat, play in trick.plays[len(told) :]:
            seat = seat or self._unnamed_follower(play, leader, [*told, *trick.seats])
            if seat is None or seat in told:
                self._inquiry.doubt(play.clause.span, "unplaced")
            else:
                told[seat] = play
        for crowd in sorted(trick.crowds, key=lambda crowd: crowd.crowd == "others"):
            free = [seat for seat in SEATS_AFTER[leader] if seat not in (*told, *self.out)]
            told |= _shared_out(crowd, [seat for seat in free if seat in self._sides.seats_of(crowd)], first)
        lead = self._lead(trick, told.get(leader), [play for seat, play in told.items() if seat != leader])
        plays = [MadePlay(leader, lead, told.get(leader), self._attempt(trick))]
        seats = [seat for seat in SEATS_AFTER[leader] if seat in told or seat not in self.out]
        if "out_of_turn" in self._says and trick.is_full:
            seats = [seat for seat in told if seat != leader]
        while may_stop and seats and seats[-1] not in told:
            seats.pop()
        plays += [MadePlay(seat, self._follow(told.get(seat), lead), told.get(seat)) for seat in seats]
        made = MadeTrick(trick, plays, [])
        self._find_winner(made)
        return made

    def _unnamed_follower(self, play: ToldPlay, leader: int, taken: Sequence[int | None]) -> int | None:
        waiting = [seat for seat in SEATS_AFTER[leader] if seat not in (*taken, *self.out)]
        if not play.in_list and self._sides.me in waiting:
            return self._sides.me
        return next(reversed(waiting) if play.says("last_in_turn") else iter(waiting), None)

    def _leader(self, trick: ToldTrick, due: Sequence[int], former_leader: int | None) -> int:
        first = trick.plays[0]
        is_unsure = first.told.says("one_of_many") or (first.told.says("far") and len(due) == 1)
        if first.seat and not _answers(first.told) and not is_unsure:
            return first.seat
        followers = trick.seats if _answers(first.told) else trick.seats[1:]
        free = [seat for seat in SEATS if seat not in followers]
        options = [seat for seat in due if seat in free] or free or list(SEATS)
        subject = former_leader or self._sides.me
        if subject and subject in options and not (first.told.in_list or first.seat) and not _answers(first.told):
            return subject
        if len(options) == 1 and (len(trick.plays) > 1 or trick.crowds or not _answers(first.told)):
            return options[0]
        answer = self._inquiry.doubt(first.told.clause.span, "leader", self._sides.choices(options))
        return self._sides.chosen(answer) or options[0]

    def _lead(self, trick: ToldTrick, told: ToldPlay | None, followers: list[ToldPlay]) -> Cards:
        sizes = [len(play.pile.cards) for play in followers if play.pile.cards]
        size = trick.marker.cards_left if told and told.says("throws") else None
        if told is None:
            return (ANY_CARD,) * min(sizes, default=1)
        if not told.pile.cards and not sizes and not size and told.says("throws", "tractor"):
            answer = self._inquiry.doubt(told.clause.span, "how_many", text_choices(range(2, 13)))
            size = int(answer or 2)
        self._ask_for_a_bombs_cards(told)
        cards = lead_meant(self._order, told, size or min(sizes, default=1))
        if trick.attempt:
            return self._out_of_the_throw(cards, self._attempt(trick))
        if trick.is_sent_back:
            self._inquiry.doubt(told.clause.span, "what_stayed", [KEEP])
        return cards

    def _ask_for_a_bombs_cards(self, told: ToldPlay) -> None:
        if told.says("bomb") and not told.names_cards:
            self._inquiry.doubt(told.clause.span, "bomb_cards", [])

    def _attempt(self, trick: ToldTrick) -> Cards:
        return cards_meant(self._order, trick.attempt.cards) if trick.attempt else ()

    def _out_of_the_throw(self, stayed: Cards, attempt: Cards) -> Cards:
        """只能出9 means the 9 that was thrown."""
        by_rank = {ANY_CARD + card[1:]: card for card in attempt}
        return tuple(by_rank.get(card, card) for card in stayed)

    def _follow(self, told: ToldPlay | None, lead: Cards) -> Cards:
        if told is None:
            return (ANY_CARD,) * len(lead)
        self._ask_for_a_bombs_cards(told)
        cards = follow_meant(self._order, told, lead)
        count = len(told.pile.cards)
        if count and _is_a_bomb(self._order, cards[:count]):
            return cards[:count]
        if told.crowd and count > len(lead):
            return (ANY_CARD,) * len(lead)
        is_one_of_more = told.says("plays", "discards", "follows", "only") and not told.says("plays_only")
        is_partial = told.pile.fill or told.says("among", "void") or is_one_of_more
        is_miscounted = "miscounted" in self._says and not told.says("among") and not told.pile.fill
        if 0 < count < len(lead) and is_miscounted:
            return cards[:count]
        if count > len(lead) and "miscounted" not in self._says:
            self._inquiry.doubt(told.clause.span, "card_count", [_MISCOUNTED], count=count, due=len(lead))
        elif 0 < count < len(lead) and not is_partial:
            choices = [Choice("more", "and_more"), _MISCOUNTED]
            if self._inquiry.doubt(told.clause.span, "card_count", choices, count=count, due=len(lead)) == "miscounted":
                return cards[:count]
        return cards

    def _is_no_ruff(self, cards: Cards) -> bool:
        return all_named(cards) and not self._order.of_suit(cards, TRUMP) and not _is_a_bomb(self._order, cards)

    def _find_winner(self, trick: MadeTrick) -> None:
        """Where the cards leave it open, the teller may say who won, or who could not."""
        plays = trick.plays
        places = possible_winners(self._order, [play.cards for play in plays]) or [0]
        trick.winners = [plays[place].seat for place in places]
        for play in plays[1:]:
            if play.told and play.says("ruffs") and not play.says("loses") and self._is_no_ruff(play.cards):
                self._inquiry.doubt(play.told.clause.span, "no_ruff", [KEEP])
        if len(trick.winners) == 1:
            return
        remarks = trick.told.remarks
        losers = [play.seat for play in plays[1:] if play.says("loses")]
        losers += [seat for remark in remarks if remark.says("loses") for seat in self._sides.seats_of(remark)]
        if any(said.says("unbeaten") for said in (*remarks, *(play.told for play in trick.told.plays))):
            losers = [play.seat for play in plays[1:]]
        said = [play.seat for play in plays if play.says("wins", "digs", "guards") and play.seat not in losers]
        winning = [remark for remark in remarks if remark.says("wins", "digs") and _is_of_one(remark)]
        said += [seat for remark in winning for seat in self._sides.seats_of(remark)]
        left = [seat for seat in trick.winners if seat not in losers or seat == plays[0].seat]
        named = [seat for seat in said if seat in left]
        if named or len(left) == 1:
            mark_winner(trick, (named or left)[-1])


def _shared_out(crowd: ToldPlay, seats: Sequence[int], lead: Seated) -> dict[int, ToldPlay]:
    """另两家一个方块10，一个红桃8 gives each seat its own cards."""
    size, cards = len(lead.told.pile.cards) or 1, crowd.pile.cards
    if len(seats) < 2 or len(cards) != size * len(seats):
        return dict.fromkeys(seats, crowd)
    piles = (Pile(cards[start : start + size]) for start in range(0, len(cards), size))
    return {seat: replace(crowd, pile=pile) for seat, pile in zip(seats, piles, strict=True)}


def mark_winner(trick: MadeTrick, seat: int) -> None:
    trick.winners = [seat]
    for play in trick.plays:
        play.won = play.seat == seat


def _is_of_one(remark: Remark) -> bool:
    return len(remark.people) == 1 and not (remark.says("passive") and remark.says("me"))


def _answers(told: ToldPlay) -> bool:
    return told.says("follows", "discards", "ruffs", "void") and not told.says("leads", "draws", "throws")


def _is_a_bomb(order: Order, cards: Cards) -> bool:
    return is_bomb(order, trick_choices(order, [cards])[0])
