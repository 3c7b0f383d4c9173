import json
from random import Random

import pytest
from replay.analysis.estimates import Value
from replay.analysis.own_view import engines_choice, imagined_deal

import replay
from replay.analysis import annotating, review_wording
from replay.analysis.dealing import generated_hand
from replay.analysis.findings import Finding, Review
from replay.analysis.review import Reviewer
from replay.cards import without
from replay.referee.knowledge import shown_by_play
from replay.referee.positions import table_at
from replay.referee.variations import line_at, with_plays
from replay.rules.presets import GAMES
from replay.rules.units import pairs_in
from replay.wording.words import Words
from tests.support import hand, koudi

PLENTY = 600


def reviewed(record):
    return Reviewer(replay.judge(record), PLENTY).run()


def gift(**fields):
    """Seat 4 plays last and puts ♠K on the banker's ace; his partner would have won it in the next trick."""
    lines = ("1 SA | 2 S4 | 3 S6 | 4 SK", "1 C3 | 2 CA | 3 C4 | 4 S3")
    return hand("sandayi", *lines, hands="SA C3 | S4 CA | S6 C4 | SK S3", buried="D3 D4 D6 D7", points=65, **fields)


def test_a_plain_gift_is_a_mistake_and_the_review_says_why():
    (finding,) = reviewed(gift()).costly()
    assert (finding.at, finding.loss.mean, finding.exact, finding.best, finding.blame) == (
        "1.4",
        10,
        True,
        ("S3",),
        "mistake",
    )
    assert "gives 10 points to a trick that Seat 1 is already winning" in review_wording.finding_text(
        finding, Words("en")
    )


@pytest.mark.parametrize(
    ("bid", "told"),
    [
        (75, "the defenders lost it in trick 1: Seat 4 played ♠K, where ♠3 wins"),
        (80, "had already lost by trick 1"),
    ],
)
def test_the_review_names_the_play_that_lost_the_hand_only_if_one_did(bid, told):
    # Without the gift the defenders reach 75.
    judgement = replay.judge(gift(bid=bid))
    (headline,) = review_wording.outcome_blocks(judgement, reviewed(judgement.hand), Words("en"))
    assert told in headline.text


def test_a_small_loss_that_changes_the_winner_comes_before_dearer_ones():
    def finding(at, cost, flips=False, blame="hindsight"):
        options = {("SA",): Value(80, exact=True), ("SK",): Value(80 - cost, 0, flips, True)}
        return Finding(at, 2, ("SK",), options, Value(cost), blame=blame)

    found = [finding("1.2", 60), finding("2.2", 10, blame="mistake"), finding("3.2", 30, True), finding("4.2", 5, True)]
    review = Review(tuple(each.at for each in found), findings={each.at: each for each in found})
    assert [each.at for each in review.turning_points()] == ["4.2", "3.2", "2.2"]


def test_spending_the_last_trump_is_named_with_the_dig():
    lines = ("2 SA | 3 S4 | 4 S6 | 1 HA", "1 C3 | 2 D9 | 3 C4 | 4 C6")
    record = hand("sandayi", *lines, hands="HA C3 | SA D9 | S4 C4 | S6 C6", leader=2, buried="D10 DK D6 D7")
    (finding,) = reviewed(record).costly()
    assert finding.loss.mean == 40
    assert "it uses up the last trump; the kitty is dug ×2" in review_wording.finding_text(finding, Words("en"))


def test_a_finesse_that_fails_is_only_hindsight():
    # Seat 3 plays ♠K before the banker. The ace is one of seven cards that seat 3 cannot see, and four are buried.
    lines = ("1 S3 | 2 S4 | 3 SK | 4 SA", "4 C9 | 1 CA | 2 C4 | 3 S6")
    record = hand("sandayi", *lines, hands="S3 CA | S4 C4 | SK S6 | SA C9", banker=4, buried="S7 S8 S9 SJ")
    finding = reviewed(record).findings["1.3"]
    assert (finding.loss.mean, finding.blame) == (10, "hindsight")


