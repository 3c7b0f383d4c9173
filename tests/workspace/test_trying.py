"""Trying cards with the engine at hand."""

import time

import pytest

from replay.record.step import Step
from replay.viewer.messages import Advice, TriedPlay
from tests.support import hand
from tests.workspace.visiting import said, saved

# Seat 4 keeps the ♠K for his partner's ♣A, so best play after the ♠A makes 65 into 75.
ENDING = {"hands": "SA C3 | S4 CA | S6 C4 | SK S3", "buried": "D3 D4 D6 D8", "points": 65}


def lead_the_ace(tab, panel):
    saved(tab, hand("sandayi", **ENDING))
    tab.open.turn_to_panel(panel)
    tab.variations.try_play(TriedPlay("", Step.play(1, 1), 1, ("SA",)), None)


def result(tab):
    return tab.open.lines.view("0")["lines"]["0"]["result"]


@pytest.mark.parametrize(
    ("tricks", "panel", "is_coaching"),
    [((), "score", False), (("1 SA",), "score", None), (("1 SA",), "review", False), (("1 SA",), "coach", True)],
)
def test_cards_are_tried_in_two_panels_and_in_any_before_the_first_play(tab, tricks, panel, is_coaching):
    saved(tab, hand("sandayi", *tricks, **ENDING))
    tab.open.turn_to_panel(panel)
    hints = tab.variations.hints()
    assert (hints and hints.is_coaching) is is_coaching


def test_one_tap_plays_only_a_card_that_no_other_could_join(tab):
    saved(tab, hand("sandayi", hands="S4 S6 C3 | SA SK CA | S7 C4 C6 | S8 D7 D9", buried="D3 D4 D6 D8"))
    assert tab.variations.hints().go_alone == ["C3"]  # the spades might be tried as a throw
    tab.variations.try_play(TriedPlay("", Step.play(1, 1), 1, ("S4",)), None)
    assert tab.variations.hints().go_alone == ["SA", "SK"]


def test_an_endings_variation_is_analysed_and_finished_with_best_play(tab):
    lead_the_ace(tab, "review")
    assert result(tab) == "So far the defenders have 65"
    tab.reviews.follow_the_table()
    while (advice := tab.reviews.advice()).is_growing:
        time.sleep(0.05)
    assert (advice.line, advice.steps[-1]["step"]) == ("0", 1)
    assert advice.steps[-1]["text"].endswith("is 75. Seat 2 can only play ♠4.")
    tab.variations.finish_with((0,), tab.reviews.best_finish())
    assert (result(tab), said(tab)) == ("defenders 75, a win for the defenders", "")


def test_a_plain_finish_says_that_it_is_not_best_play(tab):
    lead_the_ace(tab, "coach")
    tab.variations.play_out((0,))
    assert "only a plain way of playing" in said(tab)
    assert "as played" not in result(tab)


def test_the_engine_is_not_started_for_a_variation_that_no_longer_fits_the_cards(tab):
    lead_the_ace(tab, "review")
    without_the_ace = hand("sandayi", **ENDING | {"hands": "SQ C3 | S4 CA | S6 C4 | SK S3"}).position
    tab.editor.edit(lambda ending: ending.changed(position=without_the_ace), "correction")
    tab.reviews.follow_the_table()
    assert tab.reviews.advice() == Advice()
    assert tab.reviews.is_line_broken
