"""Hands from memory, in the shapes in which people tell them. Hearts are trumps and seat 1 banks, at 75 if at all."""

import json

import pytest

import replay
from replay.referee.claims import judge_claims
from replay.viewer.lines import Lines
from replay.wording import verdict
from replay.wording.problems import problem_text
from replay.wording.sheet import chat_text
from replay.wording.words import Words
from tests.support import answer, faults, koudi, record, sample

GAP = {"forgotten": True}


def told(game, *tricks, held=None, **fields):
    """In a trick, '2 ? won' says who won it, and '2 C3 kept H?' what the seat still held."""

    def play(text):
        text, _, kept = text.partition("kept")
        text, _, stayed = text.rpartition(">") if ">" in text else (text, "", "")
        seat, *cards = text.replace("won", "").split()
        found = {"seat": int(seat), "cards": cards, "won": "won" in text, "kept": kept.split()}
        return found | ({"attempt": cards, "cards": stayed.split()} if stayed else {})

    tricks = [[play(text) for text in trick.split("|")] if isinstance(trick, str) else trick for trick in tricks]
    hands = {"held": [cards.split() for cards in held.split("|")]} if held else {}
    return replay.Hand.model_validate(record(game, **fields) | hands | {"tricks": tricks})


def judged(*tricks, **fields):
    return replay.judge(told(*tricks, **fields))


def test_a_last_trick_and_two_totals_settle_a_hand():
    found = judged("sandayi", GAP, "1 CJ | 2 D7 | 3 CQ | 4 DJ", finished=True, table_points=55, kitty_points=15)
    assert found.score[:7] == (55, 15, 2, 85, 30, "defenders", (-3, 1, 1, 1))
    assert (found.winners, found.question, any(found.ranges)) == ((None, 3), None, False)


def test_a_running_total_and_small_cards_give_exact_points():
    gap = GAP | {"defender_points": 60}
    last = ("1 BJ | 2 Tx | 3 Tx | 4 Ox", "1 CK CK | 2 H8 H8 | 3 Cx Cx | 4 D10 Ox")
    found = judged("shuangkou", gap, *last, finished=True, kitty_points=20, level="5")
    assert (found.score.defender_points, found.score.defender_total) == (90, 90 + 20 * 2)


def test_a_hand_that_trails_off_has_a_range_and_one_question():
    found = answer(told("sandayi", "1 S3 | 2 SA | 3 SK | 4 S10", "2 CA | 3 C5 | 4 Cx | 1 Cx", GAP, kitty_points=10))
    assert (found["complete"], found["winners"], found["score"]) == (False, [2, 2, None], {"defender_points": None})
    assert found["ranges"] == {"defender_points": [25, 90]}
    assert found["question"]["code"] == "table_points"


def test_tricks_after_a_gap_still_have_their_winners_and_points():
    found = judged("shengji", GAP, "2 SA | 3 Sx | 4 SK | 1 S10", "2 DA | 3 D5 | 4 Dx | 1 Dx")
    assert [(trick.winner, trick.points) for trick in found.tricks] == [(None, None), (2, 20), (2, 5)]
    assert found.ranges.defender_points == (25, 200)


def test_the_tables_count_of_an_unfinished_hand_is_the_total_so_far():
    found = judged("sandayi", GAP, "2 SA | 3 Sx | 4 SK | 1 S10", table_points=45)
    assert (found.complete, found.score.defender_points, found.tricks[0].to_defenders) == (False, 45, (25, 25))


def test_three_seats_play_the_last_trick_when_one_went_out_unseen():
    fields = {"finished": True, "table_points": 55, "kitty_points": 15, "finish_order": [3]}
    found = judged("shuangkou", GAP, "4 S9 | 1 Sx | 2 SA", **fields)
    assert (found.status, found.score.defender_total, found.score.winner) == ("clean", 85, "defenders")
    # Seat 1 or both defenders must have gone out in it, and seat 4 played first.
    assert (found.score.finish, found.question.code) == (None, "finish_order")
    assert found.question.answers == ((3, 1), (3, 4, 1), (3, 4, 2))
    assert (
        judged("shuangkou", GAP, "4 S9 | 1 Sx | 2 SA", **fields | {"finish_order": [3, 4, 1]}).score.finish == "single"
    )


