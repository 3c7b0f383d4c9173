"""The engine's play where a record stops."""

from typing import TYPE_CHECKING

from replay.problems import RecordError, refusal
from replay.record.hand import Hand
from replay.referee.judge import judge

if TYPE_CHECKING:
    from replay.analysis.suggestion import Suggestion


def suggest(hand: Hand, seed: int = 0) -> "Suggestion":
    """The best play for the seat in turn, from what that seat can know. The same hand and seed give the same answer.

    Raises `RecordError` if the record is invalid, nobody is to play, or that seat's cards are not all known.
    """
    # Every command imports this module, so the engine is loaded only when it is asked for.
    from replay.analysis.choices import Choice, choice_due

    judgement = judge(hand)
    if judgement.errors:
        raise RecordError(judgement.errors)
    due = choice_due(judgement)
    if due is None:
        raise refusal("hint_hand_over" if judgement.complete else "hint_no_turn")
    at, choice = due
    if not isinstance(choice, Choice):
        raise refusal(f"hint_{choice}", trick=at.trick, seat=at.seat)
    # These load numba.
    from replay.analysis.engine import choose
    from replay.analysis.imagining import NoDealFits

    try:
        return choose(choice.view, seed, None)
    except NoDealFits:
        raise refusal("hint_no_deal", trick=at.trick, seat=at.seat) from None
