"""Why one play is better than another, in facts that the seat could know.

Each fact is true of every deal that fits. The trials only decide whether a fact bears on the difference.
"""

from collections.abc import Iterator
from itertools import islice

from replay.analysis.outlook import Outlook
from replay.analysis.seat_view import SeatView
from replay.analysis.suggestion import Candidate, Edge, Suggestion
from replay.cards import POINTS, TRUMP, Cards, is_named, points, without
from replay.referee.facts import Remark
from replay.rules.plays import bombs
from replay.rules.units import bomb_strength, pairs_in, read_lead

MOST_REASONS = 2
_LAST_TRICKS_SAVED = 0.05  # the share of deals, for the last trick to be a reason
_WORTH_EXPLAINING = 1  # points


def reasons_against(suggestion: Suggestion, worse: Candidate, cards: Cards | None = None) -> tuple[Remark, ...]:
    """Why the best play beats this one. `cards` are the ones really played, if they only equal the candidate's."""
    found = _Comparison(suggestion.view, suggestion.cards, cards or worse.cards, worse.behind).reasons()
    return tuple(islice(found, MOST_REASONS))


def reasons_for(suggestion: Suggestion) -> tuple[Remark, ...]:
    """Against the closest rival for which there is any."""
    behind = (each for each in suggestion.candidates if each.loss >= _WORTH_EXPLAINING or suggestion.is_mistake(each))
    return next(filter(None, (reasons_against(suggestion, each) for each in behind)), ())


def _point_cards(cards: Cards, beyond: Cards) -> Cards:
    return tuple(card for card in without(cards, beyond) if POINTS[card])


