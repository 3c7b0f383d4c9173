import json

import pytest

import replay
from replay.analysis import annotating, review_tables, review_wording
from replay.analysis.choice_wording import chance, finding_text
from replay.analysis.dealing import generated_hand
from replay.analysis.review import Reviewer
from replay.referee.variations import line_at, with_plays
from replay.wording.words import Words
from tests.support import hand, koudi, message, sample

PLENTY = 600
ENGLISH = Words("en")


def reviewed(record):
    return Reviewer(replay.judge(record), PLENTY).run()


def answer(record, seat, language="en", review=None):
    words = Words(language, record.players)
    return review_wording.answer_blocks(replay.judge(record), review or reviewed(record), seat, words)


def gift(**fields):
    """Seat 4 plays last and puts ♠K on the banker's ace; his partner would have won it in the next trick."""
    lines = ("1 SA | 2 S4 | 3 S6 | 4 SK", "1 C3 | 2 CA | 3 C4 | 4 S3")
    return hand("sandayi", *lines, hands="SA C3 | S4 CA | S6 C4 | SK S3", buried="D3 D4 D6 D7", points=65, **fields)


def test_a_plain_gift_is_a_mistake_and_the_review_says_why_and_then_how_the_cards_lay():
    (finding,) = reviewed(gift()).mistakes()
    assert (finding.at, finding.loss, finding.exact, finding.best) == ("1.4", 10, True, ("S3",))
    told = finding_text(finding, ENGLISH)
    own_view, reason, as_it_lay = (
        told.index(text)
        for text in ("♠3 is better in", "Seat 1 is winning for certain, so don't give the ♠K.", "As the cards lay")
    )
    assert own_view < reason < as_it_lay


@pytest.mark.parametrize(
    ("bid", "told"),
    [
        (75, "the defenders lost it in trick 1: Seat 4 played ♠K, where ♠3 wins"),
        (80, "had already lost by trick 1"),
    ],
)
def test_the_review_names_the_play_that_lost_the_hand_only_if_one_did(bid, told):
    # Without the gift the defenders reach 75.
    assert told in answer(gift(bid=bid), 4)[-1].text


def test_the_review_is_of_the_chosen_player():
    assert answer(gift(), 4)[0].text == "Seat 4 made one mistake in 1 choice judged: ♠K in trick 1."
    assert answer(gift(), 2)[0].text == "Seat 2 has had no choice to make."


def test_the_last_trump_is_said_to_guard_the_buried_points():
    lines = ("2 SA | 3 S4 | 4 S6 | 1 HA", "1 C3 | 2 D9 | 3 C4 | 4 C6")
    record = hand("sandayi", *lines, hands="HA C3 | SA D9 | S4 C4 | S6 C6", leader=2, buried="D10 DK D6 D7")
    (finding,) = reviewed(record).mistakes()
    assert finding.loss == 40
    assert "The last trump, ♥A, guards 20 buried points." in finding_text(finding, ENGLISH)


def test_a_finesse_that_fails_is_only_hindsight():
    # Seat 3 plays ♠K before the banker. The ace is one of seven cards that seat 3 cannot see, and four are buried.
    lines = ("1 S3 | 2 S4 | 3 SK | 4 SA", "4 C9 | 1 CA | 2 C4 | 3 S6")
    record = hand("sandayi", *lines, hands="S3 CA | S4 C4 | SK S6 | SA C9", banker=4, buried="S7 S8 S9 SJ")
    finding = reviewed(record).findings["1.3"]
    assert (finding.loss, finding.blame) == (10, "hindsight")


def test_a_play_that_wins_the_bank_but_doubles_the_loss_is_not_called_winning():
    # Seat 1 is out. By keeping his trump seat 2 digs the kitty and wins the bank, but seat 3 leads the last trick and
    # is out second, which costs 4. Ruffing now loses the bank and costs 2.
    hands, lines = " | H3 C3 | SA CA | S4 C4", ("3 SA | 4 S4 | 2 C3", "3 CA | 4 C4 | 2 H3")
    ending = hand("shuangkou", *lines, hands=hands, leader=3, level="2", points=70, buried="D10 D3 D4 D4 D6 D6 D7 D7")
    finding = reviewed(ending).findings["1.2"]
    values = {cards: (value.mean, value.banker_wins, value.stake) for cards, value in finding.as_it_lay.values.items()}
    assert list(values.items()) == [(("H3",), (70, True, -2)), (("C3",), (90, False, -4))]
    assert (finding.best, finding.blame) == (("H3",), "mistake")
    assert "wins" not in finding_text(finding, ENGLISH)


def test_engine_notes_leave_a_coachs_alone():
    record = gift(notes=[{"at": "1.4", "text": "mine", "author": "甲"}])
    review = reviewed(record)
    noted = annotating.with_engine_notes(annotating.with_engine_notes(record, review), review)
    assert [(note.author, note.mark) for note in noted.notes] == [("甲", None), ("Koudi engine", "?")]
    assert replay.judge(line_at(noted, (0,))).score.defender_total == 75


def test_a_trick_that_the_seat_can_take_is_not_called_lost():
    own = "SK S5 HA H9 DA DK D7 D3 CQ C10 C8 C4"
    (finding,) = reviewed(hand("sandayi", "1 CJ | 2 C3 | 3 C6 | 4 C10", held=[[], [], [], own.split()])).mistakes()
    assert "for certain" not in finding_text(finding, ENGLISH)


