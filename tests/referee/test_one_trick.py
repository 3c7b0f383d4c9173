from random import Random

import pytest

from replay.problems import RecordError
from replay.referee.one_trick import check_trick
from replay.rules.following import breach_of
from replay.rules.order import order_for
from replay.rules.plays import bombs, unit_leads
from replay.rules.presets import rules_for


def checked(game, plays, kept="", trump="H", **rules):
    def by_seat(text):
        return {seat: tuple(cards.split()) for seat, cards in enumerate(text.split("|"), 1) if cards.strip()}

    return check_trick(game, order_for(rules_for(game, rules), trump, "2"), by_seat(plays), by_seat(kept))


def findings(check):
    return [(play.violation and play.violation.code, play.proviso) for play in check.plays]


LEGAL = (None, None)


def test_a_ruff_wins_and_is_legal_only_without_the_suit():
    check = checked("sandayi", "SA | SK | H4 | S5")
    assert (check.result.winner, check.result.points) == (3, 15)
    assert findings(check) == [LEGAL, LEGAL, (None, "none_of_suit"), LEGAL]


def test_a_card_that_was_held_back_proves_a_revoke():
    violation = checked("sandayi", "SA | SK | H4", kept=" | | S9 C9").plays[2].violation
    assert (violation.code, violation.proof, violation.legal) == ("must_follow_suit", ("S9",), ("S9",))


def test_a_level_card_is_a_trump_and_so_proves_no_revoke():
    assert findings(checked("shengji", "SA | C4", kept=" | S2"))[1] == (None, "none_of_suit")


@pytest.mark.parametrize(
    ("follow", "kept", "found"),
    [
        ("S4 S4", "", LEGAL),
        ("S4 S6", "", (None, "no_other_pair")),
        ("S4 S6", "S4", ("must_follow_pair", None)),
        ("S4 S6", "S9 S9", ("must_follow_pair", None)),
        ("S4 C6", "", (None, "no_more_of_suit")),
        ("S4", "", ("wrong_card_count", None)),
    ],
)
def test_following_a_pair(follow, kept, found):
    assert findings(checked("shengji", f"SA SA | {follow}", f" | {kept}"))[1] == found


def test_two_loose_pairs_on_a_tractor_depend_only_on_a_tractor():
    assert findings(checked("shengji", "S6 S6 S7 S7 | S9 S9 SJ SJ", " | S3 S3"))[1] == (None, "no_tractor")


def test_a_pair_that_may_lie_in_a_protected_tractor_is_left_open():
    check = checked("shengji", "SA SA | S4 S6", " | S9 S9", protect_tractors=True)
    assert findings(check)[1] == ("must_follow_pair", "pair_in_tractor")


def test_where_bombs_make_hands_unequal_a_short_play_may_be_the_last():
    assert findings(checked("shuangkou", "SA SA | S4"))[1] == (None, "last_cards")
    assert findings(checked("shuangkou", "SA SA | S4", " | C9"))[1] == ("wrong_card_count", None)


@pytest.mark.parametrize(
    ("lead", "kept", "found"),
    [
        ("SA SK SK", "", LEGAL),  # the other ace only equals, and makes no pair
        ("SA SQ", "", (None, "unbeatable")),
        ("SA SQ", " | | SK", ("throw_beatable", None)),
        ("SA CA", "", ("illegal_lead", None)),
    ],
)
def test_a_lead_of_several_units(lead, kept, found):
    assert findings(checked("shengji", lead, kept)) == [found]


def test_an_illegal_lead_has_no_winner():
    assert checked("shengji", "SA CA | H4 H4").result is None


def test_a_card_that_the_deck_lacks_is_refused():
    with pytest.raises(RecordError) as refused:
        checked("sandayi", "SA | SA")
    assert refused.value.problems[0].facts == {"card": "SA", "count": 1}


@pytest.mark.parametrize(
    ("game", "rules"), [("shengji", {}), ("shengji", {"protect_tractors": True}), ("shuangkou", {}), ("sandaha", {})]
)
def test_what_is_said_of_part_of_a_hand_holds_for_the_whole(game, rules):
    order, rng, seen = order_for(rules_for(game, rules), "H", "2"), Random(1), set()
    for _ in range(500):
        deck = rng.sample(order.rules.deck, 50)
        leader, hand = deck[:25], deck[25:]
        lead = max(rng.choices([*unit_leads(order, leader), *bombs(order, leader)], k=8), key=len)
        likely = order.of_suit(hand, order.common_suit(lead))
        play = tuple(rng.sample(likely if len(likely) >= len(lead) and rng.random() < 0.7 else hand, len(lead)))
        rest = list(hand)
        for card in play:
            rest.remove(card)
        check = check_trick(game, order, {1: lead, 2: play}, {2: tuple(rng.sample(rest, rng.choice([0, 3, 15])))})
        found = check.plays[1]
        if not found.proviso:
            seen.add(bool(found.violation))
            assert bool(found.violation) == bool(breach_of(order, check.lead, play, hand)), (lead, play, hand)
    assert seen == {True, False}
