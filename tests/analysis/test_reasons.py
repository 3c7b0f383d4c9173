"""Every reason that is given, checked against the cards as they really lay."""

from collections import Counter
from itertools import islice

from replay.analysis.candidates import plays_to_try
from replay.analysis.goal import Value
from replay.analysis.reasons import reasons_against
from replay.analysis.suggestion import Candidate, Edge, Mean, Suggestion, Tolerance
from replay.cards import POINTS, TRUMP, points, without
from replay.locales import LANGUAGES, catalogue
from replay.rules.plays import bombs
from replay.rules.throws import stoppers
from replay.rules.units import bomb_strength, pairs_in, read_lead
from replay.rules.winning import beats
from replay.wording.words import Words
from tests.analysis.views import choices_with_the_truth

# As if the trials had shown everything, so that no reason is held back by them.
EVERY_GAIN = Edge(Mean(1), Mean(10), 1, 0, this_trick=10, last_trick=1)


class Truth:
    """One method for each reason, which says whether it is so. `table` has all four hands."""

    def __init__(self, table, kitty_points, better, worse):
        self.table, self.order, self.seat, self.kitty_points = table, table.order, table.turn, kitty_points
        self.better, self.worse, self.hand = better, worse, table.hands[table.turn]
        self.kept, self.left = without(self.hand, better), without(self.hand, worse)
        self.others = [card for cards in table.others(self.seat).values() for card in cards]
        self.to_come = [
            seat for seat in (table.waiting[1:] if table.lead else table.others(self.seat)) if table.hands[seat]
        ]

    def is_ally(self, seat):
        return self.table.same_side(self.seat, seat)

    def top(self, cards):
        table = self.table
        is_over = beats(self.order, table.lead, cards, table.plays[table.best])
        return (self.seat, cards) if is_over else (table.seats[table.best], table.plays[table.best])

    def stays_on_top(self, cards):
        """Whatever the other side plays after these cards."""
        seat, best = self.top(cards)
        for rival in (rival for rival in self.to_come if not self.table.same_side(rival, seat)):
            turned = self.table.copy()
            turned.waiting = [rival]
            answers = [*islice(turned.legal_plays(), 300), *bombs(self.order, turned.hands[rival])]
            if any(beats(self.order, self.table.lead, answer, best) for answer in answers):
                return False
        return True

    def lacks(self, seat, suit):
        return seat in self.to_come and suit != TRUMP and not self.order.holds(self.table.hands[seat], suit)

    def is_master(self, card):
        rivals = self.order.of_suit(self.others, self.order.suit[card])
        return all(self.order.height[rival] <= self.order.height[card] for rival in rivals)

    @staticmethod
    def are_extra_points(cards, play, other):
        return bool(cards) and all(POINTS[card] for card in cards) and not without(cards, without(play, other))

    def feed(self, seat, cards):
        is_winning = self.top(self.better)[0] == seat != self.seat and self.is_ally(seat)
        return is_winning and self.stays_on_top(self.better) and self.are_extra_points(cards, self.better, self.worse)

    def overtook(self, seat, cards):
        was_winning = self.top(self.better)[0] == seat and self.is_ally(seat) and self.stays_on_top(self.better)
        return was_winning and self.top(cards)[0] == self.seat

    def sure_trick(self, cards, points):
        worth = self.table.trick_points + sum(POINTS[card] for card in cards)
        return self.top(cards)[0] == self.seat and self.stays_on_top(cards) and 0 < points <= worth

    def goes_over(self, cards, seat, points):
        is_foes = self.table.seats[self.table.best] == seat and not self.is_ally(seat)
        return is_foes and self.top(cards)[0] == self.seat and points == self.table.trick_points

    def foe_is_winning(self, seat, cards):
        is_foes = self.top(self.worse)[0] == seat and not self.is_ally(seat)
        return is_foes and self.are_extra_points(cards, self.worse, self.better)

    def trick_is_lost(self, seat, cards):
        can_take_it = any(self.top(play)[0] == self.seat for play in islice(self.table.legal_plays(), 300))
        return self.foe_is_winning(seat, cards) and self.stays_on_top(self.worse) and not can_take_it

    def foe_to_ruff(self, seat, suit, cards):
        is_void = self.lacks(seat, suit) and suit == self.table.lead.suit and not self.is_ally(seat)
        return is_void and self.are_extra_points(cards, self.worse, self.better)

    def partner_to_ruff(self, seat, suit, cards):
        is_void = self.lacks(seat, suit) and suit == self.table.lead.suit and self.is_ally(seat)
        return is_void and self.are_extra_points(cards, self.better, self.worse)

    def higher_card_out(self, seat, card, cards):
        (top,) = self.top(self.worse)[1] if self.table.lead else self.worse
        is_higher = self.order.suit[card] == self.order.suit[top] and self.order.height[card] > self.order.height[top]
        return is_higher and seat in self.to_come and not self.is_ally(seat) and points(cards) > 0

    def led_into_void(self, seat, suit):
        return self.lacks(seat, suit) and not self.is_ally(seat) and self.order.common_suit(self.worse) == suit

    def lead_to_partner(self, seat, suit):
        return self.lacks(seat, suit) and self.is_ally(seat) and self.order.common_suit(self.better) == suit

    def tops(self, kind, cards, suit):
        lead = read_lead(self.order, cards)
        return (lead.kind, lead.suit) == (kind, suit) and not stoppers(self.order, lead, {0: self.others})

    def master_single(self, cards, suit):
        return self.tops("single", cards, suit)

    def master_pair(self, cards, suit):
        return self.tops("pair", cards, suit)

    def master_tractor(self, cards, suit):
        return self.tops("tractor", cards, suit)

    def master_throw(self, cards, suit):
        return self.tops("throw", cards, suit)

    def keep_master(self, card, suit):
        return card in self.kept and card in self.worse and self.order.suit[card] == suit and self.is_master(card)

    def counts_trumps(self, count, unseen):
        """What is unseen includes any trumps in a kitty that another seat buried."""
        in_kitty = unseen - len(self.order.of_suit(self.others, TRUMP))
        most_in_kitty = (
            0 if self.seat == self.table.burier and self.kitty_points is not None else self.order.rules.kitty
        )
        return count == len(self.order.of_suit(self.hand, TRUMP)) and 0 <= in_kitty <= most_in_kitty

    long_trumps = short_trumps = counts_trumps

    def no_trump_to_draw(self):
        return not any(
            self.order.holds(cards, TRUMP) for seat, cards in self.table.hands.items() if not self.is_ally(seat)
        )

    def last_trump(self, card, points):
        return self.order.of_suit(self.kept, TRUMP) == [card] and not self.order.holds(self.left, TRUMP)

    def top_trump(self, card, points):
        return self.order.suit[card] == TRUMP and card in self.kept and card in self.worse and self.is_master(card)

    def guards(self, points):
        buried = self.order.rules.deck_points - self.table.defender_points - self.table.banker_points
        buried -= self.table.trick_points + sum(POINTS[card] for card in (*self.hand, *self.others))
        return self.seat == self.table.burier and self.seat in self.table.bankers and points == buried > 0

    def last_trump_guards(self, card, points):
        return self.last_trump(card, points) and self.guards(points)

    def top_trump_guards(self, card, points):
        return self.top_trump(card, points) and self.guards(points)

    def makes_void(self, cards, suit):
        order = self.order
        return order.holds(cards, suit) and not order.holds(self.kept, suit) and order.holds(self.kept, TRUMP)

    def bomb_to_get_out(self, count):
        return bomb_strength(self.order, self.better) and count == len(self.left) - len(self.kept) > 0

    def loses_bomb(self, cards):
        return bomb_strength(self.order, cards) and not without(cards, self.kept) and without(cards, self.left)

    def spent_bomb(self, cards):
        return self.loses_bomb(cards) and bomb_strength(self.order, self.worse)

    def broke_bomb(self, cards):
        return self.loses_bomb(cards) and not bomb_strength(self.order, self.worse)

    def broke_pair(self, cards):
        is_kept = pairs_in(self.order, cards) and not without(cards, self.kept)
        pairs = [len(pairs_in(self.order, some)) for some in (self.hand, self.kept, self.better)]
        return is_kept and len(without(cards, self.left)) == 1 and pairs[0] == pairs[1] + pairs[2]


