"""Change, add or take out a play or a trick."""

from typing import Any

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.inputs import Field
from replay.dashboard.screens.replay import drafts
from replay.dashboard.screens.replay.drafts import field
from replay.library.content import content_of, digest
from replay.record.parts import MOST_TRICKS, Forgotten, MissedTrick, Play
from replay.rules.options import SIDES
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.workspace.correction_forms import GapForm, MissedTrickForm, MissingPlayForm, MissingTrickForm, PlayForm
from replay.workspace.drafts import Draft
from replay.workspace.play_picker import Omission, PlayAt
from replay.workspace.workspace import Workspace

MOST_POINTS = 1000


def change_one(workspace: Workspace) -> None:
    picker, hand, words = workspace.play_picker, workspace.open.hand, workspace.open.words
    plays = picker.plays()
    if not plays:
        ui.text(words("correct.no_plays"), "quiet")
        return

    def label(at: PlayAt) -> str:
        """It leaves out the cards, so that the choice survives their correction."""
        play = plays[at]
        who = f"{at.place + 1}. {words.seat(play.seat)}" if isinstance(play, Play) else words("reason.missed")
        return f"{verdict.when(hand, at.trick, words)} · {who}"

    at = picker.chosen()
    inputs.select(Field("which_play", at, picker.choose), words("correct.which_play"), list(plays), label)
    play = plays[at]
    if isinstance(play, MissedTrick):
        draft: Draft[Any] = _missed_trick(workspace, at, play)
    elif isinstance(play, Forgotten):
        draft = _gap(workspace, at, play)
    else:
        draft = _cards(workspace, at, play)
    with st.container(horizontal=True):
        drafts.correction_button(workspace, draft)
        key = f"once_take_out_{digest(at, content_of(play))}"
        label_key = "missing.remove_play" if isinstance(play, Play) else "missing.remove_trick"
        inputs.button(words(label_key), picker.take_out, at, play, key=key, type="tertiary")


def _missed_trick(workspace: Workspace, at: PlayAt, trick: MissedTrick) -> Draft[MissedTrickForm]:
    words = workspace.open.words
    draft = workspace.editor.draft(MissedTrickForm(at.trick, trick.winner, trick.points), at)
    inputs.select(field(draft, "winner"), words("keys.who_won"), SEATS, words.seat)
    inputs.number(field(draft, "points"), words("keys.how_many"), 0, MOST_POINTS, step=5)
    return draft


def _gap(workspace: Workspace, at: PlayAt, gap: Forgotten) -> Draft[GapForm]:
    words = workspace.open.words
    draft = workspace.editor.draft(GapForm.of(at.trick, gap), at)
    inputs.number(field(draft, "count"), words("remembered.count"), 1, MOST_TRICKS, optional=True)
    inputs.number(field(draft, "defender_points"), words("remembered.running"), 0, MOST_POINTS, optional=True, step=5)
    inputs.select(
        field(draft, "last_trick"),
        words("remembered.last_side"),
        [None, *SIDES],
        lambda side: words(f"side.{side}") if side else words("remembered.not_said"),
    )
    return draft


def _cards(workspace: Workspace, at: PlayAt, play: Play) -> Draft[PlayForm]:
    words = workspace.open.words
    draft = workspace.editor.draft(PlayForm.of(at.trick, at.place, play, words), at)
    inputs.text(field(draft, "cards"), words("correct.cards"))
    if at.place == 0:
        inputs.text(field(draft, "attempt"), words("correct.attempt"))
    inputs.select(field(draft, "seat"), words("correct.seat"), SEATS, words.seat)
    return draft


def add_missing(workspace: Workspace) -> None:
    picker, hand, words = workspace.play_picker, workspace.open.hand, workspace.open.words
    omissions = picker.omissions()

    def label(omission: Omission) -> str:
        if omission.seat:
            return words("missing.play", text=verdict.when(hand, omission.trick, words), seat=omission.seat)
        if omission == omissions[-1]:
            return words("missing.last_trick")
        return words("missing.trick", text=verdict.when(hand, omission.trick, words))

    chosen = picker.chosen_omission()
    inputs.select(inputs.attribute(picker, "omission")._replace(value=chosen), words("missing.what"), omissions, label)
    if chosen.seat:
        _missing_play(workspace, MissingPlayForm(chosen.trick, chosen.seat))
    else:
        _missing_trick(workspace, MissingTrickForm(chosen.trick, picker.leader_of(chosen.trick)))


def _missing_play(workspace: Workspace, form: MissingPlayForm) -> None:
    words = workspace.open.words
    draft = workspace.editor.draft(form, (form.trick, form.seat))
    label = ui.label(words("missing.cards_of", seat=form.seat))
    inputs.text(field(draft, "cards"), label, placeholder=words("recorder.cards_example"))
    inputs.toggle(field(draft, "leads"), words("missing.leads"))
    drafts.correction_button(workspace, draft, words("missing.add"))


def _missing_trick(workspace: Workspace, form: MissingTrickForm) -> None:
    words = workspace.open.words
    draft = workspace.editor.draft(form, form.number)
    inputs.pills(field(draft, "leader"), words("recorder.leader"), SEATS, words.seat, required=True)
    with st.container(horizontal=True, gap="small", key="players_of_trick"):
        for seat in SEATS:
            label = ui.label(words("missing.cards_of", seat=seat))
            inputs.text(inputs.item(draft.form.plays, seat - 1, draft.id), label)
    inputs.pills(field(draft, "winner"), words("missing.only_winner"), SEATS, words.seat)
    if draft.form.winner:
        inputs.number(field(draft, "points"), words("keys.how_many"), 0, MOST_POINTS, step=5)
    drafts.correction_button(workspace, draft, words("missing.add"))
