"""Whose copy of a card a note lights up. A note names only cards, and two decks have two of each."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.cards import Card, is_named, without
from replay.record.study import Note
from replay.rules.seats import SEATS
from replay.viewer.messages import KITTY, Frame

# One seat for each of a note's cards, written only where the usual choice would be wrong.
# Every version of Koudi keeps a field with this prefix, so the file still opens in all of them.
SEATS_FIELD = "x_seats"


class Copy(NamedTuple):
    """One card on the table. `seat` holds it or has just played it, or is `KITTY`."""

    seat: int
    card: Card


def piles(frame: Frame) -> dict[int, list[Card]]:
    """The named cards on show, by seat: those that it has played to this trick, then its hand."""
    played = dict(frame.get("plays", ()))
    # A card that is shown to call trumps is still in its hand.
    texts = {seat: f"{played.get(seat, '') if 'trick' in frame else ''} {frame['hands'][seat - 1]}" for seat in SEATS}
    texts[KITTY] = frame.get("kitty", "")
    return {seat: [card for card in text.split() if is_named(card)] for seat, text in texts.items()}


def highlighted(note: Note, frame: Frame) -> list[Copy]:
    """The copies that the note names, if they are still there; or else the likeliest."""
    seats, on_show = getattr(note, SEATS_FIELD, None), piles(frame)
    if isinstance(seats, list) and len(seats) == len(note.cards) and all(seat in (KITTY, *SEATS) for seat in seats):
        named = [Copy(seat, card) for seat, card in zip(seats, note.cards, strict=True)]
        if all(named.count(copy) <= on_show[copy.seat].count(copy.card) for copy in named):
            return named
    return _likeliest(note.cards, frame)


def with_highlights(note: Note, copies: Sequence[Copy], frame: Frame) -> Note:
    cards = [copy.card for copy in copies]
    is_usual = sorted(copies) == sorted(_likeliest(cards, frame))
    return note.changed(cards=cards or None, **{SEATS_FIELD: None if is_usual else [copy.seat for copy in copies]})


def _likeliest(cards: Sequence[Card], frame: Frame) -> list[Copy]:
    """A note is about whoever has just acted, or else about whoever has the most of its cards."""
    on_show, wanted = piles(frame), list(cards)
    actor = frame["at"].seat or (KITTY if frame["at"] == "burial" else None)
    if "fresh" in frame:
        actor = frame["fresh"][0]
    found = []
    while wanted and on_show:
        seat = actor if actor in on_show else min(on_show, key=lambda each: len(without(wanted, on_show[each])))
        elsewhere = without(wanted, on_show.pop(seat))
        found += [Copy(seat, card) for card in without(wanted, elsewhere)]
        wanted = elsewhere
    return found
