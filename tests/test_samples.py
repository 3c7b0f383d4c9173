import pytest

import replay
from tests.support import SAMPLES, sample


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("banker-holds", {"defender_total": 75, "winner": "banker"}),
        ("single-dig", {"defender_points": 70, "kitty_points": 10, "defender_total": 90}),
        ("pair-dig", {"defender_points": 65, "kitty_points": 15, "defender_total": 125}),
        ("double-finish", {"finish": "double"}),
        ("single-finish", {"finish": "single"}),
        ("tie-finish", {"finish": "tie"}),
        ("tractor-dig", {"kitty_multiplier": 8}),
        ("bomb-dig", {"kitty_multiplier": 4}),
        ("shengji", {"level_gain": 2}),
        ("lost-from-memory", {"defender_points": 70, "kitty_points": 10, "winner": "defenders"}),
    ],
)
def test_a_sample_shows_what_its_title_says(name, figures):
    assert replay.judge(sample(name)).score._asdict().items() >= figures.items()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_samples_are_whole_labelled_and_legal_unless_about_a_revoke(path):
    for hand in replay.load(path):
        judgement = replay.judge(hand)
        assert judgement.complete
        assert "generated" in hand.tags
        assert [v.code for v in judgement.violations] == ["must_follow_suit"] * ("revoke" in path.stem)
