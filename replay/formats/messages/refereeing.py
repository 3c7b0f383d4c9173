"""Has the referee try a reading. What it cannot accept, or cannot settle, becomes a question."""

from dataclasses import replace

from replay.cards import ANY_CARD
from replay.formats.messages.assembly import Reading
from replay.formats.messages.clauses import PLAY_VERBS
from replay.formats.messages.house_rules import ask_about_multipliers, with_the_jack_settled
from replay.formats.messages.inquiry import KEEP, Inquiry
from replay.formats.messages.mentions import ask_about_mentions
from replay.formats.messages.settling import settled
from replay.formats.messages.tricks import MadePlay, MadeTrick
from replay.formats.messages.whole_total import take_a_plain_one, with_kitty_counted_once
from replay.problems import Problem
from replay.record.dispute import Claim
from replay.record.hand import Hand
from replay.referee.judge import Judgement, judge


def refereed(reading: Reading, inquiry: Inquiry) -> Hand:
    judgement = _least_accusing(reading)
    if not judgement.errors:
        told = reading.table_points, reading.kitty.points
        take_a_plain_one(reading)
        ask_about_mentions(reading, judgement, inquiry)
        judgement = judgement if told == (reading.table_points, reading.kitty.points) else judge(reading.hand())
    if judgement.errors:
        # An open question often explains the fault, so that comes first.
        for error in () if inquiry.open else judgement.errors:
            inquiry.refuse(_on_its_line(error, reading, inquiry))
        return judgement.hand
    _confirm_odd_leads(reading, judgement, inquiry)
    judgement = with_kitty_counted_once(_with_total_as_claim(judgement), reading, inquiry)
    hand = settled(judgement, reading, inquiry)
    if reading.story.multipliers:
        ask_about_multipliers(reading.story.multipliers, judge(hand).score.kitty_multiplier, inquiry)
    return with_the_jack_settled(hand, inquiry)


def _least_accusing(reading: Reading) -> Judgement:
    """都跟小的 is loose talk. If it alone makes the hand impossible or illegal, those cards are taken as unknown."""
    judgement = judge(reading.hand())
    plays = [play for trick in reading.line.tricks for play in trick.plays[1:]]
    loose = [play for play in plays if play.is_loose and (judgement.errors or _is_of_a_crowd(play))]
    if judgement.status == "clean" or not loose:
        return judgement
    told = [play.cards for play in loose]
    for play in loose:
        play.cards = (ANY_CARD,) * len(play.cards)
    vaguer = judge(reading.hand())
    if not vaguer.errors and (judgement.errors or len(vaguer.violations) < len(judgement.violations)):
        return vaguer
    for play, cards in zip(loose, told, strict=True):
        play.cards = cards
    return judgement


def _is_of_a_crowd(play: MadePlay) -> bool:
    return play.told is not None and play.told.crowd is not None


def _trick_numbered(number: int | None, reading: Reading) -> MadeTrick | None:
    reached = 0
    for item in reading.line.items:
        reached += 1 if isinstance(item, MadeTrick) else item.count or 1
        if reached == number and isinstance(item, MadeTrick):
            return item
    return None


def _on_its_line(error: Problem, reading: Reading, inquiry: Inquiry) -> Problem:
    """The teller never saw the record's fields, and knows the trick by his own words for it."""
    error = replace(error, path=None)
    trick = _trick_numbered(error.trick, reading)
    if trick is None:
        return error
    told = [play.told for play in trick.plays if play.told and play.seat == error.seat]
    span = told[0].clause.span if told else trick.span
    inquiry.mark_doubtful(span)
    return replace(error, trick=None, line=inquiry.chat.line_number(span[0]))


def _confirm_odd_leads(reading: Reading, judgement: Judgement, inquiry: Inquiry) -> None:
    """Cards that make no lead are likelier two plays run together, unless the teller objects to them."""
    for violation in judgement.violations:
        trick = _trick_numbered(violation.trick, reading)
        lead = trick and trick.plays[0].told
        is_played = bool(lead and lead.says(*PLAY_VERBS))
        if (
            trick
            and is_played
            and all(play.told and len(play.told.pile.cards) == len(violation.cards) for play in trick.plays)
        ):
            continue  # the followers answered it card for card
        if (
            violation.code == "illegal_lead"
            and lead
            and not lead.says("throws", "pair", "pairs", "tractor")
            and "objects" not in reading.story.kinds
        ):
            inquiry.doubt(lead.clause.span, "odd_lead", [KEEP])


def _with_total_as_claim(judgement: Judgement) -> Judgement:
    """结果：闲家85, below a whole hand, counts the kitty too."""
    hand, score = judgement.hand, judgement.score
    if hand.table_points is None or not score.defender_points != hand.table_points == score.defender_total:
        return judgement
    return judge(hand.changed(table_points=None, claims=[Claim(defender_total=hand.table_points)]))
