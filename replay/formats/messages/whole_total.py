"""A told total that has the kitty in it already. The record holds only the points in tricks."""

from replay.formats.drafts import Choice
from replay.formats.messages.assembly import Reading
from replay.formats.messages.events import Total
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.topics import points_in
from replay.record.dispute import Claim
from replay.record.hand import Hand
from replay.referee.judge import Judgement, judge
from replay.referee.memory.facts import Question, Span

_WITHOUT_KITTY, _WITH_KITTY = Choice("no", "without_kitty"), Choice("yes", "with_kitty")


def take_a_plain_one(reading: Reading) -> None:
    """闲家连底一共70 leaves no doubt. Without the 一共, 加上底牌10分 may be the kitty's own points."""
    plain = [total for total in reading.unplaced if total.says("kitty_counted") and total.says("in_all")]
    if len(plain) != 1 or not reading.lacks_a_total:
        return
    if reading.sides.side(plain[0]) == "defenders" and not plain[0].says("not", "before", "so_far"):
        reading.whole_total = plain[0].amount
        reading.unplaced.remove(plain[0])


def with_kitty_counted_once(judgement: Judgement, reading: Reading, inquiry: Inquiry) -> Judgement:
    """Any answer may show what the kitty adds, so this is tried again after each."""
    total = reading.final
    if total and _has_the_kitty_in_it(total, judgement, reading, inquiry):
        reading.whole_total = total.amount
        reading.final = reading.table_points = None
        # Totals alone are held as figures, which cannot leave one out.
        hand = reading.hand() if judgement.hand.figures else judgement.hand.changed(table_points=None)
        judgement = judge(hand)
    trial = _trial(judgement, reading)
    if reading.whole_total is None or trial is None or trial.score.defender_total is None:
        return judgement
    dug = trial.score.defender_total - (trial.score.defender_points or 0)
    if dug > reading.whole_total:
        return judgement
    counted = judge(judgement.hand.changed(table_points=reading.whole_total - dug))
    return judgement if counted.errors else counted


def question_about_the_dig(judgement: Judgement, reading: Reading) -> Question | None:
    """Whoever tells the whole total is asked what the kitty added, and not to do the subtraction."""
    trial = _trial(judgement, reading)
    return trial.question if trial and trial.score.defender_total is None else None


def _trial(judgement: Judgement, reading: Reading) -> Judgement | None:
    """The hand with a stand-in for the points in tricks, which shows what comes on top of them."""
    taken = judgement.ranges.defender_points
    if reading.whole_total is None or taken is None:
        return None
    return judge(judgement.hand.changed(table_points=taken.least))


def with_unmet_total_as_claim(judgement: Judgement, reading: Reading) -> Hand:
    """The verdict then shows the teller's figure beside its own."""
    if reading.whole_total in (None, judgement.score.defender_total):
        return judgement.hand
    return judgement.hand.changed(claims=[Claim(defender_total=reading.whole_total)])


def _has_the_kitty_in_it(total: Total, judgement: Judgement, reading: Reading, inquiry: Inquiry) -> bool:
    """最后总分85, after a dig, may or may not."""
    whole = judgement.figure("defender_total")
    least = whole.least if isinstance(whole, Span) else whole or 0
    dug = least - total.amount
    if not reading.line.has_gaps or not 0 < dug <= total.amount or total.says("on_table"):
        return False
    is_an_outcome = total.says("outcome", "finally") and not total.says("picks_up", "including")
    if not is_an_outcome and not _may_be_said_to_count_the_kitty(total, reading):
        return False
    return inquiry.doubt(total.clause.span, "total_with_kitty", [_WITHOUT_KITTY, _WITH_KITTY]) == _WITH_KITTY.value


def _may_be_said_to_count_the_kitty(total: Total, reading: Reading) -> bool:
    """In 闲家50，连底70 those words belong to the greater figure."""
    others = [said for said in (*reading.unplaced, *reading.story.mentions) if said.says("kitty_counted")]
    figures = [word.number or 0 for said in others for word in points_in(said.clause)]
    return "kitty_counted" in reading.story.kinds and max(figures, default=0) <= total.amount