@pytest.mark.parametrize(
    "trick",
    [
        "1 Sx | 2 Sx | 3 S? | 4 Sx",
        "1 Tx | 2 ? | 3 ? | 4 ?",
        "1 Sx Sx | 2 ? ? | 3 ? ? | 4 ? ?",
    ],
)
def test_the_next_lead_shows_who_won(trick):
    assert judged("shengji", trick).winners == (None,)
    assert judged("shengji", trick, "3 CA").winners == (3,)


def test_nobody_beats_a_throw_of_trumps():
    found = judged("shengji", f"1 {'T? ' * 9} | 2 {'? ' * 9} | 3 {'? ' * 9} | 4 {'? ' * 9}")
    assert found.winners == (1,)


def test_a_last_lead_of_trumps_keeps_the_kitty_from_discards():
    found = judged("sandaha", GAP, "1 HA H9 | 2 O? O? | 3 O? O? | 4 O? O?", finished=True, table_points=50)
    assert found.score[2:6] == (0, 50, None, "banker")


def test_a_stated_winner_shows_the_shape_of_the_lead():
    last = "1 ? ? | 2 ? ? | 3 ? ? | 4 D8 S8 won"
    found = judged("sandayi", GAP, last, finished=True, table_points=35, kitty_points=15)
    assert (found.score.kitty_multiplier, found.score.defender_total) == (4, 95)


def test_two_twos_of_no_stated_suit_leave_the_winner_open():
    found = judged("sandayi", GAP, "1 ?2 | 2 ?2 | 3 Ox | 4 Ox", finished=True, table_points=50, kitty_points=15)
    assert (found.score.winner, found.ranges.defender_total, found.ranges.payments[0]) == (None, (50, 80), (-3, 3))
    assert found.question[:4] == ("which_card", 2, 2, "?2")
    assert sorted(found.question.answers) == ["C2", "D2", "H2", "S2"]
    assert "Which card was Seat 2's “some 2” in the last trick?" in chat_text(found, Words("en"))


def test_totals_alone_need_no_trump_and_leave_the_shape_unknown():
    def by_totals(side, **fields):
        return judged("shuangkou", GAP | {"last_trick": side}, finished=True, table_points=35, trump=None, **fields)

    assert by_totals("banker").score[:6] == (35, None, 0, 35, None, "banker")
    dug = by_totals("defenders", kitty_points=10)
    assert (dug.score.winner, dug.ranges.defender_total.least, dug.question.code) == (None, 55, "won_with")


def test_the_verdict_says_when_the_winner_is_the_same_throughout():
    found = judged("sandayi", GAP, "1 CJ | 2 D7 | 3 CQ | 4 DJ", finished=True, table_points=80)
    assert (found.score.winner, found.ranges.defender_total) == ("defenders", (80, 120))
    assert verdict.headline(found, Words("en")) == "The defenders win however the rest went, with 80–120."
    assert found.question == ("kitty_points", None, None, None, (0, 5, 10, 15, 20))


@pytest.mark.parametrize(
    ("game", "tricks", "held", "found"),
    [
        ("shengji", ["1 CA CA CK CK | 2 CJ C9 C7 C3 | 3 ? ? ? ? | 4 ? ? ? ?", "1 ? | 2 CJ"], None, "must_follow_pair"),
        ("sandayi", ["1 CA | 2 S5 | 3 Cx | 4 Cx", GAP, "3 C9 | 4 ? | 1 ? | 2 C8"], None, "must_follow_suit"),
        ("sandayi", ["1 CA | 2 O? | 3 Cx | 4 Cx", GAP, "2 Cx"], None, "must_follow_suit"),
        ("sandayi", ["1 CA | 2 Ox"], "| C3 | |", "must_follow_suit"),
        ("sandayi", [GAP, "1 H9 | 2 S5 kept H?"], None, "must_follow_suit"),
        ("shuangkou", ["1 H5 H5 | 2 H9 H3"], "| H8 H8 | |", "must_follow_pair"),
        ("shuangkou", [GAP, "1 H5 H5 | 2 H9 H3 kept H8 H8"], None, "must_follow_pair"),
        ("sandayi", ["1 H2 S2 | 2 Tx Tx kept C2 D2"], None, "must_follow_pair"),
        ("shengji", ["1 SA SA | 2 Sx"], None, "wrong_card_count"),
    ],
)
def test_a_follower_is_caught(game, tricks, held, found):
    number = 2 if tricks[0] is GAP else 1
    assert faults(judged(game, *tricks, held=held)) == [(found, number, 2)]


