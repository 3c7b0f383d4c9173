"""Choices in seeded hands, for the engine's tests."""

from random import Random

import replay
from replay.analysis.choices import Choice, choices_in
from tests.blurring import blurred, played_hand


def choices_of(hand):
    return [choice for _, choice in choices_in(replay.judge(hand)) if isinstance(choice, Choice)]


def choices_with_the_truth(game, seed, rules=None, blur=False):
    """Each choice, and the real table before it."""
    whole = played_hand(game, seed, rules)
    told, truth, real_numbers = blurred(whole, Random(seed)) if blur else (whole, whole, {})
    real = {choice.at: choice.table for choice in choices_of(truth)}
    for choice in choices_of(told):
        number = real_numbers.get(choice.at.trick) if blur else choice.at.trick
        if table := real.get(f"{number}.{choice.at.seat}"):
            yield choice, table
