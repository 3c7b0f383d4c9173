"""Claims, violations and rules, and the sheet that settles them."""

from functools import partial
from typing import get_args

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.components import copyable, long_picture
from replay.dashboard.parts import rule_picker
from replay.dashboard.screens.replay import drafts
from replay.dashboard.screens.replay.drafts import field
from replay.library.content import content_of, digest
from replay.record.dispute import CLAIMABLE, Claim, Decision, Ending, Incident
from replay.record.parts import LONGEST_NAME, LONGEST_TEXT, MOST_TRICKS
from replay.referee.claims import judge_claims
from replay.referee.judge import Judgement
from replay.report.sheet import verdict_sheet
from replay.rules.options import SIDES
from replay.rules.seats import SEATS
from replay.wording import dispute
from replay.wording.blocks import Block
from replay.wording.sheet import chat_text, result_blocks, verdict_blocks
from replay.wording.words import Words
from replay.workspace.dispute_forms import ClaimForm, DecisionForm, EndingForm, EndingKind, IncidentForm, without_entry
from replay.workspace.rule_form import RuleForm
from replay.workspace.workspace import Workspace

MOST_STAKE = 1000


def show(workspace: Workspace) -> None:
    open = workspace.open
    judgement, words, hand = open.judgement, open.words, open.hand
    ui.blocks(open.remember("findings", lambda: _findings(judgement, words)), words)
    with st.expander(words("sheet.others")):
        others = open.remember("others", lambda: list(dispute.alternative_blocks(judgement, words, contested=False)))
        ui.blocks(others, words)
    # It stays as it first opened, so that a second claim can follow the first.
    with st.expander(words("dispute.add_claim"), expanded=not open.as_opened.claims):
        _add_claim(workspace)
    st.download_button(
        words("dispute.sheet"),
        lambda: verdict_sheet([hand], words),
        "verdict.html",
        "text/html",
        on_click="ignore",
        type="primary",
    )
    long_picture.show(
        lambda: open.remember("verdict", lambda: verdict_blocks(judgement, words)), words, "verdict_picture"
    )
    with st.expander(words("dispute.chat")):
        copyable.show(open.remember("chat", lambda: chat_text(judgement, words)), words, "chat_text")
    with st.expander(words("dispute.organiser")):
        _add_incident(workspace)
        st.divider()
        _decide(workspace)
    with ui.slot("ending"):
        if not hand.figures and (hand.ending or not judgement.complete):
            with st.expander(words("dispute.ending")):
                _ending(workspace)
    _rules(workspace)
    if hand.claims or hand.incidents or hand.decision or hand.ending:
        with st.expander(words("dispute.remove")):
            _remove(workspace)


def _findings(judgement: Judgement, words: Words) -> list[Block]:
    parts = (result_blocks, dispute.claim_blocks, dispute.violation_blocks, dispute.incident_blocks)
    blocks = [block for part in parts for block in part(judgement, words)]
    return [*blocks, *dispute.alternative_blocks(judgement, words, contested=True)]


def _side_text(words: Words, side: str) -> str:
    return words(f"side.{side}")


def _add_claim(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.open.words
    draft = workspace.editor.draft(ClaimForm())
    inputs.pills(field(draft, "seat"), words("dispute.who"), SEATS, words.seat)
    about = field(draft, "about")
    inputs.pills(about, words("dispute.about"), CLAIMABLE, lambda name: words(f"dispute.{name}"), required=True)
    says = words("dispute.says")
    if about.value == "winner":
        inputs.pills(field(draft, "side"), says, SIDES, partial(_side_text, words))
    elif about.value == "trick_winner":
        inputs.number(field(draft, "trick"), words("dispute.trick"), 1, MOST_TRICKS)
        inputs.pills(field(draft, "trick_winner"), says, SEATS, words.seat)
    else:
        example = words("dispute.payments_example") if about.value == "payments" else ""
        inputs.text(field(draft, "typed"), says, placeholder=example)

    def outcome() -> Block:
        return dispute.check_blocks(open.judgement, judge_claims(open.judgement)[-1], words)[0]

    inputs.button(words("dispute.add"), workspace.editor.apply, draft, "dispute", outcome, key=f"apply_{draft.id}")


def _add_incident(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.open.words
    draft = workspace.editor.draft(IncidentForm())
    inputs.text(field(draft, "text"), words("dispute.incident"), max_chars=LONGEST_TEXT)
    inputs.pills(field(draft, "seat"), words("dispute.who"), SEATS, words.seat)
    inputs.number(field(draft, "trick"), words("dispute.trick"), 1, MOST_TRICKS, optional=True)

    def outcome() -> Block:
        return list(dispute.incident_blocks(open.judgement, words))[-1]

    inputs.button(words("dispute.add"), workspace.editor.apply, draft, "dispute", outcome, key=f"apply_{draft.id}")


def _decide(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.open.words
    draft = workspace.editor.draft(DecisionForm.of(open.hand, words))
    inputs.pills(field(draft, "winner"), words("dispute.winner"), SIDES, partial(_side_text, words))
    inputs.text(field(draft, "payments"), words("dispute.payments"), placeholder=words("dispute.payments_example"))
    inputs.text(field(draft, "reason"), words("dispute.reason"), max_chars=LONGEST_TEXT)
    inputs.text(field(draft, "by"), words("dispute.by"), max_chars=LONGEST_NAME)
    outcome = workspace.editor.decision_text
    inputs.button(words("dispute.decide"), workspace.editor.apply, draft, "dispute", outcome, key=f"apply_{draft.id}")


def _ending(workspace: Workspace) -> None:
    words = workspace.open.words
    draft = workspace.editor.draft(EndingForm.of(workspace.open.hand))
    kind = field(draft, "kind")
    inputs.pills(kind, words("keys.end"), get_args(EndingKind), lambda name: words(f"ending.{name}"), required=True)
    if kind.value != "redeal":
        inputs.pills(field(draft, "seat"), words("dispute.who"), SEATS, words.seat)
    if kind.value == "concede":
        inputs.number(field(draft, "stake"), words("dispute.stake"), 0, MOST_STAKE, optional=True)
    drafts.correction_button(workspace, draft)


def _rules(workspace: Workspace) -> None:
    hand, words = workspace.open.hand, workspace.words
    fold = st.expander(words("dispute.rules"), key="own_rules", on_change="rerun")
    if not fold.open:
        return
    with fold:
        draft = workspace.editor.draft(RuleForm.of(hand.game, hand.rules))
        rule_picker.saved_rules_picker(workspace, draft.form, draft.id)
        for option in sorted(draft.form.options_to_offer(), key=lambda name: not name.startswith("penalty")):
            rule_picker.option_input(draft.form, option, words, draft.id)
        if draft.form.problems:
            ui.problems(draft.form.problems, words)
        else:
            drafts.correction_button(workspace, draft)


def _remove(workspace: Workspace) -> None:
    hand, words = workspace.open.hand, workspace.open.words
    entries: list[tuple[Claim | Incident | Decision | Ending, str]] = []
    entries += [(claim, dispute.claim_text(hand, claim, words)) for claim in hand.claims]
    entries += [(incident, words.prose(incident.text)) for incident in hand.incidents]
    if hand.decision:
        entries.append((hand.decision, words.prose(hand.decision.reason)))
    if hand.ending:
        entries.append((hand.ending, words(f"ending.{hand.ending.kind}")))
    for place, (entry, text) in enumerate(entries):
        remove = partial(workspace.editor.edit, partial(without_entry, entry), "dispute", words("edit.removed"))
        drafts.removable(workspace, text, digest(place, content_of(entry)), remove)