@pytest.mark.parametrize(
    ("game", "tricks", "found"),
    [
        ("shengji", ["1 SK SQ | 2 Sx Sx | 3 ? ? | 4 ? ?", GAP, "3 SA"], ("throw_beatable", 1, 1)),
        ("sandayi", ["1 SA Sx | 2 SK Sx"], ("throw_beatable", 1, 1)),
        ("shengji", ["1 S? C?"], ("illegal_lead", 1, 1)),
        ("sandayi", ["1 SA | 2 Sx | 3 O? | 4 S?", "2 C?"], ("lead_out_of_turn", 2, 2)),
        ("sandayi", [GAP | {"last_trick": "defenders"}, "1 C?"], ("lead_out_of_turn", 2, 1)),
        ("sandayi", ["1 SA | 3 Sx | 2 Sx"], ("play_out_of_turn", 1, 3)),
    ],
)
def test_a_lead_or_a_turn_is_caught(game, tricks, found):
    judgement = judged(game, *tricks)
    assert faults(judgement) == [found]
    assert all(verdict.located_violation(judgement.violations[0], Words(language)) for language in ("zh", "en"))


@pytest.mark.parametrize(
    ("game", "tricks", "held"),
    [
        ("sandayi", [GAP, "1 CA | 2 Ox"], "| C3 | |"),  # the club may have gone in the gap
        ("sandayi", ["1 CA | 2 ? | 3 Cx | 4 Cx", "1 CK | 2 Ox"], "| C3 | |"),
        ("sandayi", ["1 CA | 2 Ox | 3 Cx | 4 Cx", "1 SA | 2 ?9"], None),
        ("shuangkou", ["1 H5 H5 | 2 Tx Tx"], "| H8 H8 | |"),
        ("sandaha", ["1 Sx Sx | 2 Cx Cx kept SA"], None),  # after an illegal lead, only the count is owed
    ],
)
def test_what_some_deal_allows_is_not_flagged(game, tricks, held):
    assert judged(game, *tricks, held=held).status == "clean"


def test_a_revoke_is_proved_by_counting_a_whole_hand():
    held = "| C3 C4 S3 S4 S6 S7 S8 D3 D4 D6 D7 D8 | |"
    found = judged("sandayi", "1 CA | 2 C? | 3 C? | 4 C?", "1 CK | 2 O?", held=held)
    assert faults(found) == [("must_follow_suit", 2, 2)]


def test_a_void_shows_what_a_later_card_was_not():
    first = "1 HA | 2 Tx | 3 Ox | 4 Tx"
    assert judged("sandayi", first, "1 SA | 2 Sx | 3 ? | 4 Sx").winners == (1, 1)
    assert judged("sandayi", first.replace("Ox", "Tx"), "1 SA | 2 Sx | 3 ? | 4 Sx").winners == (1, None)


def test_the_last_copy_of_a_card_is_counted():
    found = judged("sandayi", "1 SA | 2 SK | 3 S10 | 4 S5", "1 SQ | 2 S? | 3 S? | 4 S?")
    assert (found.winners, found.tricks[1].points) == ((1, 1), 0)


def test_a_listed_hand_shows_what_its_vague_card_was():
    held = "| CK S3 S4 S6 S7 S8 S9 D3 D4 D6 D7 D8 | |"
    found = judged("sandayi", "1 CQ | 2 ? | 3 Cx | 4 Cx", held=held)
    assert (found.winners, found.score.defender_points) == ((2,), 10)


def test_a_total_shows_who_won_the_last_trick():
    gap = GAP | {"defender_points": 50}
    found = judged("sandayi", gap, "1 SK | 2 Ox | 3 ?A | 4 Ox", finished=True, table_points=60, kitty_points=10)
    assert (found.winners[-1], found.score.defender_total) == (3, 80)


