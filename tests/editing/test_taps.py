"""What taps in the editor make of a record. Seat 1 is banker, and hearts are trumps."""

from random import Random

import pytest

import replay
from replay.cards import RANKS
from replay.editing.actions import Circumstances
from replay.editing.slots import Slot
from replay.editing.taps import after_tap
from replay.editing.view import editor_view
from replay.editing.work import Work
from replay.problems import RecordError
from replay.record.step import Step
from replay.wording.words import Words
from tests.support import faults, hand, sample

FIRST, SECOND = "1 SA | 2 S3 | 3 S4 | 4 S6", "1 DA | 2 D3 | 3 D4 | 4 D6"
NEW_TRICK, HANDS, KITTY = "page:play.0.99.0", "page:hand.1.0.0", "page:buried.0.0.0"


def tapped(start, *taps):
    work = start if isinstance(start, Work) else Work(start)
    for tap in taps:
        work = after_tap(work, tap, Random(1))
    return work


def cards(text):
    return [f"card:{card}" for card in text.split()]


def written(work):
    """In the form that `hand` reads."""
    return [" | ".join(f"{play.seat} {' '.join(play.cards)}" for play in trick) for trick in work.hand.tricks]


def view(work):
    return editor_view(work, Circumstances(), Words("en"))


def refusal_of(start, *taps):
    with pytest.raises(RecordError) as refused:
        tapped(start, *taps)
    return refused.value.problems[0].code


class TestPlays:
    def test_followers_close_by_themselves_and_the_winner_leads_next(self):
        work = tapped(hand("sandayi"), NEW_TRICK, "card:S3", "next", *cards("S4 SA S6 DA"))
        assert written(work) == ["1 S3 | 2 S4 | 3 SA | 4 S6", "3 DA"]

    def test_a_follower_owes_as_many_cards_as_were_led(self):
        work = tapped(hand("shuangkou"), NEW_TRICK, *cards("SA SA"), "next", *cards("S3 Sx S4"))
        assert written(work) == ["1 SA SA | 2 S3 Sx | 3 S4 ?"]

    def test_a_lead_closes_by_itself_where_only_singles_are_played(self):
        assert written(tapped(hand("sandayi-classic"), NEW_TRICK, *cards("SA S4"))) == ["1 SA | 2 S4"]

    def test_seats_that_are_passed_over_played_some_card(self):
        work = tapped(hand("sandayi"), NEW_TRICK, "at:play.3.0.0", "card:SA", NEW_TRICK, "leader:3", "card:DA")
        assert written(work) == ["1 ? | 2 ? | 3 SA | 4 ?", "3 DA"]
        assert work.judgement.status == "clean"

    def test_after_forgotten_tricks_the_seat_that_is_tapped_leads(self):
        work = tapped(hand("sandayi"), NEW_TRICK, "become:forgotten", NEW_TRICK)
        assert refusal_of(work, "card:SA") == "tap_the_leader"
        assert (
            tapped(work, "at:play.2.1.0", "at:play.4.1.0", "card:SA").hand.tricks[1]
            == hand("sandayi", "4 SA").tricks[0]
        )

    def test_a_card_that_is_taken_out_gives_way_to_the_next_one_tapped(self):
        work = tapped(hand("sandayi", FIRST, SECOND), "pick:play.2.0.0:S3", "out")
        assert written(work) == ["1 SA | 2 ? | 3 S4 | 4 S6", SECOND]
        work = tapped(work, "card:S7")
        assert (written(work)[0], work.hand.format, work.at.seat) == ("1 SA | 2 S7 | 3 S4 | 4 S6", 1, 2)

    def test_a_second_tap_on_a_card_takes_it_out(self):
        assert written(tapped(hand("sandayi", "1 SA | 2 S3"), *["pick:play.2.0.0:S3"] * 2)) == ["1 SA"]

    def test_a_play_with_too_few_cards_can_be_recorded(self):
        work = tapped(hand("shuangkou", "1 SA SA"), "at:play.2.0.0", "card:S3", "pick:play.2.0.0:?", "out")
        assert written(work) == ["1 SA SA | 2 S3"]
        assert [(trick, seat) for _, trick, seat in faults(work.judgement)] == [(1, 2)]

    def test_a_card_moves_to_another_trick(self):
        work = tapped(hand("sandayi", FIRST, "1 DA"), "pick:play.2.0.0:S3", "page:play.0.1.0", "at:play.2.1.0")
        assert written(work) == ["1 SA | 2 ? | 3 S4 | 4 S6", "1 DA | 2 S3"]

    def test_when_two_seats_swap_played_cards_their_hands_follow(self):
        work = tapped(hand("sandayi", FIRST, hands="SA | S3 | S4 | S6"), "pick:play.2.0.0:S3", "pick:play.3.0.0:S4")
        assert work.hand == hand("sandayi", "1 SA | 2 S4 | 3 S3 | 4 S6", hands="SA | S4 | S3 | S6")

    def test_a_seat_that_stands_twice_in_a_trick_can_be_put_right(self):
        work = tapped(hand("sandayi", "1 SA | 2 S3 | 2 S4 | 4 S6"), "at:play.2.0.1", "played_by:3")
        assert written(work) == [FIRST]

    def test_a_play_can_be_made_out_of_turn(self):
        work = tapped(hand("sandayi", FIRST), "at:play.3.0.0", "earlier")
        assert faults(work.judgement) == [("play_out_of_turn", 1, 3)]

    def test_a_throw_is_sent_back(self):
        work = tapped(hand("sandayi"), NEW_TRICK, *cards("SA S9"), "sent_back", *cards("S9 SK"))
        assert work.hand.tricks == hand("sandayi", "1 SA S9 > S9 | 2 SK").tricks

    def test_a_card_that_was_kept_proves_a_revoke(self):
        work = tapped(hand("sandayi", "1 SA | 2 D3"), "page:kept.2.0.0", "card:Sx")
        assert faults(work.judgement) == [("must_follow_suit", 1, 2)]


