"""Small hands with variations, for the tests of the card table."""

from replay.record.parts import Play
from replay.record.study import MOST_VARIATIONS
from tests.support import hand

ENDING = {"hands": "SA S3 | SK S4 | S5 C3 | S6 C4", "buried": "D10 D3 D4 D6", "points": 50}
PLAYED = ("1 SA | 2 S4 | 3 S5 | 4 S6", "1 S3 | 2 SK | 3 C3 | 4 C4")


def plays(text):
    return [Play(seat=int(play[0]), cards=play[2:].split()) for play in text.split(" | ")]


def variation(at, text, **more):
    return {"at": at, "plays": [play.as_data() for play in plays(text)], **more}


def ending(**more):
    """Two tricks, so ten frames: the start, eight plays and the end."""
    return hand("sandayi", *PLAYED, **ENDING, **more)


def many_variations():
    """Each leads the ♠3 and has a note with its own number; the last has a variation of its own."""
    played = "1 S3 | 2 SK | 3 S5 | 4 S6"
    variations = [
        variation("1.1", played, notes=[{"at": "1.1", "text": f"number {number}"}])
        for number in range(MOST_VARIATIONS - 1)
    ]
    variations[-1]["variations"] = [variation("1.2", "2 S4")]
    return ending(variations=variations)


def quiz():
    return ending(
        players=["东", "<b>南</b>", "西", "北"],
        quizzes=[{"at": "1.2", "answers": [["S4"]], "note": "Keep the king."}],
        notes=[{"at": "1.2", "text": "</script><img src=x>"}],
    )


# Seat 2 cannot tell the next two hands apart until the second trick: it holds the same, and sees the same played.
STEPS_ALIKE = 5
_FIRST_TRICK = "1 SA | 2 S4 | 3 C3 | 4 S6"


def secret():
    """Seat 3 revokes, and all that a coach can add speaks of the hidden cards."""
    return hand(
        "sandayi",
        *(_FIRST_TRICK, "1 S3 | 2 SK | 3 S5 | 4 C4", "2 C9 | 3 C8 | 4 C7 | 1 C6"),
        hands="SA S3 C6 | SK S4 C9 | S5 C3 C8 | S6 C4 C7",
        buried="D10 D3 D4 D6",
        title="Seat 3 keeps a spade",
        notes=[
            {"at": "start", "text": "The kitty has ♦10.", "cards": ["D10", "SK"]},
            {"at": "1.3", "text": "He still has ♠5.", "mark": "??", "cards": ["S5", "C3"]},
        ],
        quizzes=[{"at": "1.4", "answers": [["S6"]], "prompt": "With ♠6 ♣7 ♣4?"}],
        variations=[variation("1.3", "3 S5")],
    )


def other_secret():
    """The same cards, but the other hands and the kitty have changed places, and the record stops sooner."""
    return hand(
        "sandayi",
        *(_FIRST_TRICK, "1 S5 | 2 SK | 3 D10 | 4 S3"),
        hands="SA S5 D3 | SK S4 C9 | D10 C3 D4 | S6 S3 D6",
        buried="C8 C7 C6 C4",
        notes=[{"at": "1.1", "text": "The kitty is all clubs.", "cards": ["SA"]}],
    )


STUDIES = {"ending": ending, "many": many_variations, "quiz": quiz, "secret": secret, "other_secret": other_secret}