def test_a_hand_ends_when_the_cards_run_out_and_the_kitty_has_the_rest():
    tricks = [{"winner": 1, "points": 10}] * 8 + [{"forgotten": 3, "defender_points": 0}]
    assert judged("sandayi", *tricks, "2 SA | 3 Sx | 4 Sx | 1 Sx").complete
    data = sample("single-dig").as_data()
    for play in (play for trick in data["tricks"] for play in trick):
        play["cards"] = ["?" + card[1:] if card[1:] in ("5", "10", "K") else card for card in play["cards"]]
    found = replay.judge(replay.Hand.model_validate(data).changed(deal=None, buried=None))
    assert (found.complete, found.score.kitty_points, found.score.defender_total) == (True, 10, 90)


def test_an_ending_needs_only_the_kittys_points():
    fields = {"hands": "S3 | SA | S4 | S6", "points": 55, "kitty_points": 15}
    assert judged("sandayi", "1 S3 | 2 SA | 3 S4 | 4 S6", **fields).score[:5] == (55, 15, 2, 85, 30)
    assert list(replay.positions(told("sandayi", **fields))[0].legal_plays()) == [("S3",)]


def test_a_claim_or_a_concession_ends_a_remembered_hand():
    gap = GAP | {"defender_points": 40}
    claimed = judged("sandayi", gap, kitty_points=10, ending={"kind": "claim", "seat": 1})
    assert claimed.score[:6] == (40, 10, 2, 40, 50 + 20, "banker")
    conceded = judged("sandayi", GAP, ending={"kind": "concede", "seat": 1})
    assert (conceded.score.defender_total, conceded.score.payments) == (None, (-3, 1, 1, 1))


def test_a_redealt_hand_has_no_play_to_show():
    hand = told("sandayi", "1 SA | 2 S3 | 3 S4 | 4 S6", table_points=0, ending={"kind": "redeal"})
    frames = Lines(replay.judge(hand), Words("en")).frames("")
    assert [frame["at"] for frame in frames] == ["start", "end"]


def test_the_counter_leaves_out_a_vague_kitty():
    hand = told("sandayi", hands="S3 | SA | S4 | H6", buried=["C5", "x", "x", "?K"])
    frames = Lines(replay.judge(hand), Words("en")).frames("")
    assert frames[0]["counter"]["out"][1] == ["H6", "C5", "H6 C5 S4"]


def test_facts_that_fit_only_with_an_unproved_fault_are_not_given_the_all_clear():
    # Seat 3 either revoked or led out of turn.
    found = judged("sandayi", "1 HA | 2 Tx | 3 Ox | 4 Tx", "1 SA | 2 Sx | 3 ? | 4 Sx", "3 Dx")
    assert (found.status, found.hides_a_fault, found.winners) == ("clean", True, (1, None))
    assert "No broken rule" not in chat_text(found, Words("en"))


SPADES = "1 S? | 2 S? | 3 S? | 4 S?"


