"""Whole hands, legal or not, and the same hands as someone might remember them.

It is written from the format's own definitions, and uses the referee only on hands in which every card is named.
"""

from itertools import islice
from random import Random
from typing import NamedTuple

import replay
from replay.analysis.dealing import dealt, with_a_slip
from replay.analysis.policy import plain_play
from replay.cards import JOKERS, POINTS, RANK_OF, TRUMP, points
from replay.record.hand import Hand
from replay.rules.seats import SEATS, side_of
from replay.rules.throws import remainders, stoppers
from replay.rules.units import bomb_strength, read_lead


class Blurred(NamedTuple):
    """`truth` stops where `hand` does. `real_numbers` has the true number of each of its trick numbers, if any."""

    hand: Hand
    truth: Hand
    real_numbers: dict[int, int]


def played_hand(game, seed, rules=None, faulty=False):
    """Some plays are chosen at random, so that throws, failed throws and bombs all turn up."""
    rng = Random(f"{game} {seed}")
    record, table = dealt(game, rng, rules)
    tricks, whim = [], rng.choice((0, 0.2, 0.6))
    while not table.over:
        if not table.seats:
            tricks.append([])
        play = {"seat": table.turn, "cards": plain_play(table, record["buried"], rng)}
        if rng.random() < whim:
            play |= _failed_throw(table, rng) or {"cards": rng.choice(list(islice(table.legal_plays(), 60)))}
        if faulty and rng.random() < 0.03:
            play = _careless_play(table, play, rng)
        tricks[-1].append(play)
        if faulty and not table.seats and rng.random() < 0.02 and all(table.counts.values()):
            seat = rng.choice(SEATS)
            table.waiting, tricks[-1] = [seat], [{"seat": seat, "cards": rng.sample(table.hands[seat], 1)}]
        table.play(tuple(tricks[-1][-1]["cards"]))
    hand = Hand.model_validate({**record, "tricks": tricks})
    slipped = with_a_slip(hand, rng) if faulty and seed % 2 else hand
    return hand if replay.judge(slipped).errors else slipped


def _some_of_a_suit(table, rng, count):
    hand = table.hands[table.turn]
    pool = table.order.of_suit(hand, table.order.suit[rng.choice(hand)])
    return tuple(rng.sample(pool, min(count, len(pool))))


def _failed_throw(table, rng):
    if table.lead or rng.random() < 0.7:
        return None
    throw = read_lead(table.order, _some_of_a_suit(table, rng, 3))
    found = stoppers(table.order, throw, table.others(table.turn)) if throw.kind == "throw" else []
    return {"attempt": throw.cards, "cards": remainders(table.order, throw, found)[0].cards} if found else None


def _careless_play(table, play, rng):
    """Any cards of the right number, or any cards of one suit as a lead."""
    if table.lead:
        return {"seat": table.turn, "cards": rng.sample(table.hands[table.turn], len(play["cards"]))}
    cards = _some_of_a_suit(table, rng, 2)
    return play if read_lead(table.order, cards).kind == "illegal" else {"seat": table.turn, "cards": cards}


def blurred(whole, rng):
    """Forgets some of a hand that has a deal and buried cards, in any of the ways that format 2 allows."""
    if rng.random() < 0.25:
        whole = _cut_short(whole, rng)
    if rng.random() < 0.1 and len(whole.tricks) > 2:
        whole = _as_an_ending(whole, rng.randrange(1, len(whole.tricks) - 1))
    truth = replay.judge(whole)
    vagueness = rng.choice((0, 0.1, 0.3, 0.6, 0.95))
    tricks, real_numbers = _remembered_tricks(truth, rng, vagueness)
    fields = {"tricks": tricks, **_remembered_cards(truth, rng)}
    has_gap = any(isinstance(trick, dict) for trick in tricks)
    if truth.complete and (has_gap or rng.random() < 0.5):
        fields["finished"] = True
    if rng.random() < 0.5:
        fields["table_points"] = truth.score.defender_points
    if truth.score.finish_order and rng.random() < 0.5:
        fields["finish_order"] = truth.score.finish_order[: rng.randint(1, 4)]
    contract = {"banker": truth.contract.banker, "trump": truth.contract.trump, "bid": truth.contract.bid}
    hand = whole.changed(**contract, **fields)
    # Otherwise format 1 would judge it, by its own assumptions.
    return Blurred(hand if hand.format == 2 else hand.changed(held=[[]] * 4), whole, real_numbers)


def _cut_short(hand, rng):
    tricks = list(hand.tricks[: rng.randint(1, len(hand.tricks))])
    if rng.random() < 0.3:
        tricks[-1] = tricks[-1][: rng.randint(1, 4)]
    return hand.changed(tricks=tricks)


def _as_an_ending(hand, played):
    start = next(step for step in replay.positions(hand) if step.trick == played and step.trick_over)
    position = {"hands": start.hands, "leader": start.turn, "defender_points": start.defender_points}
    return hand.changed(deal=None, bids=None, calls=None, position=position, tricks=hand.tricks[played:])


