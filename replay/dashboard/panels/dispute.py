"""Claims, violations and rules, and the sheet that settles them."""

from functools import partial
from operator import methodcaller
from typing import Any

import streamlit as st

from replay.dashboard import forms, rule_picker, saving, ui
from replay.dashboard.desk import Desk
from replay.formats.json.records import validated
from replay.record.dispute import CLAIMABLE, Claim
from replay.record.hand import Hand
from replay.record.parts import LONGEST_NAME, LONGEST_TEXT, MOST_TRICKS
from replay.referee.claims import judge_claims
from replay.report.sheet import verdict_sheet
from replay.wording import dispute, verdict
from replay.wording.blocks import Block
from replay.wording.sheet import chat_text, result_blocks, verdict_blocks

_SIDES = ("banker", "defenders")


def show(desk: Desk) -> None:
    judgement, words, hand = desk.judgement, desk.hand_words, desk.hand

    def findings() -> list[Block]:
        parts = (result_blocks, dispute.claim_blocks, dispute.violation_blocks, dispute.incident_blocks)
        return [
            *(block for part in parts for block in part(judgement, words)),
            *dispute.alternative_blocks(judgement, words, contested=True),
        ]

    ui.blocks(desk.remember("findings", findings), words)
    with st.expander(words("sheet.others")):
        ui.blocks(
            desk.remember("others", lambda: list(dispute.alternative_blocks(judgement, words, contested=False))), words
        )
    # It stays as it first opened, so that a second claim can follow the first.
    with st.expander(words("dispute.add_claim"), expanded=not (desk.history or [hand])[0].claims):
        _add_claim(desk)
    st.download_button(
        words("dispute.sheet"),
        lambda: verdict_sheet([hand], words),
        "verdict.html",
        "text/html",
        on_click="ignore",
        type="primary",
    )
    ui.long_picture(desk.remember("verdict", lambda: verdict_blocks(judgement, words)), words, "verdict_picture")
    with st.expander(words("dispute.chat")):
        st.code(desk.remember("chat", lambda: chat_text(judgement, words)), language=None, wrap_lines=True)
    with st.expander(words("dispute.organiser")):
        _organiser(desk)
    if not hand.figures and (hand.ending or not judgement.complete):
        with st.expander(words("dispute.ending")):
            _ending(desk)
    _rules(desk)
    if hand.claims or hand.incidents or hand.decision or hand.ending:
        with st.expander(words("dispute.remove")):
            _remove(desk)


def _who(desk: Desk, key: str) -> int | None:
    return forms.seat(desk, key, desk.words("dispute.who"), desk.hand_words)


def _add_claim(desk: Desk) -> None:
    words = desk.hand_words
    claim: dict[str, Any] = {"seat": _who(desk, "claim_seat")}
    figure = forms.pills(
        desk, "claim_about", words("dispute.about"), CLAIMABLE, lambda name: words(f"dispute.{name}"), CLAIMABLE[0]
    )
    label = words("dispute.says")
    if figure == "winner":
        claim[figure] = forms.pills(desk, "claim_side", label, _SIDES, lambda side: words(f"side.{side}"))
    elif figure == "trick_winner":
        claim["trick"] = st.number_input(words("dispute.trick"), 1, MOST_TRICKS)
        claim[figure] = forms.seat(desk, "claim_trick_winner", label, words)
    else:
        claim[figure] = (
            st.text_input(
                label,
                key=f"says_{figure}",
                placeholder=words("dispute.payments_example") if figure == "payments" else "",
            )
            or None
        )
    given = {name: value for name, value in claim.items() if value is not None}
    saving.edit_button(
        desk,
        words("dispute.add"),
        "add_claim",
        partial(_with_claim, given),
        lacking=None if figure in given else label,
        outcome=lambda: dispute.ruling_blocks(desk.judgement, judge_claims(desk.judgement)[-1], words)[:1],
    )


def _with_claim(typed: dict[str, Any], hand: Hand) -> Hand:
    claim = validated(Claim, typed)
    return hand if claim in hand.claims else hand.changed(claims=[*hand.claims, claim])