@pytest.mark.parametrize(
    ("tricks", "fields", "message"),
    [
        ([SPADES] * 3 + ["1 S?"], {}, "13 spades; the deck has only 12"),
        ([SPADES.replace("S", "T")] * 4 + ["1 T?"], {}, "17 trumps; the deck has only 16"),
        (["1 ?K | 2 ?K | 3 ?K | 4 ?K", "1 ?K"], {}, "5 cards of rank K"),
        (["1 SA | 2 Sx won | 3 ? | 4 ?"], {}, "Seat 2 is said to have won"),
        (["1 SA won | 2 ? won"], {}, "More than one player"),
        (["1 S3 | 2 Sx"], {}, "there is no such card"),
        ([GAP, "1 SA | 2 SK | 3 S10 | 4 Sx"], {"table_points": 85}, "allows only 0 to 80"),
        (["1 SK | 2 ?A | 3 Sx | 4 Sx"], {"table_points": 5}, "no way of awarding"),
        ([GAP | {"defender_points": 40}, GAP | {"defender_points": 30}], {}, "allows only 40 to 100"),
        ([{"forgotten": 13}], {}, "more tricks than cards"),
        ([{"forgotten": 11}, "1 ? ? | 2 ? ?"], {}, "has only 12 cards to play"),
        (["1 SA | 2 SK"], {"held": "| | SK |"}, "Seat 3 is said to have held ♠K"),
        ([], {"held": "SK | | SK |"}, "Seat 1 is said to have held ♠K"),
        (["1 SA kept SA"], {}, "said to be held later"),
        (["1 HA"], {"held": "S3 S4 S5 S6 S7 S8 D3 D4 D5 D6 D7 D8 | | |"}, "does not hold ♥A"),
        (["1 Cx"], {"held": "S3 S4 S5 S6 S7 S8 D3 D4 D5 D6 D7 D8 | | |"}, "too few of its cards can be “small ♣”"),
        ([], {"kitty_points": 45}, "allows only 0 to 40"),
        ([], {"kitty_points": 10, "buried": ["S5", "x", "x", "x"]}, "makes it 5"),
        ([GAP, "1 SA | 2 Sx | 3 Sx"], {"finished": True}, "missing from the trick"),
        ([GAP, "1 SA | 2 Sx kept C? | 3 Sx | 4 Sx"], {"finished": True}, "none of their later cards"),
        (["1 SA | 2 Sx | 3 Sx | 4 Sx"], {"finished": True}, "both sides still hold cards"),
    ],
)
def test_a_record_that_no_deal_fits_names_the_clash(tricks, fields, message):
    hand = told("sandayi", *tricks, **fields)
    found = replay.judge(hand)
    assert found.status == "invalid"
    assert message in problem_text(found.errors[0], Words("en"))
    frames = Lines(found, Words("zh")).frames("")
    assert frames[-1]["faults"][0]["invalid"]


@pytest.mark.parametrize(("count", "status", "exit_status"), [(70, "right", 0), (60, "wrong", 1)])
def test_the_tables_count_is_a_claim_against_a_full_record(count, status, exit_status, tmp_path):
    hand = sample("single-dig").changed(table_points=count)
    replay.dump([hand], tmp_path / "hand.json")
    done = koudi("check", "--json", tmp_path / "hand.json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["status"], found["score"]["defender_total"]) == (exit_status, "clean", 90)
    assert [(claim["figure"], claim["status"]) for claim in found["claims"]] == [("defender_points", status)]
    assert replay.positions(hand) == replay.positions(sample("single-dig"))


def test_a_claim_is_open_inside_a_range_and_wrong_outside_it():
    claims = [{"defender_total": 90}, {"defender_total": 70}, {"trick": 1, "trick_winner": 2}]
    found = judged("sandayi", GAP, "1 CJ | 2 D7 | 3 CQ | 4 DJ", finished=True, table_points=80, claims=claims)
    assert [ruling.status for ruling in judge_claims(found)] == ["open", "wrong", "open"]


def test_a_trick_after_an_uncounted_gap_is_not_given_a_number():
    tricks = ["1 H9 | 2 S5 | 3 Tx | 4 Tx", "1 SA | 2 H3 | 3 Sx | 4 Sx"]

    def place(gap, **fields):
        violation = judged("sandayi", gap, *tricks, **fields).violations[0]
        return verdict.located_violation(violation, Words("zh")).partition("：")[0]

    assert place({"forgotten": 5}) == "第6轮"
    assert place(GAP) == "记得的第1轮"
    assert place(GAP, finished=True) == "倒数第2轮"


def test_a_gap_is_one_step_and_held_cards_lie_in_their_hands():
    hand = told("sandayi", "1 SA | 2 Sx | 3 Sx | 4 Sx", {"forgotten": 5}, "2 Cx", held="SA H2 | | D9 |")
    frames = Lines(replay.judge(hand), Words("en")).frames("")
    assert [frame["at"] for frame in frames] == ["start", "1.1", "1.2", "1.3", "1.4", "2.0", "7.2"]
    assert [cards.replace(" ?", "") for cards in frames[0]["hands"]] == ["H2 SA", "Cx Sx", "D9 Sx", "Sx"]
    assert (frames[5]["gap"], frames[5]["points"], frames[5]["hands"][:2]) == (True, (0, 100), ["…", "Cx …"])
