"""Next hand (下一把): the players, banker and level carried forward, and the evening's score sheet."""

from dataclasses import dataclass, field

import streamlit as st

from replay.dashboard import forms, rule_picker
from replay.dashboard.desk import Desk, as_record
from replay.record.hand import Hand
from replay.record.match import MOST_HANDS, Match, MatchHands, in_match_order
from replay.referee.judge import judge
from replay.referee.match import Levels, Standing, after_hand
from replay.rules.options import Rules
from replay.rules.seats import partner

# The form's fields that belong to one hand.
_ONE_HAND_ONLY = (
    "banker",
    "bid",
    "trump",
    "auction",
    "buried",
    "known",
    "leader",
    "earlier_points",
    "hand_",
    "figure_",
)


@dataclass
class Sitting:
    hands: list[Hand] = field(default_factory=list)
    first_levels: Levels = ("2", "2")
    levels: Levels = ("2", "2")


def sitting() -> Sitting:
    found: Sitting = st.session_state.setdefault("sitting", Sitting())
    return found


def clear_form(desk: Desk) -> None:
    for name in [name for name in desk.form if name.startswith(_ONE_HAND_ONLY)]:
        del desk.form[name]


def next_hand(desk: Desk, hand: Hand) -> None:
    evening, judgement = sitting(), judge(hand)
    banker = judgement.contract.banker or 1
    before = Standing(evening.levels, banker)
    # The level that the table really played counts over the one expected.
    before = before.with_level(banker, hand.level) if hand.level else before
    if evening.hands and (evening.hands[-1].game, evening.hands[-1].players) != (hand.game, hand.players):
        evening.hands, before = [], Standing().with_level(banker, hand.level or "2")._replace(banker=banker)
    if not evening.hands:
        evening.first_levels = before.levels
    after = after_hand(before, judgement)
    evening.hands.append(hand)
    if after.champion:
        desk.confirm(desk.words.about(hand.players)("match.won", seats=(after.champion, partner(after.champion))))
        after = Standing()
    evening.levels = after.levels
    clear_form(desk)
    desk.form |= {"game": hand.game, **{f"player_{seat}": name for seat, name in enumerate(hand.players or (), 1)}}
    rule_picker.set_overrides(desk, hand.game, hand.rules)
    if after.banker and judgement.rules.auction != "bids":
        desk.form["banker"] = after.banker
    desk.form["level"] = after.level_of(after.banker or banker)


def level(desk: Desk, rules: Rules) -> str | None:
    """The level input, which moves to a side's own level when the bank is given to it."""
    banker = desk.form.get("banker")
    if banker and banker != desk.form.get("level_of") and sitting().levels != Standing().levels:
        desk.form["level"] = Standing(sitting().levels).level_of(banker)
    desk.form["level_of"] = banker
    return forms.level(desk, "level", rules)


def open_as_match(desk: Desk, hands: list[Hand], levels: Levels = ("2", "2")) -> None:
    match = Match.model_validate({"levels": levels, "hands": in_match_order(hands[-MOST_HANDS:])})
    desk.open(as_record(MatchHands.of(match)))


def score_sheet_button(desk: Desk) -> None:
    if hands := sitting().hands:
        st.button(
            desk.words("match.sitting", count=len(hands)),
            on_click=open_as_match,
            args=(desk, hands, sitting().first_levels),
        )
