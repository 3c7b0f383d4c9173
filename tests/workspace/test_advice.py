"""The engine's advice for the card table."""

import time
from functools import partial

import replay
from replay.analysis.annotating import with_engine_notes
from replay.analysis.dealing import generated_hand
from replay.record.step import Step
from replay.viewer.messages import Advice, TriedPlay
from replay.workspace.reviews import is_busy
from tests.support import hand, sample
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
    assert gift["text"].startswith("♠3 is better in")
    assert (gift["tone"], advice.is_growing) == ("mistake", False)


def test_where_the_record_stops_the_advice_is_for_the_next_play(tab):
    saved(tab, hand("sandayi", "1 SA | 2 S4 | 3 S6", **ENDING))
    text = (
        "With best play and all hands open, the defenders win, and the defenders' total is 75. Best for Seat 4 now: ♠3."
    )
    assert advice_after_a_review(tab).steps[-1] == {"step": 3, "text": text, "tone": "good"}


def values_at(tab, step):
    while is_busy(tab.reviews.of(tab.reviews.subject)):
        time.sleep(0.05)
    found = next(each for each in tab.reviews.advice().values if each["step"] == step)
    return found["seat"], {card["cards"]: card["text"] for card in found["cards"]}


def test_the_cards_carry_their_values_before_the_play_but_only_in_the_engines_panels(tab):
    saved(tab, hand("sandayi", *PLAYED, **ENDING))
    tab.open.panel = "review"
    assert values_at(tab, 3) == (4, {"S3": "★", "SK": "−10"})
    tab.open.panel = "score"
    assert tab.reviews.advice().values == []


def test_no_play_that_is_well_behind_on_the_result_is_shown_as_good(tab):
    saved(tab, sample("single-finish").changed(tricks=None, notes=None, quizzes=None, variations=None))
    tab.open.panel = "review"
    (values,) = advice_after_a_review(tab).values
    suggestion = tab.reviews.of(tab.open.judgement).to_come().suggestion
    good = {card["cards"] for card in values["cards"] if card["tone"] == "good"}
    close = [each for each in suggestion.candidates if each.behind.result.value < 0.4]
    assert len(close) < len(suggestion.candidates)
    assert all(suggestion.candidate_for((card,)) in close or any(card in each.cards for each in close) for card in good)


def test_a_variation_of_a_whole_hand_has_values_too(tab):
    whole = generated_hand("sandayi", 2)
    saved(tab, whole)
    tab.open.panel = "review"
    other = next(
        card for card in replay.positions(whole)[0].hands[whole.banker - 1] if (card,) != whole.tricks[0][0].cards
    )
    tab.variations.try_play(TriedPlay("", Step.play(1, whole.banker), whole.banker, (other,)), None)
    seat, values = values_at(tab, tab.open.cursor.step)
    assert (tab.reviews.advice().line, seat) == ("0", whole.banker % 4 + 1)
    assert "★" in values.values()


def test_an_ending_is_reviewed_anew_when_only_the_kittys_points_change(tab):
    ending = hand("sandayi", "1 SA | 2 S4 | 3 S6", **ENDING).changed(buried=None)
    for kitty_points in (0, 10):
        saved(tab, ending.changed(kitty_points=kitty_points))
        while is_busy(tab.reviews.of(tab.open.judgement)):
            time.sleep(0.05)
        assert f"total is {75 + 2 * kitty_points}." in tab.reviews.advice().steps[-1]["text"]


def test_the_engines_notes_and_quizzes_go_when_a_card_is_corrected_and_a_coachs_stay(tab):
    saved(tab, hand("sandayi", *PLAYED, **ENDING, notes=[{"at": "1.4", "text": "mine", "author": "甲"}]))
    advice_after_a_review(tab)
    review = tab.reviews.of(tab.open.judgement)
    tab.editor.edit(partial(with_engine_notes, review=review), "review")
    tab.reviews.show_seat(4)
    tab.reviews.retry_mistakes(review)
    tab.editor.edit(lambda noted: noted.changed(title="renamed"), "correction")
    assert (len(tab.open.hand.notes), len(tab.open.hand.quizzes)) == (2, 1)
    corrected = hand("sandayi", "1 SA | 2 S4 | 3 S6 | 4 S3", **ENDING).tricks
    tab.editor.edit(lambda noted: noted.changed(tricks=corrected), "correction")
    assert ([note.author for note in tab.open.hand.notes], tab.open.hand.quizzes) == (["甲"], ())
