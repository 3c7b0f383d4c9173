"""What people add to a result: claims, incidents, a decision, an early end and the table's own rules."""

from functools import partial
from typing import get_args

from replay.cards import RANKS
from replay.library.content import content_of, digest
from replay.record.dispute import Claim, Decision, Ending, Incident
from replay.record.parts import LONGEST_NAME, LONGEST_TEXT, MOST_TRICKS
from replay.referee.claims import judge_claims
from replay.rules.options import SIDES
from replay.rules.seats import SEATS
from replay.screens import inputs, ui
from replay.screens.parts import rule_picker
from replay.screens.replay import drafts
from replay.screens.replay.drafts import field
from replay.wording import dispute
from replay.wording.blocks import Block
from replay.wording.words import Words
from replay.workspace.dispute_forms import (
    ClaimForm,
    DecisionForm,
    EndingForm,
    EndingKind,
    IncidentForm,
    claimable_under,
    without_entry,
)
from replay.workspace.rule_form import RuleForm
from replay.workspace.workspace import Workspace

MOST_STAKE = 1000


def folds(workspace: Workspace) -> None:
    hand, words = workspace.open.hand, workspace.open.words
    with ui.fold(words("dispute.add_claim")):
        _add_claim(workspace)
    with ui.fold(words("dispute.organiser")):
        _decide(workspace)
        ui.divider()
        _add_incident(workspace)
    with ui.slot("ending"):
        if not hand.figures and (hand.ending or not workspace.open.judgement.complete):
            with ui.fold(words("dispute.ending")):
                _ending(workspace)
    with ui.slot("entries"):
        if hand.claims or hand.incidents or hand.decision or hand.ending:
            with ui.fold(words("dispute.remove")):
                _remove(workspace)


def _side_text(words: Words, side: str) -> str:
    return words(f"side.{side}")


def _add_claim(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.open.words
    draft = workspace.editor.draft(ClaimForm())
    inputs.pills(field(draft, "seat"), words("dispute.who"), SEATS, words.seat)
    about, topics = field(draft, "about"), claimable_under(open.judgement.rules)
    inputs.pills(about, words("dispute.about"), topics, lambda name: words(f"dispute.{name}"), required=True)
    says = words("dispute.says")
    if about.value == "winner":
        inputs.pills(field(draft, "side"), says, SIDES, partial(_side_text, words))
    elif about.value == "trick_winner":
        inputs.number(field(draft, "trick"), words("dispute.trick"), 1, MOST_TRICKS)
        inputs.pills(field(draft, "trick_winner"), says, SEATS, words.seat)
    elif about.value == "next_banker":
        inputs.pills(field(draft, "next_banker"), says, SEATS, words.seat)
    elif about.value == "next_level":
        inputs.pills(field(draft, "side"), words("dispute.whose_level"), SIDES, partial(_side_text, words))
        inputs.pills(field(draft, "next_level"), says, RANKS)
        if open.judgement.levels_before.defenders is None:
            inputs.pills(field(draft, "defenders_level"), words("form.defenders_level"), RANKS)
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


def change_rules(workspace: Workspace) -> None:
    hand, words = workspace.open.hand, workspace.words
    fold = ui.opened_fold(words("dispute.rules"), "own_rules")
    if fold is None:
        return
    with fold:
        draft = workspace.editor.draft(RuleForm.of(hand.game, hand.rules))
        rule_picker.saved_rules_picker(workspace, draft.form, draft.id)
        rule_picker.inputs_by_group(draft.form, words, draft.id, first="penalties")
        if draft.form.problems:
            ui.blocks(rule_picker.problem_blocks(draft.form.problems, words), words)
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