class _Comparison:
    def __init__(self, view: SeatView, better: Cards, worse: Cards, edge: Edge) -> None:
        self._view, self._order, self._outlook = view, view.order, Outlook(view)
        self._better, self._worse, self._edge = better, worse, edge
        self._kept, self._left = without(view.hand, better), without(view.hand, worse)
        self._extra_points = points(better) - points(worse)

    def reasons(self) -> Iterator[Remark]:
        shed = len(self._better) - len(self._worse)
        if self._view.on_table and shed > 0 and self._order.rules.stakes == "finish" and self._edge.result.value > 0:
            yield Remark("bomb_to_get_out", {"count": shed})
        yield from islice(self._of_the_last_trick(), 1)
        yield from islice(self._of_a_follow() if self._view.on_table else self._of_a_lead(), 1)
        yield from self._of_what_is_left()

    def _of_the_last_trick(self) -> Iterator[Remark]:
        view, order = self._view, self._order
        if self._edge.last_trick < _LAST_TRICKS_SAVED:
            return
        kept, left = order.of_suit(self._kept, TRUMP), order.of_suit(self._left, TRUMP)
        buried = view.kitty.points if view.seat == view.kitty.burier and view.sign < 0 else None
        if len(kept) == 1 and not left:
            yield Remark("last_trump_guards" if buried else "last_trump", {"card": kept[0], "points": buried})
        elif kept and self._outlook.is_master(kept[0]) and not (left and self._outlook.is_master(left[0])):
            yield Remark("top_trump_guards" if buried else "top_trump", {"card": kept[0], "points": buried})

    def _of_a_follow(self) -> Iterator[Remark]:
        view, outlook = self._view, self._outlook
        before, with_better, with_worse = (outlook.top_after(cards) for cards in ((), self._better, self._worse))
        if not (before and with_better and with_worse):
            return
        is_ours = view.is_ally(with_better.seat) and outlook.is_certain(with_better)
        partner_has_it = with_better == before and is_ours
        if partner_has_it and self._extra_points > 0:
            yield Remark("feed", {"seat": before.seat, "cards": _point_cards(self._better, self._worse)})
        if partner_has_it and with_worse != before:
            yield Remark("overtook", {"seat": before.seat, "cards": self._worse})
        if self._edge.this_trick <= 0:
            return
        on_table = points(card for play in view.on_table for card in play.cards if is_named(card))
        if with_better.seat == view.seat and not view.is_ally(with_worse.seat):
            if is_ours and on_table + points(self._better):
                yield Remark("sure_trick", {"cards": self._better, "points": on_table + points(self._better)})
            elif on_table:
                yield Remark("goes_over", {"cards": self._better, "seat": before.seat, "points": on_table})
        if self._extra_points < 0:
            yield from self._of_points_risked(with_worse.seat, outlook.is_certain(with_worse), with_worse.cards)
        elif self._extra_points > 0 and view.lead and (ruffer := outlook.ruffer(view.lead.suit, ally=True)):
            given = _point_cards(self._better, self._worse)
            yield Remark("partner_to_ruff", {"seat": ruffer, "suit": view.lead.suit, "cards": given})

    def _of_points_risked(self, top_seat: int, is_certain: bool, top_cards: Cards) -> Iterator[Remark]:
        view, risked = self._view, _point_cards(self._worse, self._better)
        assert view.lead is not None
        if not view.is_ally(top_seat):
            yield Remark("trick_is_lost" if is_certain else "foe_is_winning", {"seat": top_seat, "cards": risked})
            return
        suit = view.lead.suit
        is_in_suit = self._order.common_suit(top_cards) == suit
        if is_in_suit and (ruffer := self._outlook.ruffer(suit, ally=False)):
            yield Remark("foe_to_ruff", {"seat": ruffer, "suit": suit, "cards": risked})
        elif is_in_suit and len(top_cards) == 1 and (threat := self._outlook.threat_to(top_cards[0])):
            yield Remark("higher_card_out", {"seat": threat.seat, "card": threat.cards[0], "cards": risked})

    def _of_a_lead(self) -> Iterator[Remark]:
        outlook = self._outlook
        better, worse = read_lead(self._order, self._better), read_lead(self._order, self._worse)
        if better.suit != worse.suit and (ruffer := outlook.ruffer(worse.suit, ally=False)):
            yield Remark("led_into_void", {"seat": ruffer, "suit": worse.suit})
        if self._edge.this_trick > 0 and not outlook.ruffer(better.suit, ally=False):
            if better.suit != worse.suit and (ruffer := outlook.ruffer(better.suit, ally=True)):
                yield Remark("lead_to_partner", {"seat": ruffer, "suit": better.suit})
            if outlook.tops_its_suit(better) and (better.kind == "throw" or not outlook.tops_its_suit(worse)):
                yield Remark(f"master_{better.kind}", {"cards": self._better, "suit": better.suit})
        is_exposed = self._edge.this_trick > 0 and worse.kind == "single" and self._extra_points < 0
        if is_exposed and (threat := outlook.threat_to(self._worse[0])):
            yield Remark("higher_card_out", {"seat": threat.seat, "card": threat.cards[0], "cards": self._worse})
        if (better.suit == TRUMP) != (worse.suit == TRUMP):
            yield from self._of_the_trump_count(leads_trump=better.suit == TRUMP)

    def _of_the_trump_count(self, leads_trump: bool) -> Iterator[Remark]:
        held, unseen = len(self._order.of_suit(self._view.hand, TRUMP)), self._outlook.unseen_trumps()
        if not self._outlook.may_foes_hold(TRUMP):
            yield from () if leads_trump else [Remark("no_trump_to_draw", {})]
        elif unseen and leads_trump and held >= unseen:
            yield Remark("long_trumps", {"count": held, "unseen": unseen})
        elif unseen and not leads_trump and 3 * held <= unseen:
            yield Remark("short_trumps", {"count": held, "unseen": unseen})

    def _breaks_a_pair(self, cards: Cards) -> bool:
        hand = self._view.hand
        pairs_before, pairs_left, pairs_played = (
            len(pairs_in(self._order, some)) for some in (hand, without(hand, cards), cards)
        )
        return pairs_left + pairs_played < pairs_before

    def _of_what_is_left(self) -> Iterator[Remark]:
        order, view, kept, left = self._order, self._view, self._kept, self._left
        spent = without(self._worse, self._better)
        whole_bomb = next((bomb for bomb in bombs(order, kept) if without(bomb, left)), None)
        if whole_bomb and not any(set(bomb) & set(whole_bomb) for bomb in bombs(order, left)):
            yield Remark("spent_bomb" if bomb_strength(order, self._worse) else "broke_bomb", {"cards": whole_bomb})
        elif self._breaks_a_pair(self._worse) and not self._breaks_a_pair(self._better):
            broken = [pair.cards for pair in pairs_in(order, kept) if len(without(pair.cards, left)) == 1]
            yield from (Remark("broke_pair", {"cards": cards}) for cards in broken[:1])
        if not view.on_table:
            return
        top = self._outlook.top_after(self._worse)
        masters = [card for card in spent if order.suit[card] != TRUMP and self._outlook.is_master(card)]
        if masters and top and top.seat != view.seat and order.holds(self._outlook.unplaced, order.suit[masters[0]]):
            yield Remark("keep_master", {"card": masters[0], "suit": order.suit[masters[0]]})
        emptied = [suit for suit in dict.fromkeys(map(order.suit.__getitem__, left)) if not order.holds(kept, suit)]
        if emptied and order.holds(kept, TRUMP) and order.holds(self._outlook.unplaced, emptied[0]):
            yield Remark("makes_void", {"cards": self._better, "suit": emptied[0]})
