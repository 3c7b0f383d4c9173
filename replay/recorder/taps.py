"""What one tap on the recorder does to a hand."""

from itertools import chain
from typing import NamedTuple

from replay.cards import ALL_CARDS, Cards, without
from replay.problems import RecordError, refusal
from replay.record.hand import Hand
from replay.record.parts import MissedTrick, Play, Shape
from replay.referee.judge import Judgement, judge_watched
from replay.referee.table import Table
from replay.rules.seats import SEATS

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


def draft_of(hand: Hand) -> Draft:
    """Raises `RecordError` if the hand is impossible."""
    if hand.from_memory and hand.changed(held=None, kitty_points=None, table_points=None).from_memory:
        raise refusal("too_vague_to_record")
    seen: list[Table] = []
    judgement = judge_watched(hand, lambda table, _: seen.append(table))
    if judgement.errors:
        raise RecordError(judgement.errors)
    if not seen:
        raise refusal("needs_banker")
    return Draft(judgement, seen[-1])


def after_tap(draft: Draft, tap: str) -> Draft:
    """A tap is `card:SA`, `done`, `irregular`, `sent_back`, `seat:2`, `missed:2:15`, `finished`, `shape:pair`,
    `placed:3`, `jack:yes`, `stake:2` or `end:concede:2`. Raises `RecordError` for one that is impossible.
    """
    try:
        return _after(draft, *tap.split(":"))
    except RecordError:
        raise
    except (ValueError, LookupError):
        raise refusal("bad_value", text=tap[:60]) from None


def _after(draft: Draft, action: str, *details: str) -> Draft:
    hand = draft.hand
    if action == "card":
        if details[0] not in ALL_CARDS:
            raise ValueError(details[0])
        return _bury(draft, details[0]) if draft.needs_kitty else _card(draft, details[0])
    if action == "done" and draft.cards:
        return draft_of(hand.with_last_buried(draft.cards)) if draft.needs_kitty else _played(draft)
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
        return draft_of(hand.changed(tricks=[*hand.tricks[: len(draft.table.tricks)], missed]))
    if action == "end":
        by_whom = {"seat": int(details[1])} if details[1:] else {}
        return draft_of(hand.changed(ending={"kind": details[0]} | by_whom))
    if action == "shape" and hand.ending:
        return draft_of(hand.changed(ending=hand.ending.changed(won_with=SHAPES[details[0]])))
    if action == "stake" and hand.ending:
        return draft_of(hand.changed(ending=hand.ending.changed(stake=int(details[0]))))
    if action == "finished":
        return draft_of(hand.changed(finished=True))
    if action == "shape" and isinstance(last := hand.tricks[-1], MissedTrick):
        return draft_of(hand.changed(tricks=[*hand.tricks[:-1], last.changed(won_with=SHAPES[details[0]])]))
    if action == "jack":
        return draft_of(hand.changed(won_with_jack={"yes": True, "no": False}[details[0]]))
    if action == "placed":
        return draft_of(hand.changed(finish_order=[*(hand.finish_order or ()), int(details[0])]))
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
    play = Play.model_validate({"seat": draft.seat, "cards": draft.cards}).changed(attempt=draft.attempt or None)
    tricks = list(draft.hand.tricks)
    open_trick = tricks.pop() if draft.table.lead else ()
    assert isinstance(open_trick, tuple)
    return draft_of(draft.hand.changed(tricks=[*tricks, (*open_trick, play)]))


def _sent_back(draft: Draft) -> Draft:
    """The cards just tapped, or the lead just closed, become the attempt."""
    table = draft.table
    if len(table.plays) == 1 and not draft.cards:
        draft = draft_of(draft.hand.changed(tricks=draft.hand.tricks[:-1]))._replace(
            cards=table.plays[0], chosen_seat=table.seats[0]
        )
    if draft.table.lead or len(draft.cards) < 2:
        raise refusal("nothing_thrown")
    return draft._replace(cards=(), attempt=draft.cards)


def _bury(draft: Draft, card: str) -> Draft:
    cards = (*draft.cards, card)
    if without(cards, unused_cards(draft._replace(cards=()))):
        raise refusal("already_used", card=card)
    if len(cards) == draft.judgement.rules.kitty:
        return draft_of(draft.hand.with_last_buried(cards))
    return draft._replace(cards=cards)


def unused_cards(draft: Draft) -> list[str]:
    """The copies that can still be tapped."""
    hand, table = draft.hand, draft.table
    if hand.position and not draft.needs_kitty:
        supply = list(chain.from_iterable(hand.position.hands))
    else:
        supply = without(table.order.rules.deck, hand.last_buried or ())
    plays = [play for trick in table.tricks for play in trick.plays]
    return without(supply, list(chain(*plays, *table.plays, draft.cards)))
