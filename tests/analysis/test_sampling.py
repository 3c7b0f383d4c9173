"""The deals that are drawn, against every deal that fits, listed by the rules."""

from collections import Counter
from itertools import combinations
from math import comb, prod
from random import Random

import pytest

from replay.analysis.imagining import Imagination
from replay.analysis.seat_view import shown_voids, unplaced
from replay.cards import TRUMP, all_named, is_named, points, without
from replay.rules.following import breach_of
from replay.rules.presets import GAMES
from replay.rules.seats import SEATS
from replay.rules.throws import is_remainder, remainders, stoppers
from replay.rules.units import read_lead
from replay.rules.vague import trick_choices
from replay.rules.winning import winning_place
from tests.analysis.views import choices_of, choices_with_the_truth
from tests.blurring import blurred, played_hand
from tests.support import hand

KITTY = 0
MOST_LISTED, DRAWN = 3000, 4000


def only(*ranks):
    every = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
    return {"removed_ranks": [rank for rank in every if rank not in ranks]}


# Decks so small that a whole record, with its calls and gaps, can be listed near its end.
SMALL_GAMES = [
    ("sandayi", only("2", "5", "6", "7", "K")),
    ("sandayi", only("2", "5", "6", "7", "K") | {"failed_throw": "beaten_unit", "kitty": 0}),
    ("shengji", only("5", "6", "7") | {"kitty": 0}),
    ("shengji", only("5", "6", "7") | {"kitty": 4, "protect_tractors": True}),
    ("shuangkou", only("5", "6", "7") | {"kitty": 4}),
    ("shuangkou", only("5", "6", "7") | {"kitty": 0, "bombs": "when_void"}),
]


def places_in(view):
    """Each place that holds cards which the seat cannot name, as a seat and a trick, with what each card may be."""
    anything = frozenset(view.deck)
    places = {(seat, None): [anything] * view.counts[seat - 1] for seat in SEATS if seat != view.seat}
    told = [card for card in view.kitty.cards if not is_named(card)]
    places[KITTY, None] = [trick_choices(view.order, [[card]])[0].cards[0] for card in told]
    for index, trick in enumerate(view.every_trick()):
        for play in trick.plays:
            told = zip(play.cards, play.told.cards, strict=True)
            places[play.seat, index] = [choices for card, choices in told if not is_named(card)]
    return {place: slots for place, slots in places.items() if slots}


def ways_to_deal(cards, places):
    """Each copy of a card and each slot counts as its own."""
    if not places:
        yield {}, 1
        return
    (place, slots), *rest = places
    for taken, copies in Counter(combinations(sorted(cards), len(slots))).items():
        if fillings := ways_to_fill(taken, slots):
            for others, ways in ways_to_deal(without(cards, taken), rest):
                yield {place: taken, **others}, copies * fillings * ways


def ways_to_fill(cards, slots):
    if len(set(slots)) == 1:
        return int(slots[0].issuperset(cards)) * prod(range(1, len(slots) + 1))
    return sum(ways_to_fill(without(cards, [card]), slots[1:]) for card in cards if card in slots[0])


def hands_if_it_fits(view, dealt):
    """The hands at the start of the open trick. The record is played backwards, by the referee's rules."""
    order, tricks = view.order, view.every_trick()
    hands = {seat: list(view.hand if seat == view.seat else dealt.get((seat, None), ())) for seat in SEATS}
    kitty = [*filter(is_named, view.kitty.cards), *dealt.get((KITTY, None), ())]
    least = most = view.starting_points
    at_the_open_trick = None
    for index, trick in reversed(list(enumerate(tricks))):
        plays = [(*filter(is_named, play.cards), *dealt.get((play.seat, index), ())) for play in trick.plays]
        for play, cards in zip(trick.plays, plays, strict=True):
            hands[play.seat] += cards
        at_the_open_trick = at_the_open_trick or tuple(order.sorted(hands[seat]) for seat in SEATS)
        worth = sum(map(points, plays))
        if trick.points not in (None, worth) or (
            plays and not trick.is_gap and not is_legal(order, trick, plays, hands)
        ):
            return None
        for seen in (seen for seen in view.sightings if seen.since == index):
            if without(seen.cards, hands[seen.seat] + kitty * seen.may_be_buried):
                return None
        sides = {seat not in view.bankers for seat in trick.winners} if index < len(view.tricks) else {False}
        least, most = least + worth * all(sides), most + worth * any(sides)
    is_kitty_right = view.kitty.points in (None, points(kitty)) or not kitty
    fits = is_kitty_right and least <= view.defender_points.most and most >= view.defender_points.least
    return (at_the_open_trick, order.sorted(kitty)) if fits else None


