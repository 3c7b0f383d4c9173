import json
from random import Random

import pytest

import replay
from replay.analysis.candidates import plays_to_try
from replay.analysis.dealing import generated_hand
from replay.analysis.engine import choose
from replay.analysis.imagining import Imagination
from replay.analysis.review import Reviewer
from replay.cards import without
from replay.rules.presets import GAMES
from tests.analysis.views import choices_of
from tests.blurring import played_hand
from tests.support import cases, hand, koudi, record


def cut_before(whole, at):
    tricks = list(whole.tricks[: at.trick])
    tricks[-1] = tricks[-1][: [play.seat for play in tricks[-1]].index(at.seat)]
    return whole.changed(tricks=[trick for trick in tricks if trick])


def answer(suggestion):
    return [(each.cards, each.wins, each.loss) for each in suggestion.candidates]


def test_the_hints_agree_with_the_cases(tmp_path):
    hints = cases("hints.jsonl")
    (tmp_path / "hints.jsonl").write_text("".join(json.dumps(case["record"]) + "\n" for case in hints))
    lines = koudi("hint", "--json", tmp_path / "hints.jsonl").stdout.splitlines()
    for case, found in zip(hints, map(json.loads, lines), strict=True):
        assert sorted(found["cards"]) in map(sorted, case["expect"]["good_plays"])
        assert (found["id"], found["candidates"][0]["cards"]) == (case["record"]["id"], found["cards"])
        assert case["record"]["held"][found["seat"] - 1]
        # Another process gives the same answer.
        assert found["cards"] == list(replay.suggest(replay.Hand.model_validate(case["record"])).cards)


def dealt_otherwise(told, view):
    """The same record, with the cards that the seat cannot see lying as in another deal that fits."""
    imagination = Imagination(view, seed=7)
    layout = imagination.layout(imagination.deals(2)[0])
    hands = [list(cards) for cards in layout.hands]
    for play in (play for trick in view.tricks for play in trick.plays):
        hands[play.seat - 1] += play.cards
    # The banker was dealt the cards that he showed.
    shown = [card for call in told.calls or () if call.seat == view.banker for card in call.cards]
    taken = [*shown, *without([*hands[view.banker - 1], *layout.kitty], shown)]
    size = len(hands[view.banker - 1])
    hands[view.banker - 1] = taken[:size]
    return told.changed(deal={"hands": hands, "kitty": taken[size:]}, buried=layout.kitty)


@pytest.mark.parametrize("game", GAMES)
def test_changing_or_removing_the_hidden_cards_never_changes_a_hint(game):
    for seed in range(3):
        whole = played_hand(game, seed)
        for choice in Random(seed).sample(choices_of(whole), 3):
            told, view = cut_before(whole, choice.at), choice.view
            first_hand = replay.positions(whole)[0].hands[view.seat - 1]
            held = [first_hand if seat == view.seat else () for seat in (1, 2, 3, 4)]
            buried = whole.buried if view.seat == view.banker else None
            found = []
            for version in (told, dealt_otherwise(told, view), told.changed(deal=None, held=held, buried=buried)):
                choose.cache_clear()
                found.append(answer(replay.suggest(version)))
            assert found[0] == found[1] == found[2]


def test_the_review_names_the_play_that_the_hint_gives():
    whole = generated_hand("sandayi", 3)
    for finding in Reviewer(replay.judge(whole), 600).run().in_order():
        assert finding.best == replay.suggest(cut_before(whole, finding.at)).cards


def test_the_seed_draws_other_deals():
    start = generated_hand("sandayi", 3).changed(tricks=None)
    assert answer(replay.suggest(start, seed=1)) != answer(replay.suggest(start, seed=-2))


def test_the_contract_comes_before_the_points():
    # The defenders have 40 of 80. Ruffing takes 30, and wins only if partner has the top club of three: a third.
    # Keeping the trump digs, and wins if both point cards are among the eight buried of eleven: about a half.
    # But its average is 40 + 20 + 20 × 8/11, about 75, against 70 + (20 + 20 × 8/11) / 3, about 82.
    hands, buried = "SK C4 | S10 C6 | S10 C7 | H3 C3", "C10 CK C8 C8 C9 C9 CJ CQ"
    ending = hand("shengji", "1 SK | 2 S10 | 3 S10", hands=hands, level="2", points=40, buried=buried)
    best, other = replay.suggest(ending).candidates
    assert (best.cards, other.cards) == (("C3",), ("H3",))
    assert (best.wins, other.wins) == (pytest.approx(28 / 55, abs=0.1), pytest.approx(1 / 3, abs=0.1))
    assert other.loss == pytest.approx(-7, abs=3)


def test_in_shuangkou_it_gives_up_points_for_the_stakes():
    # The bomb takes seat 4 out first. Following with a spade would keep it for the 20 points still out.
    lines = ("1 S3 | 2 S4 | 3 S6",)
    hands = "S3 CK C3 C4 | S4 C10 C6 C7 | S6 C8 C9 CJ | S9 H9 D9 D9"
    ending = hand("shuangkou", *lines, hands=hands, level="2", buried="D3 D3 D4 D4 D6 D6 D7 D7")
    best, other = replay.suggest(ending).candidates
    assert (sorted(best.cards), other.cards) == (["D9", "D9", "H9", "S9"], ("S9",))
    assert best.stake > other.stake


def test_every_pair_and_tractor_and_a_sure_throw_are_tried_as_leads():
    own = "SA SA SK S9 S9 S8 S8 S3 H3 H4 H5 H6 H7 C3 C3 C5 C6 C7 C8 D3 D4 D5 D6 D7 D8"
    (choice,) = choices_of(hand("shengji", level="2", held=[own.split(), [], [], []]))
    tried = {" ".join(cards) for cards in plays_to_try(choice.view)}
    assert {"SA SA", "S9 S9", "S8 S8", "C3 C3", "S9 S9 S8 S8", "SA SA SK"} <= tried
    assert "SA SA SK S3" not in tried


@pytest.mark.parametrize(
    ("told", "code"),
    [
        (generated_hand("sandayi", 1), "hint_hand_over"),
        (hand("sandayi", "1 SA | 2 S3"), "hint_hidden"),
        (hand("sandayi", trump=None, banker=None), "hint_no_turn"),
        (hand("sandayi", hands="SA C3 | S4 CA | S6 C4 | SK S3"), "hint_kitty"),
        (hand("sandayi", "1 SA | 2 SA"), "too_many_copies"),
    ],
)
def test_where_there_can_be_no_hint_the_cause_is_named(told, code):
    with pytest.raises(replay.RecordError) as raised:
        replay.suggest(told)
    assert [problem.code for problem in raised.value.problems] == [code]


def test_the_command_names_the_place_of_a_bad_hand_and_goes_on():
    lines = [record("sandayi", "1 SA | 2 S3", id="a"), cases("hints.jsonl")[0]["record"]]
    done = koudi("hint", "--lang", "en", "-", input="\n".join(map(json.dumps, lines)))
    assert "trick 1, seat 3: This seat's hand is not wholly known" in done.stdout
    assert "From what Seat 4 knows" in done.stdout
    assert done.returncode == 2
