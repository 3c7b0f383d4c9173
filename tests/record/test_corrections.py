import replay
from replay.record.corrections import Spot, with_card, with_play, with_swap
from replay.referee.surplus_cards import surpluses
from tests.support import faults, hand, sample


def test_changing_one_play_keeps_everything_else():
    before = hand(
        "sandayi", "1 SA | 2 C3", hands="SA C4 | S3 C3 | S4 C6 | S6 C7", x_own=1, notes=[{"at": "1.2", "text": "?"}]
    )
    after = with_play(before, 1, 1, 2, ("S3",))
    assert (faults(replay.judge(before)), faults(replay.judge(after))) == ([("must_follow_suit", 1, 2)], [])
    assert after.changed(tricks=None) == before.changed(tricks=None)


def test_a_swap_between_seats_carries_the_starting_hands_along():
    before = hand("sandayi", "1 SA | 2 S3", hands="SA | S3 | S4 | S6")
    after = with_swap(before, Spot("SA", "play", 1, 1), Spot("S3", "play", 2, 1), banker=1)
    assert after == hand("sandayi", "1 S3 | 2 SA", hands="S3 | SA | S4 | S6")


def test_a_card_entered_twice_is_traced_to_the_missing_one():
    good = sample("pair-dig").changed(deal=None)
    first, second = (
        Spot(trick[0].cards[0], "play", trick[0].seat, number) for number, trick in enumerate(good.tricks[:2], 1)
    )
    bad = with_card(good, second, first.card)
    (surplus,) = surpluses(bad, replay.judge(bad).rules)
    assert surplus == (first.card, (first, second._replace(card=first.card)), (second.card,))
    assert with_card(bad, surplus.copies[1], second.card) == good