def is_legal(order, trick, plays, hands):
    lead, leader = read_lead(order, plays[0]), trick.plays[0]
    others = {seat: cards for seat, cards in hands.items() if seat != leader.seat}
    if leader.attempt and all_named(leader.attempt):
        throw = read_lead(order, leader.attempt)
        found = stoppers(order, throw, others)
        if not found or not is_remainder(order, throw, remainders(order, throw, found), plays[0]):
            return False
    if lead.kind == "illegal" or (lead.kind == "throw" and stoppers(order, lead, others)):
        return False
    follows = zip(trick.plays[1:], plays[1:], strict=True)
    if any(breach_of(order, lead, cards, hands[play.seat]) for play, cards in follows):
        return False
    return trick.plays[winning_place(order, plays)].seat in trick.winners


def every_deal(view):
    """With its chance. The manual: a trump is twice as likely with whoever buried, and an eighth in the kitty."""
    weights = Counter()
    for dealt, ways in ways_to_deal(list(unplaced(view)), list(places_in(view).items())):
        if deal := hands_if_it_fits(view, dealt):
            odds = {view.kitty.burier: 2, KITTY: 1 / 8}
            trumps = (odds.get(seat, 1) ** len(view.order.of_suit(cards, TRUMP)) for (seat, _), cards in dealt.items())
            weights[deal] += ways * prod(trumps)
    return {deal: weight / weights.total() for deal, weight in weights.items()}


def is_small(view):
    left, count = len(unplaced(view)), 1
    for slots in places_in(view).values():
        count, left = count * comb(left, len(slots)), left - len(slots)
    return 1 < count <= MOST_LISTED


def drawn(view, count):
    imagination = Imagination(view, seed=1)
    deals = imagination.deals(count)
    distinct = Counter(deal.tobytes() for deal in deals)
    layouts = {deal.tobytes(): deal for deal in deals}
    found = Counter()
    for key, times in distinct.items():
        found[imagination.layout(layouts[key])[:2]] += times
    return found


def assert_drawn_fairly(view):
    expected, found = every_deal(view), drawn(view, DRAWN)
    assert set(found) <= set(expected)
    assert all(deal in found for deal, chance in expected.items() if chance > 0.01)
    for place, card in ((place, card) for place in range(4) for card in set(unplaced(view))):
        chance = sum(chance for deal, chance in expected.items() if card in deal[0][place])
        share = sum(times for deal, times in found.items() if card in deal[0][place]) / DRAWN
        assert share == pytest.approx(chance, abs=0.06)


@pytest.mark.parametrize(("game", "rules"), SMALL_GAMES)
@pytest.mark.parametrize("is_blurred", [False, True])
def test_deals_are_drawn_as_often_as_a_full_list_has_them(game, rules, is_blurred):
    views = []
    for seed in range(200):
        whole = played_hand(game, seed, rules)
        small = [choice.view for choice in choices_of(blurred(whole, Random(seed)).hand if is_blurred else whole)]
        is_vague = [not all(all_named(play.cards) for trick in view.tricks for play in trick.plays) for view in small]
        views += [view for view, vague in zip(small, is_vague, strict=True) if vague == is_blurred and is_small(view)][
            :1
        ]
        if len(views) == 8:
            break
    assert len(views) >= 4
    for view in views:
        assert_drawn_fairly(view)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("blur", [False, True])
