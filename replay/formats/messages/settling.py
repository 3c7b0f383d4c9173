"""Puts the referee's one question to the teller, for as long as the result is open."""

from replay.formats.drafts import Choice
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.sides import Sides
from replay.record.hand import Hand
from replay.referee.judge import Judgement

NOT_KNOWN = Choice("unknown", "not_known")


def settled(judgement: Judgement, sides: Sides, inquiry: Inquiry) -> Hand:
    return judgement.hand