def reasons_in(game, seed, blur):
    for choice, table in choices_with_the_truth(game, seed, blur=blur):
        view = choice.view
        plays = plays_to_try(view)
        some = list(dict.fromkeys([*plays[:: max(1, len(plays) // 3)], *plays[-2:]]))
        for better, worse in ((one, other) for one in some for other in some if one != other):
            candidates = tuple(Candidate(cards, view.sign, Value(0), EVERY_GAIN, 1) for cards in (better, worse))
            truth = Truth(table, view.kitty.points if "?" not in view.kitty.cards else None, better, worse)
            for reason in reasons_against(Suggestion(view, candidates, Tolerance(0, 0), 0), candidates[1]):
                yield reason, truth


def test_each_reason_is_true_of_the_real_cards_and_each_kind_is_met():
    met = Counter()
    hands = [("sandayi", 14), ("sandayi-classic", 4), ("shuangkou", 5), ("shengji", 5), ("sandaha", 2)]
    for game, seed, blur in (
        (game, seed, blur) for game, count in hands for seed in range(count) for blur in (False, True)
    ):
        for reason, truth in reasons_in(game, seed, blur):
            assert getattr(truth, reason.code)(**reason.facts), (game, seed, blur, reason)
            if not met[reason.code]:
                assert all("{" not in Words(language)(f"why.{reason.code}", **reason.facts) for language in LANGUAGES)
            met[reason.code] += 1
    assert set(met) == {key.removeprefix("why.") for key in catalogue() if key.startswith("why.")}
