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


STUDIES = {"ending": ending, "many": many_variations, "quiz": quiz}