def test_a_retry_quiz_accepts_every_play_that_is_as_good():
    # Under the ace any spade but the king will do, since partners hold the top clubs.
    hands = "SA C3 C4 C6 | S4 CA CQ CJ | S6 C9 C8 C7 | SK S3 S7 S8"
    record = hand("sandayi", "1 SA | 2 S4 | 3 S6 | 4 SK", hands=hands, buried="D3 D4 D6 D7", points=65)
    (quiz,) = annotating.with_mistakes_as_quizzes(record, reviewed(record), 4).quizzes
    assert (quiz.at, sorted(quiz.answers)) == ("1.4", [("S3",), ("S7",), ("S8",)])


def test_a_whole_review_is_exact_at_the_end_and_its_lines_replay():
    record = generated_hand("shuangkou", 4)
    findings = reviewed(record).in_order()
    assert (findings[0].exact, findings[-1].exact) == (False, True)
    for lay, at in ((finding.as_it_lay, finding.at) for finding in findings if finding.exact):
        varied, path = with_plays(record, (), at, lay.line)
        judgement, value = replay.judge(line_at(varied, path)), lay.values[lay.best]
        stake = judgement.score.payments[judgement.contract.banker % 4]
        assert (judgement.status, judgement.score.defender_total, stake) == ("clean", value.mean, value.stake)


def test_one_layouts_playouts_give_no_chance_and_sampled_deals_no_certainty():
    first = reviewed(generated_hand("shuangkou", 4)).in_order()[0]
    _, own, _, _, real, _ = review_tables.option_blocks(first, "trick 1", ENGLISH)
    assert "%" in str(own.rows) and "%" not in str(real.rows)
    assert [chance(share, ENGLISH) for share in (0, 0.5, 1)] == ["under 5%", "about 50%", "over 95%"]


def test_a_remembered_hand_is_reviewed_for_the_player_who_tells_it():
    (record,) = replay.loads(message("07"))
    review = reviewed(record)
    # His fifth and last plays were forced. Leading the ♠2 in trick 11 left the ♣J to guard 15 buried points.
    assert [finding.at for finding in review.judged(1)] == ["1.1", "2.1", "3.1", "4.1", "11.1"]
    not_judged, headline, why = answer(record, review.first_seat, review=review)
    assert not_judged[:2] == ("warning", "Not analysed, as the cards were not recorded: tricks 6–10.")
    assert "♠2 in trick 11" in headline.text
    assert "guards 15 buried points" in why.text
    (only,) = answer(record, 2, review=review)
    assert only.text.startswith("Not analysed, as 南's hand is not wholly known: tricks 1–5")


def test_sound_plays_beside_a_gap_get_no_all_clear():
    (record,) = replay.loads(message("07"))
    record = record.changed(tricks=[record.tricks[0], {"forgotten": 11}], table_points=None)
    warning, rest = answer(record, 1)
    assert (warning.kind, rest.kind) == ("warning", "plain")
    assert rest.text.endswith("That says nothing of the rest.")


def test_the_opening_is_judged_from_the_bankers_cards_alone():
    record = sample("pair-dig").changed(tricks=None, notes=None, quizzes=None, variations=None)
    hands = list(record.deal.hands)
    first, second = (seat for seat in range(4) if seat + 1 != record.banker and seat != record.banker % 4)
    hands[first], hands[second] = hands[second], hands[first]
    opening = reviewed(record).opening
    assert opening == reviewed(record.changed(deal=record.deal.changed(hands=hands))).opening
    assert all(opening)
    # The defenders must reach the bid, so each higher one is easier to hold.
    assert list(opening.bids.values()) == sorted(opening.bids.values())


def test_it_says_where_it_cannot_analyse():
    assert set(reviewed(hand("sandayi", "1 SA | 2 S3")).skipped.values()) == {"hidden"}
    revoke = hand("sandayi", "1 SA | 2 C3 | 3 S4", hands="SA C4 | S3 C3 | S4 S7 | S6 S8", buried="D3 D4 D6 D7")
    review = reviewed(revoke)
    assert (review.skipped, list(review.in_order()[1].as_it_lay.values)) == ({"1.2": "violation"}, [("S4",), ("S7",)])
    assert "Not analysed" in koudi("analyze", "-", input=json.dumps(revoke.as_data())).stdout


def test_a_cancelled_review_says_first_what_it_did_not_reach():
    reviewer = Reviewer(replay.judge(gift()), PLENTY)
    reviewer.cancel()
    (only,) = answer(gift(), 4, review=reviewer.run())
    assert only[:2] == ("warning", "The analysis stopped early. Not analysed before it stopped: trick 1.")


def test_an_ending_whose_leads_are_all_alike_says_so_and_who_wins():
    # Whatever is led, the defenders add the ♠K, the ♣5 and twice the kitty of 10 to their 55.
    ending = hand("sandayi", hands="HA CJ S9 | HK C4 SK | H5 CQ S4 | C5 D9 S6", buried="D10 D3 D4 D6", points=55)
    told = answer(ending, 1, "zh")[0].text
    assert told.startswith("明牌、都不出错的话，闲家胜，闲家共 90 分。") and told.endswith("怎么出都一样。")


def test_a_review_that_runs_out_of_time_says_that_this_is_why():
    review = Reviewer(replay.judge(generated_hand("sandayi", 1)), seconds=0).run()
    assert "ran out of time" in review_wording.stopped_text(review, ENGLISH)
