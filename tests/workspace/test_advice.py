"""The engine's advice for the card table."""

import time

from replay.viewer.messages import Advice
from replay.workspace.reviews import is_busy
from tests.support import hand
from tests.workspace.visiting import saved

# Seat 4 throws the ♠K under the banker's ace. Kept, it falls on a defender's trick, and 65 becomes 75.
PLAYED = ("1 SA | 2 S4 | 3 S6 | 4 SK", "1 C3 | 2 CA | 3 C4 | 4 S3")
ENDING = {"hands": "SA C3 | S4 CA | S6 C4 | SK S3", "buried": "D3 D4 D6 D8", "points": 65}


def advice_after_a_review(tab):
    tab.reviews.start(tab.open.judgement)
    while tab.reviews.advice().is_growing:
        time.sleep(0.05)
    return tab.reviews.advice()


def test_asking_for_advice_starts_no_review(tab):
    saved(tab, hand("sandayi", *PLAYED, **ENDING | {"points": 40}))
    assert [tab.reviews.advice(), tab.reviews.advice()] == [Advice(), Advice()]


def test_a_costly_play_is_judged_at_the_step_that_shows_it(tab):
    saved(tab, hand("sandayi", *PLAYED, **ENDING))
    advice = advice_after_a_review(tab)
    gift = next(each for each in advice.steps if each["step"] == 4)
    assert gift["text"].startswith("Better: ♠3, 10 points more.")
    assert (gift["tone"], advice.is_growing) == ("mistake", False)


def test_where_the_record_stops_the_advice_is_for_the_next_play(tab):
    saved(tab, hand("sandayi", "1 SA | 2 S4 | 3 S6", **ENDING))
    text = "With best play the defenders win, and the defenders' total is 75. Best for Seat 4 now: ♠3."
    assert advice_after_a_review(tab).steps[-1] == {"step": 3, "text": text, "tone": "good"}


def test_an_ending_is_reviewed_anew_when_only_the_kittys_points_change(tab):
    ending = hand("sandayi", "1 SA | 2 S4 | 3 S6", **ENDING).changed(buried=None)
    for kitty_points in (0, 10):
        saved(tab, ending.changed(kitty_points=kitty_points))
        while is_busy(tab.reviews.of(tab.open.judgement)):
            time.sleep(0.05)
        assert f"total is {75 + 2 * kitty_points}." in tab.reviews.advice().steps[-1]["text"]
