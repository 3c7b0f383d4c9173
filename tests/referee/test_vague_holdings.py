"""A hand that lists vague cards is never refused, or accused, where the true hand is not."""

from random import Random

import pytest

import replay
from replay.cards import VAGUE_CARDS
from replay.rules.vague import fits
from tests.blurring import played_hand
from tests.support import hand


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["sandayi", "shuangkou"])
def test_a_legal_hand_stays_legal_when_its_held_cards_are_blurred(game, seed):
    rng, whole = Random(seed), played_hand(game, seed)
    truth = replay.judge(whole)
    held = [[], [], [], []]
    for play in (play for trick in whole.tricks for play in trick):
        for card in play.cards:
            held[play.seat - 1].append(
                rng.choice([card, *(told for told in VAGUE_CARDS if fits(truth.order, card, told))])
            )
    told = whole.changed(deal=None, held=held, tricks=whole.tricks[: rng.randrange(len(whole.tricks))])
    judgement = replay.judge(told)
    assert (judgement.errors, judgement.violations, judgement.hides_a_fault) == ((), (), False)


def test_the_typed_form_lists_them_on_a_held_line():
    (typed,) = replay.loads("game: sandayi\nbanker: 1\nbid: 75\ntrump: H\nheld 2: ♠Kx T_")
    assert typed.held == hand("sandayi", held=[[], ["SK", "Sx", "T?"], [], []]).held
