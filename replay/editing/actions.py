"""The two lines of buttons under the editor's pad."""

from typing import NamedTuple

from typing_extensions import TypedDict

from replay.cards import ANY_CARD, all_named
from replay.editing.questions import Question
from replay.editing.slots import last_burial
from replay.editing.standing import cards_wanting
from replay.editing.work import Work
from replay.problems import Problem
from replay.wording.words import Words


class Action(TypedDict):
    """`name` stays the same while the tap and the label change."""

    name: str
    tap: str
    label: str
    enabled: bool
    primary: bool


class Circumstances(NamedTuple):
    """What the editor shows that does not follow from the hand."""

    can_undo: bool = False
    can_redo: bool = False
    refused: Problem | None = None
    is_being_recorded: bool = False
    has_engine: bool = True


def _action(name: str, tap: str, label: str, *, enabled: bool = True, primary: bool = False) -> Action:
    return Action(name=name, tap=tap, label=label, enabled=enabled, primary=primary)


def editing_keys(work: Work, circumstances: Circumstances, folded: dict[str, Question], words: Words) -> list[Action]:
    keys = [
        _action("undo", "undo", words("keys.undo"), enabled=circumstances.can_undo),
        _action("redo", "redo", words("keys.redo"), enabled=circumstances.can_redo),
    ]
    if "vague" in folded:
        keys.append(_action("vague", "ask:vague", words("editor.vague")))
    if work.pointer.picked:
        drop, out = words("keys.cancel"), words("editor.take_out")
        return [*keys, _action("menu", "drop", drop), _action("next", "out", out, primary=True)]
    if "menu" in folded:
        is_still_to_come = work.at.entry == len(work.hand.tricks)
        keys.append(_action("menu", "ask:menu", words("editor.forgot" if is_still_to_come else "editor.menu")))
    elif work.at.in_exchange and work.at.entry < len(work.hand.exchanges):
        keys.append(_action("menu", f"remove_exchange:{work.at.entry}:{work.at.seat}", words("editor.remove_exchange")))
    elif work.at == last_burial(work.hand):
        keys.append(_action("menu", "ask:kitty_points", words("editor.only_points")))
    if work.at.kind != "totals":
        label = {"setup": "editor.to_the_cards", "play": "editor.next_seat"}.get(work.at.kind, "editor.next")
        keys.append(_action("next", "next", words(label), primary=not _is_ready(work)))
    return keys


def _is_ready(work: Work) -> bool:
    """Whether there is nothing more that the hand needs."""
    judgement = work.judgement
    if work.lacking or judgement.errors or cards_wanting(work):
        return False
    return judgement.complete or (bool(work.hand.position or work.hand.deal) and not work.hand.tricks)


def ways_on(work: Work, circumstances: Circumstances, words: Words) -> list[Action]:
    hand, is_ready = work.hand, _is_ready(work)
    has_gaps_to_fill = cards_wanting(work) or not (hand.deal or hand.position) or not all_named(hand.buried or ANY_CARD)
    can_deal = not (work.lacking or hand.exchanges) and bool(has_gaps_to_fill or hand.in_full() is None)
    ways = [_action("deal", "deal", words("editor.deal"), enabled=can_deal)]
    if circumstances.is_being_recorded:
        can_record = not work.lacking and not work.judgement.errors
        return [*ways, _action("finish", "finish:record", words("editor.record"), enabled=can_record, primary=is_ready)]
    can_analyse = not (work.lacking or work.judgement.errors or cards_wanting(work))
    if circumstances.has_engine:
        ways.append(_action("analyse", "finish:analysis", words("editor.analyse"), enabled=can_analyse))
    leave = "ask:leaving" if work.may_have_ended else "finish:table"
    return [*ways, _action("finish", leave, words("editor.to_the_table"), primary=is_ready)]