class TestTricks:
    noted = hand(
        "sandayi", FIRST, SECOND, notes=[{"at": "2.1", "text": "ace"}], quizzes=[{"at": "2.2", "answers": [["D3"]]}]
    )

    def test_another_leader_keeps_each_seats_cards(self):
        assert written(tapped(hand("sandayi", FIRST), "at:play.1.0.0", "leader:3")) == ["3 S4 | 4 S6 | 1 SA | 2 S3"]

    def test_the_winner_can_be_said_and_unsaid(self):
        work = tapped(hand("sandayi", "1 S? | 2 S?"), "at:play.1.0.0", "won:4")
        assert work.judgement.winners == (4,)
        assert tapped(work, "won:-").judgement.winners == (None,)

    def test_notes_and_quizzes_follow_their_trick_as_a_stretch_before_it_grows_and_goes(self):
        work = tapped(self.noted, "at:play.1.1.0", "insert:forgotten", "set:forgotten:4", "set:defender_points:20")
        assert work.hand.tricks[1].as_data() == {"forgotten": 4, "defender_points": 20}
        assert (work.hand.notes[0].at, work.hand.quizzes[0].at) == ("6.1", "6.2")
        assert tapped(work, "remove_trick").hand == self.noted

    def test_a_trick_that_becomes_a_missed_one_keeps_its_winner_and_points(self):
        work = tapped(hand("sandayi", "1 S5 | 2 SK | 3 S4 | 4 S6"), "at:play.1.0.0", "become:missed")
        assert work.hand.tricks == hand("sandayi", (2, 15)).tricks

    def test_tricks_that_are_forgotten_one_after_another_make_one_stretch(self):
        work = tapped(hand("sandayi", FIRST, SECOND), "at:play.1.0.0", "become:forgotten", "next", "become:forgotten")
        assert [trick.as_data() for trick in work.hand.tricks] == [{"forgotten": 2}]

    def test_one_trick_of_a_stretch_comes_back_to_mind_and_later_ones_keep_their_numbers(self):
        work = tapped(self.noted, "at:play.1.1.0", "insert:forgotten", "set:forgotten:4", "become:plays")
        assert (len(work.hand.tricks[1]), work.hand.tricks[2].count, work.hand.notes[0].at) == (4, 3, "6.1")

    def test_the_manuals_hand_from_memory_is_tapped_in(self):
        """55 on the table, and a single digs 15: 55 + 15 × 2."""
        work = tapped(hand("sandayi"), NEW_TRICK, "become:forgotten", NEW_TRICK, "at:play.1.1.0", "card:CJ", "next")
        work = tapped(work, *cards("Ox CQ Cx"), "set:finished:yes", "set:table_points:55")
        asked = view(work)["folded"]["referee"]
        assert "kitty" in asked["note"]
        assert tapped(work, "set:kitty_points:15").judgement.score.defender_total == 85

    def test_the_referees_question_is_answered_once(self):
        work = tapped(hand("sandayi", "1 S? | 2 S5 | 3 S? | 4 SK", "1 D? | 2 D5 | 3 D? | 4 DK"))
        answer = view(work)["folded"]["referee"]["answers"][0]["tap"]
        answered = tapped(work, answer)
        assert answered.hand != work.hand
        assert tapped(answered, answer).hand == answered.hand

    def test_placings_are_tapped_in_order_and_taken_off_again(self):
        work = tapped(hand("shuangkou"), "set:placed:3", "set:placed:1", "set:placed:2")
        assert (work.hand.finish_order, tapped(work, "set:placed:1").hand.finish_order) == ((3, 1, 2), (3,))


