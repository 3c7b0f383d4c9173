"""What a hand means for the next one: the levels, and who banks."""

from collections.abc import Iterator

from replay.cards import RANK_OF, Cards
from replay.referee.facts import LedgerLine, Remark
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick
from replay.rules.levels import HOOK, TOP_LEVEL, LevelMove, SideLevels, can_be_hooked, level_move, next_banker
from replay.rules.order import Order
from replay.rules.scoring import Score
from replay.rules.vague import choices_for


def move_after(judgement: Judgement, result: Score) -> LevelMove | None:
    """For one of the hand's results. None if the rules keep no levels, or the winner is open."""
    if not judgement.rules.keeps_levels or result.winner is None:
        return None
    is_hook = judgement.rules.hook != "none" and bool(dug_with_jack(judgement))
    return level_move(judgement.rules, judgement.levels_before, result.winner, result.level_gain or 0, is_hook)


def levels_after(judgement: Judgement, result: Score) -> SideLevels:
    """Those that are sure."""
    if judgement.contract.void and judgement.rules.keeps_levels:
        return judgement.levels_before
    move = move_after(judgement, result)
    if move is None or result.winner is None:
        return SideLevels()
    return move.after._replace(**{result.winner: None}) if result.level_gain is None else move.after


def banker_after(judgement: Judgement, result: Score) -> int | None:
    banker = judgement.contract.banker
    return next_banker(judgement.rules, banker, result.winner) if banker and result.winner else None


def dug_with_jack(judgement: Judgement) -> bool | None:
    """Whether a defender won the last trick with a play that held a J. None if the record does not say."""
    hand, outcome = judgement.hand, judgement.outcome
    if outcome is None or outcome.conceded_by or judgement.last_side == "banker":
        return False
    by_cards = {_holds_jack(judgement.order, cards) for cards in _last_winning_plays(judgement)}
    held = by_cards.pop() if len(by_cards) == 1 else None
    held = hand.won_with_jack if held is None else held
    return None if held and judgement.last_side is None else held


def _last_winning_plays(judgement: Judgement) -> list[Cards]:
    """The defenders' plays that may have won the last trick, if its cards are told."""
    if judgement.hand.accepted_ending or not judgement.tricks:
        return []
    trick = judgement.tricks[-1]
    winners = trick.possible_winners if isinstance(trick, RecalledTrick) else (trick.winner,)
    plays = zip(trick.seats, trick.plays, strict=True)
    return [cards for seat, cards in plays if seat in winners and judgement.side_of_all([seat]) == "defenders"]


def _holds_jack(order: Order, cards: Cards) -> bool | None:
    ranks = [{RANK_OF[card] for card in choices_for(order, told)} for told in cards]
    if {HOOK} in ranks:
        return True
    return None if any(HOOK in possible for possible in ranks) else False


def asks_about_a_jack(judgement: Judgement) -> bool:
    """Whether the levels hang on a J that the record neither shows nor rules out."""
    may_hook = can_be_hooked(judgement.rules, judgement.levels_before.banker, judgement.final.winner)
    return may_hook and dug_with_jack(judgement) is None


def level_remarks(judgement: Judgement) -> Iterator[Remark]:
    """What a house rule on levels needs, and the record does not give."""
    rules, before = judgement.rules, judgement.levels_before
    if not (rules.keeps_levels and rules.bends_levels and judgement.final.winner):
        return
    result = judgement.final
    if asks_about_a_jack(judgement):
        yield Remark("assumed_no_jack", {})
    is_contradicted = judgement.hand.won_with_jack not in (None, dug_with_jack(judgement))
    if is_contradicted and rules.hook != "none" and judgement.last_side == "defenders":
        yield Remark("jack_differs", {})
    if before.banker is None:
        may_hook = can_be_hooked(rules, HOOK, result.winner) and dug_with_jack(judgement) is not False
        if may_hook or (result.winner == "banker" and (rules.must_play or rules.past_ace == "wins")):
            yield Remark("needs_level", {"side": "banker"})
    if before.defenders is None and result.winner == "defenders" and result.level_gain and rules.must_play:
        yield Remark("needs_level", {"side": "defenders"})


def level_lines(judgement: Judgement, result: Score) -> Iterator[LedgerLine]:
    """The gain, and whatever a house rule makes of it."""
    move, side = move_after(judgement, result), result.winner
    if move and move.hooked:
        yield LedgerLine("levels", "hooked", {})
    if result.level_gain is None or side is None:
        return
    code = "levels_due" if move and move.stopped_at else "levels" if result.level_gain else "no_levels"
    yield LedgerLine("levels", code, {"side": side, "count": result.level_gain})
    if move is None:
        return
    if move.stopped_at:
        yield LedgerLine("levels", "must_play", {"side": side, "level": move.stopped_at})
    elif move.wins_match and judgement.levels_before.banker != TOP_LEVEL:
        yield LedgerLine("levels", "past_ace", {})
    elif move.hooked and side == "banker":
        yield LedgerLine("levels", "next_level", {"side": side, "level": move.after.banker})
