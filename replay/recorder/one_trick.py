"""One trick as it is tapped in, and what its keypad shows."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from typing_extensions import TypedDict

from replay.cards import ALL_CARDS, Card, Cards, without
from replay.locales import section
from replay.problems import RecordError
from replay.record.parts import Seat
from replay.recorder.view import pad_rows
from replay.referee.one_trick import LEADER, TrickCheck, check_trick
from replay.rules.options import Rules
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.viewer.view import trumps_of
from replay.wording.blocks import Block, Kind
from replay.wording.one_trick import by_turn, trick_blocks
from replay.wording.problems import problem_text
from replay.wording.words import Words

_CARD_TAPS = {f"card:{card}": card for card in ALL_CARDS}
_SEAT_TAPS = {f"seat:{seat}": seat for seat in SEATS}


@dataclass(frozen=True)
class LaidTrick:
    """Seats are counted from the leader. The next card goes to `seat`: to its play, or if `is_keeping` to its hand."""

    plays: dict[Seat, Cards] = field(default_factory=dict)
    kept: dict[Seat, Cards] = field(default_factory=dict)
    seat: Seat = LEADER
    is_keeping: bool = False
    is_mid_play: bool = False  # the latest tap added a card to a play

    def unused(self, rules: Rules) -> list[Card]:
        return without(rules.deck, (card for cards in (*self.plays.values(), *self.kept.values()) for card in cards))

    def after(self, tap: str, rules: Rules) -> Self:
        """`card:SA`, `seat:2`, `next`, `keeping`, `empty` or `clear`. One that cannot be done changes nothing."""
        if tap in _CARD_TAPS:
            return self._with_card(_CARD_TAPS[tap], rules)
        return replace(self._after_key(tap), is_mid_play=False)

    def _after_key(self, tap: str) -> Self:
        if tap in _SEAT_TAPS:
            return replace(self, seat=_SEAT_TAPS[tap], is_keeping=False)
        if tap == "next":
            # A press out of habit, after a play that has closed by itself, must not skip a seat.
            return self._at_next_seat() if self.seat in self.plays else self
        if tap == "keeping":
            return replace(self, is_keeping=not self.is_keeping)
        if tap == "empty":
            return self._with_pile(())
        return type(self)() if tap == "clear" else self

    @property
    def pile(self) -> Cards:
        return (self.kept if self.is_keeping else self.plays).get(self.seat, ())

    def size_due(self, rules: Rules) -> int | None:
        """The number of cards at which this seat's play closes by itself. A bomb can be of any size."""
        if rules.bombs != "none":
            return None
        if self.seat == LEADER:
            return 1 if rules.pairs == rules.throws == "none" else None
        return len(self.plays.get(LEADER, ())) or None

    def _with_pile(self, cards: Cards) -> Self:
        piles = (self.kept if self.is_keeping else self.plays) | {self.seat: cards}
        filled = {seat: pile for seat, pile in piles.items() if pile}
        return replace(self, kept=filled) if self.is_keeping else replace(self, plays=filled)

    def _with_card(self, card: Card, rules: Rules) -> Self:
        if card not in self.unused(rules):
            return self
        laid = self._with_pile((*self.pile, card))
        is_whole = len(laid.pile) == self.size_due(rules)
        if self.is_keeping:
            return laid
        return replace(laid._at_next_seat() if is_whole else laid, is_mid_play=not is_whole)

    def _at_next_seat(self) -> Self:
        return replace(self, seat=min(self.seat + 1, SEATS[-1]), is_keeping=False)


class TrickPlace(TypedDict):
    name: str
    played: str
    kept: str
    mark: Literal["legal", "depends", "illegal"] | None
    wins: bool


class TrickSentence(TypedDict):
    kind: Kind
    text: str


class TrickKeypad(TypedDict):
    """All that trick_pad.js draws."""

    labels: dict[str, str]
    trumps: list[Card]
    rows: list[list[Card]]
    unused: dict[Card, int]
    places: list[TrickPlace]
    seat: int
    is_keeping: bool
    prompt: str
    ruling: list[TrickSentence]


def trick_keypad(laid: LaidTrick, game: str, rules: Rules, order: Order | None, words: Words) -> TrickKeypad:
    """`order` is None until the trump is chosen."""
    words = by_turn(words)
    check, ruling = _ruling(laid, game, order, words)
    asked = "keeping" if laid.is_keeping else "closes" if laid.size_due(rules) else "then_next"
    return {
        "labels": section("table", words.language)
        | section("keys", words.language)
        | section("trick_keys", words.language),
        "trumps": trumps_of(order) if order else [],
        "rows": pad_rows(rules.deck),
        "unused": dict(Counter(laid.unused(rules))),
        "places": [_place(laid, seat, check, words) for seat in SEATS],
        "seat": laid.seat,
        "is_keeping": laid.is_keeping,
        "prompt": words(f"trick.{asked}", seat=laid.seat),
        "ruling": [{"kind": block.kind, "text": block.text} for block in ruling],
    }


def _ruling(laid: LaidTrick, game: str, order: Order | None, words: Words) -> tuple[TrickCheck | None, list[Block]]:
    if order is None:
        return None, [Block("warning" if laid.plays else "quiet", words("trick.needs_trump"))]
    if LEADER not in laid.plays:
        return None, [Block("quiet", words("trick.how"))]
    try:
        check = check_trick(game, order, _whole_plays(laid), laid.kept)
    except RecordError as error:
        return None, [Block("error", problem_text(error.problems[0], words))]
    return check, trick_blocks(check, order, words)


def _whole_plays(laid: LaidTrick) -> dict[int, Cards]:
    """A follow that is still being tapped in is not yet too short."""
    is_under_way = laid.is_mid_play and len(laid.pile) < len(laid.plays[LEADER])
    return {seat: cards for seat, cards in laid.plays.items() if not (is_under_way and seat == laid.seat)}


def _place(laid: LaidTrick, seat: int, check: TrickCheck | None, words: Words) -> TrickPlace:
    place = TrickPlace(
        name=words.seat(seat),
        played=" ".join(laid.plays.get(seat, ())),
        kept=words.cards(laid.kept.get(seat, ())),
        mark=None,
        wins=bool(check and check.result and check.result.winner == seat),
    )
    for play in check.plays if check else ():
        if play.seat == seat:
            place["mark"] = "depends" if play.proviso else "illegal" if play.violation else "legal"
    return place
