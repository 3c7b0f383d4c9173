"""Next hand (下一把): the players, banker and level carried forward, and the evening's score sheet."""

from dataclasses import dataclass, field

import streamlit as st

from replay.dashboard import forms, revisions, rule_picker, ui
from replay.dashboard.desk import Desk, as_record
from replay.formats.links import packed, unpacked
from replay.record.hand import Hand
from replay.record.match import MOST_HANDS, Match, MatchHands, in_match_order
from replay.referee.judge import judge
from replay.referee.match import Levels, Standing, after_hand
from replay.rules.options import Rules
from replay.rules.seats import partner

_KEY = "evening"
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
    first_levels: Levels = Standing().levels
    levels: Levels = Standing().levels
    won: bool = False
    # What the browser is to keep; None until there is something to tell it.
    kept: str | None = None


def sitting() -> Sitting:
    found: Sitting = st.session_state.setdefault("sitting", Sitting())
    return found


def clear_form(desk: Desk) -> None:
    for name in [name for name in desk.form if name.startswith(_ONE_HAND_ONLY)]:
        del desk.form[name]


def next_hand(desk: Desk, hand: Hand) -> None:
    if champion := _carry_forward(desk, hand):
        desk.confirm(desk.words.about(hand.players)("match.won", seats=(champion, partner(champion))))
    evening = sitting()
    evening.kept = packed(_as_match(revisions.latest(desk, evening.hands), evening.first_levels))


def _same_table(last: Hand, hand: Hand) -> bool:
    """A stand-in or a corrected name does not start a new score sheet."""
    return last.game == hand.game and len(set(last.players or ()) - set(hand.players or ())) <= 2


def _carry_forward(desk: Desk, hand: Hand) -> int | None:
    """Returns a seat of the side that has won the match, if this hand wins it."""
    evening, judgement = sitting(), judge(hand)
    if evening.won or (evening.hands and not _same_table(evening.hands[-1], hand)):
        evening = st.session_state.sitting = Sitting()
    banker = judgement.contract.banker or 1
    before = Standing(evening.levels, banker)
    # The level that the table really played counts over the one expected.
    before = before.with_level(banker, hand.level) if hand.level else before
    if not evening.hands:
        evening.first_levels = before.levels
    after = after_hand(before, judgement)
    champion, after = after.champion, Standing() if after.champion else after
    evening.hands.append(hand)
    evening.levels, evening.won = after.levels, bool(champion)
    clear_form(desk)
    desk.form |= {"game": hand.game, **{f"player_{seat}": name for seat, name in enumerate(hand.players or (), 1)}}
    rule_picker.set_overrides(desk, hand.game, hand.rules)
    if after.banker and judgement.rules.auction != "bids":
        desk.form["banker"] = after.banker
    desk.form["level"] = after.level_of(after.banker or banker)
    return champion


def keep_in_browser(desk: Desk) -> None:
    """A phone that sleeps comes back as a new visitor, so its browser holds the evening's hands."""

    def restore() -> None:
        entries = unpacked(str(st.session_state[_KEY].get("kept")))
        if sitting().kept is None and not sitting().hands and entries and (match := entries[0].match):
            sitting().levels = match.levels
            for hand in match.hands:
                _carry_forward(desk, hand)

    evening = sitting()
    data = {"kept": evening.kept, "empty": not evening.hands}
    ui.component(_KEY, ui.web_source("sitting.js"), "")(key=_KEY, data=data, on_kept_change=restore)


def level(desk: Desk, rules: Rules) -> str | None:
    """The level input, which moves to a side's own level when the bank is given to it."""
    banker = desk.form.get("banker")
    if banker and banker != desk.form.get("level_of") and sitting().levels != Standing().levels:
        desk.form["level"] = Standing(sitting().levels).level_of(banker)
    desk.form["level_of"] = banker
    return forms.level(desk, "level", rules)


def _as_match(hands: list[Hand], levels: Levels) -> MatchHands:
    return MatchHands.of(Match.model_validate({"levels": levels, "hands": in_match_order(hands[-MOST_HANDS:])}))


def open_as_match(desk: Desk, hands: list[Hand], levels: Levels = Sitting.levels) -> None:
    desk.open(as_record(_as_match(hands, levels)))


def score_sheet_buttons(desk: Desk) -> None:
    words, evening = desk.words, sitting()
    if not evening.hands:
        return

    def start_afresh() -> None:
        st.session_state.sitting = Sitting(kept="")
        desk.form.pop("level", None)

    with st.container(horizontal=True):
        st.button(
            words("match.sitting", count=len(evening.hands)),
            on_click=lambda: open_as_match(desk, revisions.latest(desk, evening.hands), evening.first_levels),
        )
        with st.popover(words("match.afresh")):
            ui.text(words("match.afresh_warning" if desk.library else "match.afresh_unsaved"))
            st.button(words("match.clear"), on_click=start_afresh)
