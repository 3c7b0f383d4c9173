"""The recorder: set up a hand, then tap its cards."""

from replay.problems import RecordError
from replay.screens import inputs, ui
from replay.screens.components import recorder as keypad
from replay.screens.parts import evening
from replay.screens.record import setup
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    recorder, words = workspace.recorder, workspace.words
    progress = recorder.progress()
    with ui.box(key="narrow"):
        evening.question(workspace)
        if progress is None:
            with ui.slot("setup"):
                setup.show(workspace)
            return
        is_complete = False
        with ui.slot("keypad"):
            try:
                if recording := recorder.recording():
                    keypad.show(recording, words.about(recording.draft.hand.players), recorder.hear)
                    is_complete = recording.draft.judgement.complete
            except RecordError as error:
                ui.text(words("recording.impossible"), "warning")
                ui.problems(error.problems[:1], words, with_path=False)
                inputs.button(words("recording.to_the_editor"), recorder.view, progress.hand, "correct", type="primary")
        _actions(workspace, progress.hand, is_complete=is_complete)


def _actions(workspace: Workspace, hand_id: str, *, is_complete: bool) -> None:
    recorder, words = workspace.recorder, workspace.words
    if is_complete:
        inputs.button(
            words("match.next_hand"),
            recorder.next_hand,
            hand_id,
            key=f"next_{hand_id}",
            type="primary",
            width="stretch",
        )
    with ui.box(horizontal=True, gap="small"):
        inputs.button(words("recorder.view"), recorder.view, hand_id, key=f"view_{hand_id}")
        inputs.button(words("recorder.edit"), workspace.hand_editor.correct_recording, hand_id, key=f"edit_{hand_id}")
        with ui.menu(words("recorder.new")):
            ui.text(words("recording.new_hand"))
            inputs.button(words("recording.keep"), recorder.put_aside, hand_id, key=f"put_aside_{hand_id}")
            inputs.button(words("recording.discard"), recorder.discard, hand_id, key=f"discard_{hand_id}")
    ui.text(words("recording.kept" if workspace.visit.own.store.place else "library.off"), "quiet")
