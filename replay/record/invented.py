"""The mark of a hand in which some cards were dealt at random. It is a note, so that every format carries it."""

from replay.record.hand import Hand
from replay.record.parts import Translated
from replay.record.study import Note

# Stored hands are known by these very words, so they are not among the strings that may be reworded.
_WARNING = Translated(
    zh="没记下的牌是随机补的，不是实战的牌。",
    en="The cards that nobody recorded were dealt at random; they are not the real ones.",
)


def has_invented_cards(hand: Hand) -> bool:
    """Someone who writes over the note changes only one of its languages."""
    texts = [note.text for note in hand.notes if isinstance(note.text, Translated)]
    return any(text.zh == _WARNING.zh or text.en == _WARNING.en for text in texts)


def marked_as_invented(hand: Hand) -> Hand:
    return hand if has_invented_cards(hand) else hand.changed(notes=(*hand.notes, Note(text=_WARNING)))
