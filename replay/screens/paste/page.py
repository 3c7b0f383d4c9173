"""The ways to bring a hand in. A pasted message that is half read is finished here, one question at a time."""

from typing import NamedTuple

from replay.formats.drafts import Draft
from replay.formats.reading import Entry
from replay.formats.typed.template import blank_workbook
from replay.referee.judge import Judgement, judge
from replay.screens import inputs, ui
from replay.screens.components import paste_box
from replay.screens.paste import questions
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.dispute import claim_blocks
from replay.wording.problems import problem_text
from replay.wording.sheet import ledger_blocks, result_blocks, title_blocks
from replay.wording.words import Words
from replay.workspace.links import link_in
from replay.workspace.pasting import Pasted
from replay.workspace.shelf import Given
from replay.workspace.workspace import Workspace

MOST_PREVIEWED = 5


class Reading(NamedTuple):
    """What the box's text reads as. `judged` has the first few hands, by their place among the entries."""

    drafts: list[Draft]
    judged: dict[int, Judgement]

    @property
    def unfinished(self) -> Draft | None:
        return next((draft for draft in self.drafts if draft.questions), None)


def show(workspace: Workspace) -> None:
    words = workspace.words
    left, right = ui.columns(1, 1)
    with left:
        reading = box_and_answer(workspace, words("paste.example"))
    with right:
        with ui.slot("preview"):
            if reading.drafts:
                questions.hand_so_far(reading.unfinished or reading.drafts[0], words)
        _other_ways(workspace)


def box_and_answer(workspace: Workspace, example: str) -> Reading:
    """The front door has these too."""
    box, words = workspace.paste_box, workspace.words
    pasted = box.pasted or Pasted()
    link = link_in(pasted.text)
    entries = [] if link and len(pasted.text.split()) == 1 else box.entries()
    judged = {place: judge(entry.hand) for place, entry in enumerate(entries[:MOST_PREVIEWED]) if entry.hand}
    changed = box.changed_since()
    if len(changed) == len(entries):
        judged = {place: judge(hand) for place, hand in enumerate(changed[:MOST_PREVIEWED])}
    reading = Reading([entry.draft for entry in entries if entry.draft], judged)
    paste_box.show(box.pasted, words, example, box.restored, box.typed)
    with ui.slot("answer"):
        if link:
            inputs.button(words("paste.open_link"), workspace.follow_link, link, key="open_link", type="primary")
        if pasted.replaced:
            inputs.button(words("paste.bring_back"), pasted.bring_back, type="tertiary")
        with ui.slot("left_behind"):
            if box.left_behind():
                ui.text(words("editor.left_behind"), "warning")
                inputs.button(words("editor.rejoin"), box.rejoin, type="primary")
        if reading.unfinished and (to_ask := box.still_to_ask(reading.unfinished)):
            questions.next_question(reading.unfinished._replace(questions=tuple(to_ask)), pasted, words)
        with ui.slot("results"):
            if changed:
                ui.text(words("editor.changed_since_pasted"), "warning")
            _results(entries, judged, words)
        if entries or link:
            _actions(workspace, has_hand=bool(changed) or any(entry.hand for entry in entries))
        questions.answers_given([each for draft in reading.drafts for each in draft.answered], pasted, words)
        questions.marked_text(pasted.text, [each for draft in reading.drafts for each in draft.stretches], words)
        if judged:
            with ui.fold(words("score.ledger")):
                for judgement in judged.values():
                    hand_words = words.about(judgement.hand.players)
                    ui.blocks(ledger_blocks(judgement, hand_words), hand_words)
    return reading


def _other_ways(workspace: Workspace) -> None:
    words, shelf = workspace.words, workspace.shelf
    inputs.tile(words("paste.tap"), words("paste.tap_is"), workspace.hand_editor.begin, "hand", key="tap_in")
    inputs.tile(words("paste.saved"), words("paste.saved_is"), workspace.visit.go_to, "library", key="saved")
    inputs.upload(words("replay.upload"), workspace.paste_box.open_file, "upload")
    with ui.fold(words("paste.how")):
        ui.text(words("paste.help"))
        inputs.download(words("paste.template"), lambda: blank_workbook(words), "koudi.xlsx")
    with ui.fold(words("paste.samples")), ui.box(key="samples", gap=None):
        for item, title in shelf.titles().items():
            if isinstance(item, Given) and item.is_sample:
                inputs.button(ui.label(title), shelf.pick, item, key=item.link or title, type="tertiary", wrap=True)


def _results(entries: list[Entry], judged: dict[int, Judgement], words: Words) -> None:
    for place, entry in enumerate(entries):
        if place in judged:
            _verdict(entry, judged[place], words)
        elif not entry.hand and not entry.draft:
            ui.problems(entry.problems, words)
        ui.blocks((Block("warning", problem_text(each, words)) for each in entry.warnings), words)


def _actions(workspace: Workspace, *, has_hand: bool) -> None:
    box, words = workspace.paste_box, workspace.words
    with ui.box(horizontal=True, gap="small"):
        if has_hand:
            inputs.button(words("paste.open"), box.open, type="primary")
        if box.can_finish_in_editor:
            inputs.button(words("paste.finish"), box.finish_in_editor)
        if has_hand and workspace.visit.library.store.place:
            inputs.button(words("app.save"), box.save)
        inputs.button(words("paste.clear"), (box.pasted or Pasted()).load, "", key="clear_box", type="tertiary")
    if question := box.saved_again:
        edit = box.edit_between(question)
        ui.text(words("saved_again.question"), "warning")
        ui.text(words("saved_again.before", text=edit.first), "quiet")
        ui.text(words("saved_again.after", text=edit.second), "quiet")
        with ui.box(horizontal=True):
            for answer, act in (("replace", box.replace_earlier), ("keep_both", box.keep_both)):
                key = f"once_{answer}_{question.after.hand_id}"
                inputs.button(words(f"saved_again.{answer}"), act, question, key=key)


def _verdict(entry: Entry, judgement: Judgement, words: Words) -> None:
    hand = judgement.hand
    words = words.about(hand.players)
    title, *about = title_blocks(judgement, words)
    if hand.title or hand.id:
        about.insert(0, Block("quiet", title.text))
    result = result_blocks(judgement, words, [entry.place(error) for error in judgement.errors])
    violations = [Block("error", verdict.located_violation(violation, words)) for violation in judgement.violations]
    ui.blocks([*result, *violations, *claim_blocks(judgement, words), *about], words)
