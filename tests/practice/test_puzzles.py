from collections import Counter

import pytest

import replay
from replay.analysis.annotating import play_digest
from replay.analysis.puzzles import puzzle_from, puzzles_in
from replay.practice.drill import WAIT_AFTER_A_MISS, Drill, Offer, answered, next_puzzle
from replay.practice.generated import generated_puzzles
from replay.practice.puzzle_view import puzzle_view
from replay.problems import RecordError
from replay.record.puzzle import THEMES, Puzzle
from replay.record.step import Step
from replay.referee.variations import stopped_before
from replay.wording.words import Words
from tests.support import hand, judged
from tests.viewer.studies import ENDING

GENERATED = generated_puzzles()


def test_thirty_generated_puzzles_cover_both_games_and_every_theme():
    assert Counter(each.hand.game for each in GENERATED) == {"sandayi": 15, "shuangkou": 15}
    assert {each.puzzle.theme for each in GENERATED} == set(THEMES)
    assert all("generated" in each.hand.tags for each in GENERATED)
    assert any(len(each.puzzle.turns) > 1 for each in GENERATED)


@pytest.mark.parametrize("generated", GENERATED, ids=lambda each: each.hand.id)
def test_a_generated_puzzle_is_legal_and_has_its_reason(generated):
    record, puzzle = generated.hand, generated.puzzle
    assert puzzle.made_for == play_digest(record)
    line = replay.judge(stopped_before(record, puzzle.at, puzzle.plays))
    assert not line.errors and not line.violations
    view = puzzle_view(record, puzzle, Words("en"))
    frames = view["table"]["lines"][""]["frames"]
    for turn in view["turns"]:
        hands = [cards.split() for cards in frames[turn["step"]]["hands"]]
        own = hands.pop(puzzle.seat - 1)
        assert turn["quiz"]["note"] and {card for cards in hands for card in cards} <= {"?"}
        assert all(Counter(answer.split()) <= Counter(own) for answer in turn["quiz"]["answers"])


@pytest.mark.parametrize("generated", GENERATED[:3], ids=lambda each: each.hand.id)
def test_the_search_still_finds_what_is_shipped(generated):
    found = {puzzle.at: puzzle for puzzle in puzzles_in(replay.judge(generated.hand))}[generated.puzzle.at]
    assert (found.theme, found.turns[0].answers) == (generated.puzzle.theme, generated.puzzle.turns[0].answers)


def test_an_ending_is_asked_with_open_hands_and_answered_exactly():
    """The ♠K wins 15 and leaves the last trick to the ♠A: 65. The ♠4 lets the ♠6 win, and a club then digs: 85."""
    puzzle = puzzle_from(judged("sandayi", "1 S3", **ENDING), Step("1.2"), 2, 3)
    assert puzzle.all_hands and [turn.answers for turn in puzzle.turns] == [(("S4",),)]
    assert [play.cards[0] for play in puzzle.plays[:4]] == ["S4", "S5", "S6", "C4"]


def test_where_every_play_is_as_good_there_is_nothing_to_ask():
    ending = hand("sandayi", hands="HA HK | S3 S4 | C3 C4 | D7 D8", buried="D10 D3 D4 D6")
    with pytest.raises(RecordError) as refused:
        puzzle_from(replay.judge(ending), Step("1.1"), 1, 3)
    assert refused.value.problems[0].code == "nothing_to_ask"


OFFERS = [*(Offer(f"made {n}", "generated") for n in range(6)), Offer("other", "own_hand"), Offer("own", "own_mistake")]


def tried(drill, id, is_right):
    turns = GENERATED[0].puzzle.turns
    given = [turn.answers[0] if is_right else () for turn in turns]
    return drill.with_attempt(answered(drill.next_attempt(id), GENERATED[0].puzzle, given))


def served(missing, count, always=False):
    drill, order = Drill(), [None]
    for _ in range(count):
        order.append(next_puzzle(OFFERS, drill, order[-1]))
        is_missed = order[-1] in missing and (always or order.count(order[-1]) == 1)
        drill = tried(drill, order[-1], not is_missed)
    return order[1:]


def test_someone_who_misses_everything_still_meets_every_puzzle():
    ids = {offer.id for offer in OFFERS}
    assert set(served(ids, 2 * len(OFFERS), always=True)) == ids


def test_copying_the_answer_at_once_does_not_settle_a_miss():
    drill = tried(tried(Drill(), "own", False), "own", True)
    assert drill.attempt_at("own").is_owed
    assert not tried(tried(drill, "other", True), "own", True).attempt_at("own").is_owed


def test_a_lead_may_be_of_one_suit_or_a_pair_across_suits():
    record = hand("sandayi", hands="S7 S3 C7 | SK S4 C9 | S5 C3 C8 | S6 C4 CJ", buried="D10 D3 D4 D6")
    puzzle = Puzzle(made_for="x", at="1.1", turns=[{"at": "1.1", "answers": [["S3"]]}])
    groups = puzzle_view(record, puzzle, Words("en"))["turns"][0]["quiz"]["limits"]["groups"]
    assert sorted(map(sorted, groups)) == [["C7"], ["C7", "S7"], ["S3", "S7"]]


def test_own_mistakes_come_first_and_none_comes_twice_while_there_are_new_ones():
    order = served((), len(OFFERS))
    assert order[:2] == ["own", "other"] and len(set(order)) == len(OFFERS)


def test_a_miss_comes_back_after_a_few_others_and_not_once_it_is_solved():
    order = served({"own"}, len(OFFERS) + 1)
    assert [place for place, id in enumerate(order) if id == "own"] == [0, WAIT_AFTER_A_MISS + 1]