def _remembered_cards(truth, rng):
    hand, fields = truth.hand, {}
    if hand.deal and rng.random() < 0.85:
        start = replay.positions(hand)[0].hands
        kept = [rng.choice((0, 0, 0, 3, len(cards))) for cards in start]
        fields |= {"deal": None, "held": [rng.sample(cards, count) for cards, count in zip(start, kept, strict=True)]}
    kitty = rng.choice(("named", "named", "vague", "unknown"))
    if kitty != "named":
        vague = [_vague(truth.order, card, rng, None, {}) if rng.random() < 0.7 else card for card in hand.buried]
        fields["buried"] = vague if kitty == "vague" else None
    if rng.random() < 0.4:
        fields["kitty_points"] = points(hand.last_buried)
    return fields


def _remembered_tricks(truth, rng, vagueness):
    tricks, real_numbers = [], {}
    steps = {(step.trick, step.plays[-1].seat): step for step in replay.positions(truth.hand) if step.plays}
    gaps = rng.choice((0, 0, 0.1, 0.3))
    done, number = 0, 1
    while done < len(truth.hand.tricks):
        left = len(truth.tricks) - done
        if left and rng.random() < gaps:
            count = rng.choice((0, 1, 1, rng.randint(1, left), max(1, left - 1), left))
            tricks.append(_gap(truth, done, count, rng))
            span = 1 if tricks[-1].get("forgotten", True) is True else count
            if tricks[-1].get("forgotten") is not True:
                real_numbers |= {number + step: done + step + 1 for step in range(span)}
            done, number = done + count, number + span
        else:
            tricks.append(_plays(truth, done, steps, rng, vagueness))
            real_numbers[number] = done + 1
            done, number = done + 1, number + 1
    return tricks, real_numbers


def _gap(truth, start, count, rng):
    rules, banker, end = truth.rules, truth.contract.banker, start + count
    if count == 1 and rng.random() < 0.3:
        return {"winner": truth.tricks[start].winner, "points": truth.tricks[start].points}
    gap = {"forgotten": count if count and rng.random() < 0.5 else True}
    if rng.random() < 0.4:
        taken = [trick.points for trick in truth.tricks[:end] if side_of(rules, banker, trick.winner) == "defenders"]
        gap["defender_points"] = sum(taken) + (truth.hand.position.defender_points if truth.hand.position else 0)
    if count and rng.random() < 0.4:
        gap["last_trick"] = side_of(rules, banker, truth.tricks[end - 1].winner)
    if count and truth.complete and end == len(truth.tricks) and rng.random() < 0.5:
        last = truth.outcome.last
        gap["won_with"] = {"pairs": last.pairs, "cards": last.size, "trump": last.all_trump}
        gap["won_with"] |= {"bomb": last.bomb} if last.bomb else {}
    return gap


def _plays(truth, index, steps, rng, vagueness):
    order, plays = truth.order, truth.hand.tricks[index]
    # Vague cards make no bomb, so a bomb is always remembered.
    named = [
        [bool(bomb_strength(order, play.cards)) or rng.random() >= vagueness for _ in play.cards] for play in plays
    ]
    tops = {}
    for play, flags in zip(plays, named, strict=True):
        for card in (card for card, flag in zip(play.cards, flags, strict=True) if flag):
            tops[order.suit[card]] = max(tops.get(order.suit[card], 0), order.height[card])
    led = read_lead(order, plays[0].cards).suit
    told = []
    for play, flags in zip(plays, named, strict=True):
        suit = None if play is plays[0] else led
        cards = [
            card if flag else _vague(order, card, rng, suit, tops) for card, flag in zip(play.cards, flags, strict=True)
        ]
        told.append({"seat": play.seat, "cards": cards})
        if play.attempt:
            told[-1]["attempt"] = [card if rng.random() < 0.8 else "?" for card in play.attempt]
        if index < len(truth.tricks) and truth.tricks[index].winner == play.seat and rng.random() < 0.2:
            told[-1]["won"] = True
        left = steps[index + 1, play.seat].hands[play.seat - 1]
        if left and rng.random() < 0.04:
            kept = rng.sample(left, min(len(left), rng.randint(1, 3)))
            told[-1]["kept"] = [card if rng.random() < 0.5 else _vague(order, card, rng, None, {}) for card in kept]
    return told


def _vague(order, card, rng, led, tops):
    """One of the spellings that fit a card. `tops` has the height of each suit's highest named card in its trick."""
    suit = order.suit[card]
    letters = [suit, suit, suit]
    if suit == TRUMP and order.trump != "NT":
        letters.append(order.trump)
    if suit not in (TRUMP, led):
        letters.append("O")
    spellings = ["?", *(letter + "?" for letter in letters)]
    if card not in JOKERS:
        spellings.append("?" + RANK_OF[card])
        if not POINTS[card] and RANK_OF[card] not in order.trump_ranks and order.height[card] < tops.get(suit, 99):
            spellings += 3 * [letter + "x" for letter in letters] + ["x"] * (suit != TRUMP)
    return rng.choice(spellings)
