"""Turns a recorder's taps into a record. The hand is a function of its set-up and all the taps so far."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from replay.cards import ALL_CARDS, Cards, without
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.parts import MissedTrick, Play, Shape
from replay.referee.judge import Judgement, judge_watched
from replay.referee.table import Table
from replay.rules.seats import SEATS

MOST_TAPS = 5000
SHAPES = {
    "single": Shape(),
    "pair": Shape(pairs=1),
    **{f"tractor{pairs}": Shape(pairs=pairs) for pairs in (2, 3)},
    **{f"bomb{size}": Shape(bomb=size) for size in (4, 5, 6)},
}


class Draft(NamedTuple):
    """The hand so far, and the play that is being tapped in."""

    judgement: Judgement
    table: Table
    cards: Cards = ()
    attempt: Cards = ()
    chosen_seat: int | None = None
    held_open: bool = False

    @property
    def hand(self) -> Hand:
        return self.judgement.hand

    @property
    def seat(self) -> int | None:
        return None if self.judgement.complete else self.chosen_seat or self.table.turn

    def lacks(self, remark: str) -> bool:
        return any(found.code == remark for found in self.judgement.remarks)

    @property
    def needs_kitty(self) -> bool:
        return self.lacks("needs_kitty") or self.lacks("kitty_by_subtraction")


def _draft(hand: Hand) -> Draft:
    """Raises `RecordError` if the hand is impossible."""
    seen: list[Table] = []
    judgement = judge_watched(hand, lambda table, _: seen.append(table))
    if judgement.errors:
        raise RecordError(judgement.errors)
    if not seen:
        raise refusal("needs_banker")
    return Draft(judgement, seen[-1])


class Recording:
    """A tap is `card:SA`, `done`, `irregular`, `sent_back`, `seat:2`, `missed:2:15`, `finished`, `shape:pair`,
    `placed:3`, `end:concede:2`, `undo` or `redo`. One that is impossible changes nothing and is kept in `refused`.
    """

    def __init__(self, start: Hand) -> None:
        self.start = start
        self.taps: list[str] = []
        self.refused: tuple[int, Problem] | None = None
        self.done = [_draft(start)]
        self.undone: list[Draft] = []

    @property
    def draft(self) -> Draft:
        return self.done[-1]

    def tap(self, tap: str) -> None:
        self.taps.append(tap)
        if tap in ("undo", "redo", "dismiss"):
            self.refused = None
            if tap == "undo" and len(self.done) > 1:
                self.undone.append(self.done.pop())
            elif tap == "redo" and self.undone:
                self.done.append(self.undone.pop())
            return
        try:
            after = _after(self.draft, *tap.split(":"))
        except RecordError as error:
            self.refused = (len(self.taps), error.problems[0])
        except (ValidationError, ValueError, LookupError):
            self.refused = (len(self.taps), Problem("bad_value", {"text": tap[:60]}))
        else:
            if after is not self.draft:
                self.done.append(after)
                self.undone.clear()


def caught_up(recording: Recording | None, start: Hand, taps: Sequence[str]) -> Recording:
    """A recording of exactly these taps, reusing the work already done where it can."""
    if recording is None or recording.start != start or list(taps[: len(recording.taps)]) != recording.taps:
        recording = Recording(start)
    for tap in taps[len(recording.taps) : MOST_TAPS]:
        recording.tap(tap)
    return recording


def _after(draft: Draft, action: str, *details: str) -> Draft:
    hand = draft.hand
    if action == "card":
        if details[0] not in ALL_CARDS:
            raise ValueError(details[0])
        return _bury(draft, details[0]) if draft.needs_kitty else _card(draft, details[0])
    if action == "done" and draft.cards:
        return _draft(hand.changed(buried=draft.cards)) if draft.needs_kitty else _played(draft)
    if action == "irregular":
        return draft._replace(held_open=not draft.held_open)
    if action == "seat":
        if int(details[0]) not in SEATS or int(details[0]) in draft.table.seats:
            raise refusal("seat_twice", seat=SEATS[int(details[0]) - 1])
        return draft._replace(chosen_seat=int(details[0]))
    if action == "sent_back":
        return _sent_back(draft)
    if action == "missed":
        missed = MissedTrick(winner=int(details[0]), points=int(details[1]))
        if hand.ending:
            raise refusal("after_the_end")
        return _draft(hand.changed(tricks=[*hand.tricks[: len(draft.table.tricks)], missed]))
    if action == "end":
        return _draft(hand.changed(ending={"kind": details[0]} | ({"seat": int(details[1])} if details[1:] else {})))
    if action == "shape" and hand.ending:
        return _draft(hand.changed(ending=hand.ending.changed(won_with=SHAPES[details[0]])))
    if action == "stake" and hand.ending:
        return _draft(hand.changed(ending=hand.ending.changed(stake=int(details[0]))))
    if action == "finished":
        return _draft(hand.changed(finished=True))
    if action == "shape" and isinstance(last := hand.tricks[-1], MissedTrick):
        return _draft(hand.changed(tricks=[*hand.tricks[:-1], last.changed(won_with=SHAPES[details[0]])]))
    if action == "placed":
        return _draft(hand.changed(finish_order=[*(hand.finish_order or ()), int(details[0])]))
    return draft


def _card(draft: Draft, card: str) -> Draft:
    if draft.seat is None:
        raise refusal("after_the_end")
    table = draft.table
    if draft.attempt and without((*draft.cards, card), draft.attempt):
        if not draft.cards:
            raise refusal("not_in_throw", card=card)
        return _card(_played(draft), card)  # it was not thrown, so it is the next seat's
    draft = draft._replace(cards=(*draft.cards, card))
    played = _played(draft)  # refuses an impossible card at once, before the play is whole
    rules, held = table.order.rules, table.counts[draft.seat or 0]
    if table.lead:
        due = min(held, len(table.lead.cards))
    else:
        singles_only = rules.pairs == rules.throws == rules.bombs == "none"
        due = 1 if singles_only or (draft.attempt and rules.failed_throw == "lowest_card") else held
    return played if len(draft.cards) == (held if draft.held_open else due) else draft


def _played(draft: Draft) -> Draft:
    fields: dict[str, Any] = {"seat": draft.seat, "cards": draft.cards}
    play = Play(**fields | ({"attempt": draft.attempt} if draft.attempt else {}))
    tricks = list(draft.hand.tricks)
    open_trick = tricks.pop() if draft.table.lead else ()
    assert isinstance(open_trick, tuple)
    return _draft(draft.hand.changed(tricks=[*tricks, (*open_trick, play)]))


def _sent_back(draft: Draft) -> Draft:
    """The cards just tapped, or the lead just closed, become the attempt."""
    table = draft.table
    if len(table.plays) == 1 and not draft.cards:
        draft = _draft(draft.hand.changed(tricks=draft.hand.tricks[:-1]))._replace(
            cards=table.plays[0], chosen_seat=table.seats[0]
        )
    if draft.table.lead or len(draft.cards) < 2:
        raise refusal("nothing_thrown")
    return draft._replace(cards=(), attempt=draft.cards)


def _bury(draft: Draft, card: str) -> Draft:
    cards = (*draft.cards, card)
    if without(cards, unused_cards(draft._replace(cards=()))):
        raise refusal("already_used", card=card)
    return (
        _draft(draft.hand.changed(buried=cards))
        if len(cards) == draft.judgement.rules.kitty
        else draft._replace(cards=cards)
    )


def unused_cards(draft: Draft) -> list[str]:
    """The copies that can still be tapped."""
    hand, table = draft.hand, draft.table
    supply = (
        sum(hand.position.hands, ())
        if hand.position and not draft.needs_kitty
        else without(table.order.rules.deck, hand.buried or ())
    )
    played = [
        card for plays in (*(trick.plays for trick in table.tricks), table.plays) for play in plays for card in play
    ]
    return without(supply, [*played, *draft.cards])