class TestHands:
    ending = hand("sandayi", position={"hands": [[], [], [], []], "leader": 1})

    def test_cards_go_to_the_field_that_the_hand_uses(self):
        work = tapped(hand("sandayi"), "at:hand.2.0.0", "card:SA")
        listed = ((), ("SA",), (), ())
        assert work.hand.held == listed
        assert tapped(work, "set:layout:deal").hand.deal.hands == listed
        assert tapped(work, "set:layout:deal", "set:layout:position").hand.position.hands == listed

    def test_an_ending_fills_seat_after_seat(self):
        work = tapped(self.ending, "set:size:2", "set:first_leader:2", "set:earlier_points:40", HANDS)
        work = tapped(work, *cards("SA SK S3 S4 D3 D4 C3"))
        assert "1 card is still wanted" in view(work)["status"]
        expected = hand("sandayi", hands="SA SK | S3 S4 | D3 D4 | C3 C4", leader=2, points=40)
        assert tapped(work, "card:C4").hand == expected

    def test_in_an_ending_a_small_card_is_the_lowest_that_is_free(self):
        """The 2 is a trump."""
        assert tapped(self.ending, HANDS, *cards("S3 Sx Sx")).hand.position.hands[0] == ("S3", "S4", "S6")

    def test_a_vague_card_in_a_hand_proves_a_revoke_only_if_it_cannot_have_been_played(self):
        revoke = tapped(hand("sandayi", "1 SA | 2 D3"), "at:hand.2.0.0", "card:Sx")
        assert (revoke.hand.held[1], faults(revoke.judgement)) == (("Sx",), [("must_follow_suit", 1, 2)])
        followed = tapped(hand("sandayi", FIRST, "1 SK | 2 D3"), "at:hand.2.0.0", "card:Sx")
        assert followed.judgement.status == "clean"
        assert refusal_of(hand("sandayi", trump=None), HANDS, "card:Sx") == "vague_holding"

    def test_a_deal_takes_no_vague_card(self):
        assert refusal_of(sample("pair-dig"), HANDS, "card:Sx") == "names_its_cards"

    def test_a_card_that_another_seat_has_moves_over_and_the_editor_says_so(self):
        work = tapped(self.ending, HANDS, "card:SA", "at:hand.3.0.0", "card:SA")
        assert work.hand.position.hands == ((), (), ("SA",), ())
        assert "from Seat 1's hand" in view(work)["status"]
        assert refusal_of(work, "card:SA") == "here_already"

    def test_a_card_changed_for_another_seats_is_swapped_with_it(self):
        work = tapped(hand("sandayi", hands="SA | S3 | S4 | S6"), "pick:hand.1.0.0:SA", "card:S6")
        assert work.hand.position.hands == (("S6",), ("S3",), ("S4",), ("SA",))

    def test_four_whole_hands_from_memory_make_a_deal(self):
        all_but_twos = [f"card:{suit}{rank}" for suit in "HSCD" for rank in RANKS[1:]]
        work = tapped(hand("sandayi"), HANDS, *all_but_twos)
        assert (work.hand.format, sorted(work.hand.buried)) == (1, ["C2", "D2", "H2", "S2"])

    def test_a_kitty_that_is_partly_remembered_is_not_too_small(self):
        work = tapped(hand("sandayi"), KITTY, *cards("SK Dx"))
        assert (work.hand.buried, work.judgement.status) == (("SK", "Dx", "?", "?"), "clean")
        assert tapped(work, "pick:buried.0.0.0:SK", "out", "pick:buried.0.0.0:Dx", "out").hand.buried is None


