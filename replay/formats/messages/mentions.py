"""Cards and figures that a message names in passing. They are only chat if the record already has them."""

from collections.abc import Iterator
from itertools import accumulate

from replay.cards import DISCARD, JOKERS, TRUMP, Card, is_named
from replay.formats.drafts import Choice
from replay.formats.messages.assembly import Reading
from replay.formats.messages.events import Said
from replay.formats.messages.inquiry import SKIP, Inquiry
from replay.formats.messages.piles import Told
from replay.formats.messages.timeline import Untold
from replay.referee.judge import Judgement

_AS_TABLE_TOTAL, _AS_KITTY = Choice("table", "table_total"), Choice("kitty", "kitty_points")
_AS_WHOLE_TOTAL = Choice("whole", "whole_total")
_MULTIPLIERS = (1, 2, 4, 8)


def ask_about_mentions(reading: Reading, judgement: Judgement, inquiry: Inquiry) -> None:
    """An answer may change the reading's totals."""
    figures, cards = _figures_in(reading, judgement), set(_cards_in(judgement))
    targets = {judgement.contract.bid, judgement.rules.line}
    with_other_multipliers = figures | targets | _totals_with_the_kitty(reading, judgement)
    is_counted = _cards_give_the_score(reading, judgement)
    for total in reading.unplaced:
        known = with_other_multipliers if total.says("with_kitty") else figures
        if total.amount not in known and not is_counted:
            _ask_about_figure(total, total.amount, reading, inquiry)
    for said in reading.story.mentions:
        numbers = [word.number or 0 for word in said.clause.all("number", "amount") if _counts_points(word.number)]
        if not is_counted and numbers and said.says("recount"):
            inquiry.doubt(said.clause.span, "correction")
        elif not is_counted and (said.pile.stray or not said.clause.has("suit", "rank", "named_joker")):
            is_a_reckoning = (
                said.clause.mood == "asked" or said.says("with_kitty", "figure", "reaches")
            ) and not said.says("counts")
            known = with_other_multipliers if is_a_reckoning else figures
            for number in [number for number in numbers if number not in known][:1]:
                _ask_about_figure(said, number, reading, inquiry)
        names_cards = said.clause.has("rank", "named_joker") or said.clause.has("suit", "pair", "pairs", "count")
        if names_cards and not all(_is_among(card, cards, judgement) for card in said.pile.cards if card.rank):
            inquiry.doubt(said.clause.span, "unplaced")


def _cards_give_the_score(reading: Reading, judgement: Judgement) -> bool:
    """Then nobody's figure can change the verdict."""
    figure = judgement.score.defender_total if judgement.complete else judgement.score.defender_points
    return bool(reading.line.tricks) and not reading.line.has_gaps and figure is not None


def _counts_points(number: int | None) -> bool:
    return number is not None and number % 5 == 0 and number <= 400


def _ask_about_figure(said: Said, amount: int, reading: Reading, inquiry: Inquiry) -> None:
    choices = [_AS_TABLE_TOTAL, _AS_KITTY, SKIP]
    if reading.lacks_a_total:
        choices.insert(1, _AS_WHOLE_TOTAL)
    answer = inquiry.doubt(said.clause.span, "figure", choices, count=amount)
    if answer == _AS_WHOLE_TOTAL.value:
        reading.whole_total = amount
    elif answer == _AS_TABLE_TOTAL.value:
        reading.table_points = amount
    elif answer == _AS_KITTY.value:
        reading.kitty.points = amount


def _figures_in(reading: Reading, judgement: Judgement) -> set[int | None]:
    """Every figure of the hand that someone might repeat."""
    score = judgement.score
    in_tricks = [trick.points_shown for trick in reading.line.tricks]
    theirs = [
        trick.points_shown
        for trick in reading.line.tricks
        if any(reading.sides.side_of_seat(seat) == "defenders" for seat in trick.winners)
    ]
    running = [item.defender_points for item in reading.line.items if isinstance(item, Untold)]
    figures: set[int | None] = {
        *in_tricks,
        *accumulate(theirs, initial=0),
        *running,
    }
    figures |= {
        score.defender_points,
        score.defender_total,
        score.banker_total,
        reading.table_points,
        reading.whole_total,
    }
    kitty = score.kitty_points if reading.kitty.points is None else reading.kitty.points
    figures |= {kitty, (kitty or 0) * (score.kitty_multiplier or 0)}
    if score.defender_total is not None and judgement.contract.bid:
        figures.add(abs(score.defender_total - judgement.contract.bid))
    return figures


def _totals_with_the_kitty(reading: Reading, judgement: Judgement) -> set[int]:
    """What someone gets who argues for another multiplier."""
    score = judgement.score
    kitty = score.kitty_points if reading.kitty.points is None else reading.kitty.points
    dug = {(kitty or 0) * multiplier for multiplier in _MULTIPLIERS}
    return dug | {amount + (score.defender_points or 0) for amount in dug}


def _cards_in(judgement: Judgement) -> Iterator[Card]:
    hand = judgement.hand
    yield from hand.buried or ()
    for cards in hand.held or (hand.position.hands if hand.position else ()):
        yield from cards
    for trick in hand.tricks:
        for play in trick if isinstance(trick, tuple) else ():
            yield from (*play.cards, *(play.attempt or ()), *play.kept)


def _is_among(told: Told, cards: set[Card], judgement: Judgement) -> bool:
    if told.rank in JOKERS:
        return told.rank in cards
    if told.suit in (None, DISCARD) and told.rank in judgement.order.trump_ranks:
        return True  # talk about the rules
    suit = judgement.order.trump if told.suit == TRUMP else told.suit
    same_rank = (card for card in cards if card[1:] == told.rank and card not in JOKERS)
    return any(suit in (None, card[0]) or not is_named(card) for card in same_rank)