def test_engine_notes_leave_a_coachs_alone_and_mistakes_become_quizzes():
    record = gift(notes=[{"at": "1.4", "text": "mine", "author": "甲"}])
    review = reviewed(record)
    noted = annotating.with_engine_notes(annotating.with_engine_notes(record, review), review)
    assert [(note.author, note.mark) for note in noted.notes] == [("甲", None), ("Koudi engine", "?")]
    assert replay.judge(line_at(noted, (0,))).score.defender_total == 75
    assert [(quiz.at, quiz.answers) for quiz in annotating.with_mistakes_as_quizzes(record, review, 4).quizzes] == [
        ("1.4", (("S3",),))
    ]


def test_a_whole_review_is_exact_at_the_end_and_its_lines_replay():
    record = generated_hand("shuangkou", 4)
    review = Reviewer(replay.judge(record), 6).run()
    findings = review.in_order()
    assert not findings[0].exact
    assert review_wording.amount(findings[0].options[findings[0].best], Words("en")).startswith("about ")
    assert findings[-1].exact
    for finding in (finding for finding in findings if finding.exact):
        varied, path = with_plays(record, (), finding.at, finding.line)
        judgement = replay.judge(line_at(varied, path))
        assert (judgement.status, judgement.score.defender_total) == ("clean", finding.options[finding.best].mean)


def test_it_says_where_it_cannot_analyse():
    assert set(reviewed(hand("sandayi", "1 SA | 2 S3")).skipped.values()) == {"hidden"}
    revoke = hand("sandayi", "1 SA | 2 C3 | 3 S4", hands="SA C4 | S3 C3 | S4 S7 | S6 S8", buried="D3 D4 D6 D7")
    review = reviewed(revoke)
    assert (review.skipped, list(review.in_order()[1].options)) == ({"1.2": "violation"}, [("S4",), ("S7",)])
    assert "Not analysed" in koudi("analyze", "-", input=json.dumps(revoke.as_data())).stdout


def test_a_cancelled_review_stops():
    reviewer = Reviewer(replay.judge(generated_hand("shuangkou", 1)), PLENTY)
    reviewer.cancel()
    assert (reviewer.run().state, reviewer.review.findings) == ("stopped", {})


@pytest.mark.parametrize("game", GAMES)
def test_imagined_deals_fit_what_was_shown_and_reveal_nothing(game):
    for seed in range(4):
        record = generated_hand(game, seed)
        steps = replay.positions(record)
        table = table_at(steps[len(steps) * 2 // 3])
        deal, kitty = imagined_deal(table, record.buried, Random(seed), {})
        assert (deal.hands[table.turn], {seat: len(cards) for seat, cards in deal.hands.items()}) == (
            table.hands[table.turn],
            table.counts,
        )
        assert without(sum(deal.hands.values(), kitty), sum(table.hands.values(), list(record.buried))) == []
        shown = shown_by_play(table)
        for seat, cards in deal.others(table.turn).items():
            assert not any(table.order.of_suit(cards, suit) for suit in shown.voids[seat])
            assert not any(pairs_in(table.order, table.order.of_suit(cards, suit)) for suit in shown.no_pairs[seat])
        assert engines_choice(deal, kitty, 0) == engines_choice(table, record.buried, 0)


def answer(record, language="en"):
    return [
        block.text for block in review_wording.answer_blocks(replay.judge(record), reviewed(record), Words(language))
    ]


def test_an_ending_whose_leads_are_all_alike_says_so_and_who_wins():
    # Whatever is led, the defenders add the ♠K, the ♣5 and twice the kitty of 10 to their 55.
    ending = hand("sandayi", hands="HA CJ S9 | HK C4 SK | H5 CQ S4 | C5 D9 S6", buried="D10 D3 D4 D6", points=55)
    (told,) = answer(ending, "zh")
    assert told.startswith("都不出错的话，闲家胜，闲家共 90 分。") and told.endswith("怎么出都一样。")


def test_the_answer_is_about_the_side_that_lost_and_not_the_winners_slip():
    # The defenders make 75 even with seat 4's gift, so the banker never had a chance.
    won_anyway = gift().changed(position=gift().position.changed(defender_points=75))
    assert [finding.seat for finding in reviewed(won_anyway).costly()] == [4]
    (told,) = answer(won_anyway)
    assert "the banker's side had already lost by trick 1" in told


def test_a_review_that_runs_out_of_time_says_that_this_is_why():
    review = Reviewer(replay.judge(generated_hand("sandayi", 1)), seconds=0).run()
    assert "ran out of time" in review_wording.stopped_text(review, Words("en"))