class TestBeforePlay:
    def test_bids_go_round_the_seats_that_have_not_passed(self):
        spoken = [f"set:spoken:{bid}" for bid in (70, "pass", 75, "pass", "pass")]
        work = tapped(hand("sandayi", banker=None, bid=None), "page:auction.1.0.0", *spoken)
        assert [bid.seat for bid in work.hand.bids] == [1, 2, 3, 4, 1]
        assert work.judgement.contract[:2] == (3, 75)

    def test_cards_shown_in_a_row_are_one_call(self):
        work = tapped(hand("shuangkou"), "page:auction.1.0.0", "card:BJ", "next", *cards("LJ LJ"))
        assert [(call.seat, call.cards) for call in work.hand.calls] == [(1, ("BJ",)), (2, ("LJ", "LJ"))]

    def test_another_game_keeps_the_cards_and_drops_the_bid(self):
        assert tapped(hand("sandayi", FIRST), "set:game:shuangkou").hand == hand("shuangkou", FIRST)

    def test_the_set_up_is_not_left_until_it_can_be_played(self):
        assert refusal_of(hand("sandayi", trump=None), "next") == "choose_trump"

    def test_shuangkou_is_said_not_to_be_zhejiangs(self):
        assert "Zhejiang" in view(tapped(hand("sandayi"), "set:game:shuangkou"))["form"][0]["note"]


class TestFaults:
    twice = hand("sandayi", FIRST, "1 DA | 2 S3 | 3 D4 | 4 D6")

    def test_the_editor_opens_on_the_tables_play_unless_one_is_at_fault(self):
        assert Work(hand("sandayi", FIRST, SECOND)).opening_slot(Step("1.3")) == Slot("play", 3, 0)
        assert Work(self.twice).opening_slot(Step("1.3")) == Slot("play", 2, 1)

    def test_each_copy_of_a_surplus_card_is_offered_for_changing(self):
        first, second = view(Work(self.twice))["folded"]["referee"]["answers"]
        assert written(tapped(self.twice, first["tap"], "card:S7"))[0] == "1 SA | 2 S7 | 3 S4 | 4 S6"
        assert replay.judge(tapped(self.twice, second["tap"], "card:D3").hand).status == "clean"


@pytest.mark.parametrize(
    ("start", "tap", "loss"),
    [
        (hand("sandayi", rules={"penalty": "lose_hand"}), "set:game:shuangkou", "house rules"),
        (hand("sandayi", bids=[{"seat": 1, "bid": 75}]), "set:game:shuangkou", "bids"),
        (hand("sandayi", held=[["Sx"], [], [], []]), "set:layout:deal", "vague cards"),
        (
            hand("sandayi", position={"hands": [[]] * 4, "leader": 1, "defender_points": 40}),
            "set:layout:held",
            "points",
        ),
    ],
)
def test_a_choice_that_drops_something_says_so_first(start, tap, loss):
    shown = view(Work(start))
    offered = [answer["tap"] for question in shown["form"] for answer in question["answers"]]
    name, question = next(item for item in shown["folded"].items() if tap in str(item[1]["answers"]))
    assert (tap in offered, f"ask:{name}" in offered, loss in question["note"]) == (False, True, True)


def test_a_choice_that_drops_nothing_takes_one_tap():
    offered = [answer["tap"] for question in view(Work(hand("sandayi")))["form"] for answer in question["answers"]]
    assert {"set:game:shuangkou", "set:layout:deal"} <= set(offered)


@pytest.mark.parametrize(("noted_at", "removal"), [("1.2", "ask:remove_trick"), ("2.2", "remove_trick")])
def test_removing_a_trick_asks_first_only_if_something_is_said_about_it(noted_at, removal):
    start = hand("sandayi", FIRST, SECOND, notes=[{"at": noted_at, "text": "too small"}])
    folded = view(tapped(start, "page:play.1.0.0"))["folded"]
    assert [answer["tap"] for answer in folded["menu"]["answers"] if "remove_trick" in answer["tap"]] == [removal]
    if removal != "remove_trick":
        assert written(tapped(start, "page:play.1.0.0", folded["remove_trick"]["answers"][0]["tap"])) == [SECOND]


def test_totals_without_a_trick_give_a_verdict_once_the_hand_has_ended():
    work = tapped(hand("sandayi", bid=75), "set:table_points:80", "set:kitty_points:0", "set:finished:yes")
    assert (work.judgement.errors, work.judgement.score.winner) == ((), "defenders")


@pytest.mark.parametrize("before", [(), (NEW_TRICK, "become:forgotten")])
def test_the_fourth_placing_ends_the_hand(before):
    three = tapped(hand("shuangkou"), *before, "set:table_points:60", "set:placed:1", "set:placed:3", "set:placed:2")
    assert not three.hand.finished
    four = tapped(three, "set:placed:4")
    assert four.judgement.complete
    assert "the defenders have 60+." in view(four)["status"]


def test_a_deal_that_becomes_an_ending_leaves_the_buried_cards_out():
    dealt = sample("single-dig")
    ending = tapped(dealt, "set:layout:position")
    assert not set(ending.hand.position.hands[dealt.banker - 1]) & set(dealt.buried)
    assert ending.judgement.errors == ()