def test_the_real_deal_is_among_those_that_fit(game, blur):
    checked = 0
    for seed in range(6):
        for choice, table in choices_with_the_truth(game, seed, blur=blur):
            view = choice.view
            assert sorted(view.hand) == sorted(table.hands[view.seat])
            assert not without([card for cards in table.others(view.seat).values() for card in cards], unplaced(view))
            assert view.defender_points.holds(table.defender_points - view.fines)
            for play, real in zip(view.on_table, table.plays, strict=True):
                assert ways_to_fill(real, play.told.cards)
            imagination = Imagination(view, seed)
            for layout in map(imagination.layout, imagination.deals(2)):
                on_table = {play.seat: len(play.cards) for play in view.on_table}
                assert [
                    len(cards) - on_table.get(seat, 0) for seat, cards in zip(SEATS, layout.hands, strict=True)
                ] == list(view.counts)
                assert not without([*sum(layout.hands, ()), *layout.kitty], view.deck)
            checked += 1
    assert checked > 30


def hands_drawn(record, seat):
    return [deal[0][seat - 1] for deal in drawn(choices_of(record)[-1].view, 300)]


OWN = "SA SA SK S9 S8 S7 H3 H4 H5 H6 H7 H8 C3 C4 C5 C6 C7 C8 C9 D3 D4 D5 D6 D7 D8"


def shengji(*lines, **fields):
    return hand("shengji", *lines, level="2", held=[OWN.split(), [], [], []], **fields)


def test_a_called_card_stays_with_its_caller():
    record = shengji(calls=[{"seat": 3, "cards": ["H2", "H2"]}], first_hand=False)
    assert all(cards.count("H2") == 2 for cards in hands_drawn(record, 3))


def test_a_seat_that_showed_no_pair_or_no_card_of_a_suit_is_given_none():
    record = shengji("1 SA SA | 2 S3 S4 | 3 S5 S5 | 4 S6 D9")
    spades = [[card for card in cards if card[0] == "S" and card != "S2"] for cards in hands_drawn(record, 2)]
    assert all(len(set(cards)) == len(cards) and not {"S3", "S4"} & set(cards) for cards in spades)
    assert any(spades)
    assert not any(card[0] == "S" and card != "S2" for cards in hands_drawn(record, 4) for card in cards)


def test_a_small_card_is_below_the_card_that_the_seat_went_up_with_and_need_not_be_below_the_lead():
    own = "SK S5 HA H9 DA DK D7 D3 CQ C10 C8 C4"
    choice, _ = choices_of(hand("sandayi", "1 C6 | 2 Cx | 3 Cx | 4 CQ", held=[[], [], [], own.split()]))
    assert choice.view.on_table[1].told.cards == ({"C3", "C4", "C6", "C7", "C8", "C9", "CJ"},)
    assert drawn(choice.view, 10)


@pytest.mark.parametrize(("seed", "at"), [(182, "17.1"), (472, "20.1"), (517, "16.4")])
def test_a_long_and_very_vague_record_still_keeps_its_voids(seed, at):
    told = blurred(played_hand("shengji", seed), Random(seed)).hand
    view = next(choice.view for choice in choices_of(told) if choice.at == at)
    voids = [void for void in shown_voids(view) if void.since < len(view.tricks)]
    assert voids
    for hands, _ in drawn(view, 20):
        assert not any(view.order.holds(hands[void.seat - 1], void.suit) for void in voids)


def test_a_void_that_a_later_card_disproves_is_forgotten():
    record = shengji("1 SA | 2 D9 | 3 S5 | 4 S6", "1 SA | 2 S3 | 3 S5 | 4 S6")
    assert any(card[0] == "S" and card != "S2" for cards in hands_drawn(record, 2) for card in cards)


def test_deals_are_still_drawn_where_only_a_hidden_revoke_fits():
    # All three show out of spades, though the kitty cannot hold the rest of the suit.
    record = shengji("1 SA | 2 D9 | 3 D9 | 4 D10")
    assert all(len(cards) == 24 for cards in hands_drawn(record, 2))
