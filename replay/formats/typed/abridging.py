"""A hand without its routine lines, so that the writer need not read every card back to know that its text is right.

A deal, or a trick of plain plays, can be misread only through the players' names. A specimen hand shows if it is.
"""

from collections.abc import Sequence
from itertools import permutations

from replay.cards import SUIT_SYMBOLS
from replay.formats.typed.names import folded
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.parts import Play, Trick
from replay.record.step import Step
from replay.referee.whose_turn import Turns
from replay.rules.presets import GAMES
from replay.rules.seats import SEATS, SEATS_AFTER

_SPECIMEN_PLAYS = (
    {"cards": ["SA"]},
    {"cards": ["BJ"]},
    {"cards": ["LJ"]},
    {"cards": ["LJ", "H10", "BJ", "C2", "LJ", "DK"], "attempt": ["BJ", "BJ", "D9", "LJ", "LJ"]},
)


def specimen(players: Sequence[str] | None) -> Hand:
    """Each seat leads each kind of play, and follows with it."""
    rounds = [(leader, *SEATS_AFTER[leader]) for leader in SEATS]
    tricks = [[{"seat": seat, **play} for seat in seats] for play in _SPECIMEN_PLAYS for seats in rounds]
    deal = {"hands": [["LJ", "SA"], ["BJ"], ["H10"], ["C2", "LJ"]], "kitty": ["DK"]}
    return Hand.model_validate({"game": GAMES[0], "deal": deal, "tricks": tricks}).changed(players=players)


def may_hide_cards(players: Sequence[str]) -> bool:
    """Whether a name could pass for some cards, or for another name and cards, which no specimen would show."""
    if any(sign in folded(name) for name in players for sign in SUIT_SYMBOLS.values()):
        return True
    return any(longer.startswith(f"{shorter} ") for shorter, longer in permutations(map(folded, players), 2))


def abridged(hand: Hand) -> Hand:
    """For a hand that is not from memory. The tricks that stay are numbered afresh, and their notes with them."""
    noted = {note.at.trick for note in hand.notes}
    kept = {number: trick for number, trick in enumerate(hand.tricks, 1) if number in noted or not _is_routine(trick)}
    steps = {old: new for new, old in enumerate(kept, 1)}
    changes: dict[str, object] = {}
    if hand.tricks:
        changes["tricks"] = list(kept.values()) or None
    if hand.notes:
        changes["notes"] = [
            note.changed(at=Step.play(steps[note.at.trick], note.at.seat)) if note.at.trick in steps else note
            for note in hand.notes
        ]
    deal = hand.deal
    if deal and all(deal.hands) and deal.model_fields_set == ({"hands", "kitty"} if deal.kitty else {"hands"}):
        changes["deal"] = None
    return hand.changed(**changes)


def needs_no_names(hand: Hand) -> bool:
    """Whether every trick is routine and in turn, so that a reader can tell whose each play is."""
    if not hand.tricks:
        return True
    try:
        turns = Turns(hand.changed(tricks=None, finished=None))
    except RecordError:
        return False
    for trick in hand.tricks:
        leader = turns.due()
        if leader is None or not isinstance(trick, tuple) or not _is_routine(trick):
            return False
        if [play.seat for play in trick] != turns.round_from(leader)[: len(trick)]:
            return False
        turns.add(trick)
    return True


def _is_routine(trick: Trick) -> bool:
    return isinstance(trick, tuple) and 1 < len(trick) <= len(SEATS) and all(map(_is_plain, trick))


def _is_plain(play: Play) -> bool:
    return play.model_fields_set == ({"seat", "cards", "attempt"} if play.attempt else {"seat", "cards"})
