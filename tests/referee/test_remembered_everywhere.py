"""Everything that takes a judgement works on a hand from memory."""

import json
from random import Random

import pytest

import replay
from replay.analysis.review import Reviewer
from replay.analysis.review_wording import review_blocks
from replay.library.rows import hand_row
from replay.library.statistics import player_rates, seat_frame, standings
from replay.library.tidy import trick_rows
from replay.record.match import Match
from replay.referee.ledger import ledger
from replay.referee.match import score_sheet
from replay.referee.memory.answering import with_answer
from replay.report.export import exported_replay
from replay.report.sheet import verdict_sheet
from replay.rules.presets import GAMES
from replay.rules.vague import fits
from replay.viewer.lines import Lines
from replay.wording.match import match_blocks
from replay.wording.memory import answer_text
from replay.wording.sheet import chat_text
from replay.wording.verdict_json import summary
from replay.wording.words import Words
from tests.blurring import blurred, played_hand
from tests.support import koudi, record, tricks


def blurs(game, count):
    for seed in range(count):
        yield blurred(played_hand(game, seed, faulty=seed % 3 == 0), Random(f"everywhere {seed}"))


@pytest.mark.parametrize("game", GAMES)
def test_a_ledger_adds_up_and_the_json_names_what_is_open(game):
    for blur in blurs(game, 30):
        judgement = replay.judge(blur.hand)
        lines = ledger(judgement)
        for index, line in enumerate(lines):
            if line.kind == "total" and line.defenders is not None and judgement.score.kitty_points is not None:
                assert sum(above.defenders or 0 for above in lines[:index]) == line.defenders
        found = json.loads(json.dumps(summary(judgement, (), Words("en"))))
        assert all(found["score"][name] is None for name in found.get("ranges", ()))
        assert ("question" in found) == (judgement.question is not None)


@pytest.mark.parametrize("game", GAMES)
def test_the_table_shows_no_card_that_was_not_there(game):
    for blur in blurs(game, 15):
        order = replay.judge(blur.hand).order
        true_steps = {(step.trick, len(step.plays)): step for step in replay.positions(blur.truth)}
        for step in replay.positions(blur.hand):
            if step.plays:
                true = true_steps[blur.real_numbers[step.trick], len(step.plays)]
                for shown, size, held in zip(step.hands, step.recalled_sizes or [None] * 4, true.hands, strict=True):
                    assert size in (None, len(held))
                    assert len(shown) <= len(held)
                    assert all(sum(fits(order, card, told) for card in held) >= shown.count(told) for told in shown)


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("game", GAMES)
def test_pages_have_no_blank_left_unfilled(game, language):
    words = Words(language)
    hands = [blur.hand.changed(claims=[{"defender_total": 70, "winner": "banker"}]) for blur in blurs(game, 4)]
    for hand in hands:
        judgement = replay.judge(hand)
        frames = Lines(judgement, words).frames("")
        assert sum(len(frame.get("faults", ())) for frame in frames) == len(judgement.violations)
        texts = [chat_text(judgement, words), *(frame["text"] for frame in frames)]
        texts += [page.partition("<script")[0] for page in (verdict_sheet([hand], words), exported_replay(hand, words))]
        assert not [text for text in texts if "None" in text or "Span" in text or "TrickName" in text]
    assert len(list(match_blocks(score_sheet(Match(hands=hands)), words))[-1].rows) == 1 + len(hands)


@pytest.mark.parametrize("game", GAMES)
def test_each_likely_answer_can_be_written_in_and_one_of_them_is_possible(game):
    asked = 0
    for blur in blurs(game, 40):
        question = replay.judge(blur.hand).question
        if question and question.answers:
            after = [replay.judge(with_answer(blur.hand, question, answer)) for answer in question.answers]
            assert any(not judgement.errors for judgement in after)
            assert all(judgement.question != question for judgement in after)
            assert len({answer_text(question, answer, Words("zh")) for answer in question.answers}) == len(after)
            asked += 1
    assert asked


def test_standings_count_only_what_is_settled():
    common = {"game": "sandayi", "banker": 1, "bid": 75, "players": ["甲", "乙", "丙", "丁"], "finished": True}
    hands = [
        replay.Hand(**common, tricks=[{"forgotten": True, "last_trick": "banker"}], table_points=40),
        replay.Hand(**common, tricks=[{"forgotten": True}], table_points=80),
        replay.Hand(**common, tricks=[{"forgotten": True}], table_points=60),
    ]
    judgements = [replay.judge(hand) for hand in hands]
    assert [hand_row(judgement).dug for judgement in judgements] == [False, None, None]
    assert not any(map(trick_rows, judgements))
    seats = seat_frame([hand_row(judgement) for judgement in judgements])
    assert player_rates(seats)["甲"]["as_banker"] == (1, 2)
    assert player_rates(seats)["甲"]["digs_suffered"] == (0, 1)
    assert [line.payments for line in standings(seats)] == [0, 0, 0, 0]
    assert replay.tables(hands).hands.winner.isna().tolist() == [False, False, True]


@pytest.mark.parametrize("game", GAMES)
def test_a_review_of_any_remembered_hand_accounts_for_every_choice(game):
    for seed in range(4):
        hand = blurred(played_hand(game, seed, faulty=seed > 1), Random(seed)).hand
        judgement = replay.judge(
            hand.changed(tricks=hand.tricks[:3], finished=None, table_points=None, finish_order=None)
        )
        review = Reviewer(judgement, 600).run()
        assert review.state == "done"
        assert not set(review.findings) & set(review.skipped)
        for seat in (1, 2, 3, 4):
            first, *_ = review_blocks(judgement, review, seat, Words("zh"))
            assert (first.kind == "warning") == bool(review.not_judged(seat))


def test_a_doubled_card_after_a_gap_is_given_no_trick_number(tmp_path):
    told = [*tricks("1 SA | 2 S5 | 3 S3 | 4 S4"), {"forgotten": True}, *tricks("1 SK | 2 SA | 3 S6 | 4 S7")]
    (tmp_path / "hand.json").write_text(json.dumps(record("sandayi", finished=True) | {"tricks": told}))
    assert "trick 1, Seat 1; the last trick, Seat 2" in koudi("check", tmp_path / "hand.json").stdout