def _organiser(desk: Desk) -> None:
    words = desk.hand_words
    incident = {
        "text": st.text_input(
            words("dispute.incident"), max_chars=LONGEST_TEXT, key=f"incident_{len(desk.hand.incidents)}"
        ),
        "seat": _who(desk, "incident_seat"),
        "trick": st.number_input(words("dispute.trick"), 1, MOST_TRICKS, None, key="incident_trick"),
    }
    saving.edit_button(
        desk,
        words("dispute.add"),
        "add_incident",
        lambda hand: _with(hand, "incidents", [*hand.as_data().get("incidents", ()), _given(incident)]),
        lacking=None if incident["text"] else words("dispute.incident"),
        outcome=lambda: list(dispute.incident_blocks(desk.judgement, words))[-1:],
    )
    st.divider()
    decision = {
        "winner": forms.pills(
            desk, "decided_winner", words("dispute.winner"), _SIDES, lambda side: words(f"side.{side}")
        ),
        "payments": st.text_input(words("dispute.payments"), placeholder=words("dispute.payments_example")),
        "reason": st.text_input(words("dispute.reason"), max_chars=LONGEST_TEXT),
        "by": st.text_input(words("dispute.by"), max_chars=LONGEST_NAME),
    }
    saving.edit_button(
        desk,
        words("dispute.decide"),
        "decide",
        lambda hand: _with(hand, "decision", _given(decision)),
        lacking=None if decision["reason"] else words("dispute.reason"),
        outcome=lambda: [Block("success", verdict.results(desk.judgement, words)[-1])],
    )


def _ending(desk: Desk) -> None:
    words = desk.hand_words
    kind = forms.pills(
        desk,
        "ending_kind",
        words("keys.end"),
        ("concede", "claim", "redeal"),
        lambda kind: words(f"ending.{kind}"),
        "concede",
    )
    ending = {"kind": kind, "seat": None if kind == "redeal" else _who(desk, "ending_seat")}
    if kind == "concede":
        ending["stake"] = st.number_input(words("dispute.stake"), 0, 1000, None)
    saving.edit_button(desk, words("correct.apply"), "end_early", lambda hand: _with(hand, "ending", _given(ending)))


def _rules(desk: Desk) -> None:
    hand, scope = desk.hand, "own"
    fold = st.expander(desk.words("dispute.rules"), key="own_rules", on_change="rerun")
    if not fold.open:
        return
    with fold:
        desk.remember("own_rules", lambda: rule_picker.set_overrides(desk, hand.game, hand.rules, scope))
        rule_picker.saved_rules_picker(desk, hand.game, scope)
        for option in sorted(
            rule_picker.options_to_offer(desk, hand.game, scope), key=lambda name: not name.startswith("penalty")
        ):
            rule_picker.option_input(desk, hand.game, option, scope)
        if rule_picker.rules_or_report(desk, hand.game, scope):
            own = {name: value for name, value in hand.rules.items() if name.startswith("x_")}
            rules = own | rule_picker.overrides_for(desk, hand.game, scope)
            saving.edit_button(
                desk, desk.words("correct.apply"), "set_rules", lambda hand: hand.changed(rules=rules or None)
            )


def _remove(desk: Desk) -> None:
    words, hand = desk.hand_words, desk.hand
    items: list[tuple[str, str, Any]] = [
        *(
            (dispute.claim_text(desk.hand, claim, words), "claims", hand.claims[:index] + hand.claims[index + 1 :])
            for index, claim in enumerate(hand.claims)
        ),
        *(
            (words.prose(each.text), "incidents", hand.incidents[:index] + hand.incidents[index + 1 :])
            for index, each in enumerate(hand.incidents)
        ),
        *([(words.prose(hand.decision.reason), "decision", None)] if hand.decision else []),
        *([(words(f"ending.{hand.ending.kind}"), "ending", None)] if hand.ending else []),
    ]
    for index, (text, field, rest) in enumerate(items):
        saving.removable(desk, text, f"entry_{index}", methodcaller("changed", **{field: rest or None}))


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "")}


def _with(hand: Hand, field: str, typed: Any) -> Hand:
    """What is typed into a form gets the same care as a hand-written file."""
    return validated(Hand, hand.as_data() | {field: typed})
