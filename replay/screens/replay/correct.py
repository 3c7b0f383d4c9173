"""The Edit panel: the editor, and beside it whatever is not said with cards."""

from functools import partial

from replay.cards import NO_TRUMP, RANKS, SUITS
from replay.record.parts import LONGEST_TEXT
from replay.rules.options import SIDES
from replay.rules.seats import SEATS
from replay.screens import inputs, ui
from replay.screens.components import hand_editor
from replay.screens.parts import placings, table_form
from replay.screens.replay import drafts, versions
from replay.screens.replay.drafts import field
from replay.wording import verdict
from replay.workspace.calculator import shapes_for
from replay.workspace.correction_forms import (
    ContractForm,
    DetailsForm,
    TotalsForm,
)
from replay.workspace.workspace import Workspace

MOST_POINTS = 1000


def board(workspace: Workspace) -> None:
    """It takes the card table's place. A hand that is only totals has neither."""
    hand_editor.show(workspace.hand_editor)


def show(workspace: Workspace) -> None:
    judgement, words = workspace.open.judgement, workspace.open.words
    with ui.slot("totals"):
        if judgement.hand.figures:
            ui.text(workspace.editor.result_text().text, "heading")
            ui.problems(judgement.errors, words, with_path=False)
            with ui.fold(words("correct.totals"), expanded=True):
                _totals(workspace)
            with ui.fold(words("correct.contract"), expanded=bool(judgement.errors)):
                _contract(workspace)
    with ui.fold(words("correct.details")):
        _details(workspace)
    versions.show(workspace)


def _totals(workspace: Workspace) -> None:
    rules, words = workspace.open.judgement.rules, workspace.open.words
    draft = workspace.editor.draft(TotalsForm.of(workspace.open.hand))
    with ui.box(horizontal=True, gap="small", key="figures"):
        for name in ("defender_points", "kitty_points"):
            inputs.number(field(draft, name), words(f"fact.{name}"), 0, MOST_POINTS, step=5)
    side = field(draft, "last_trick")
    inputs.pills(side, words("fact.last_trick"), SIDES, lambda name: words(f"side.{name}"), required=True)
    shapes = shapes_for(rules)
    if draft.as_filled.won_with not in shapes:
        shapes.append(draft.as_filled.won_with)
    shape_text = partial(verdict.shape_text, words=words)
    inputs.pills(field(draft, "won_with"), words("fact.won_with"), shapes, shape_text, required=True)
    if rules.dig == "points_if_trump":
        inputs.toggle(field(draft, "not_trump"), words("calculator.not_trump"))
    if rules.hook != "none":
        inputs.toggle(field(draft, "with_jack"), words("calculator.with_jack"))
    if rules.finish != "none":
        placings.show(draft.form, words, draft.id)
    drafts.correction_button(workspace, draft)


def _contract(workspace: Workspace) -> None:
    judgement, words = workspace.open.judgement, workspace.open.words
    draft = workspace.editor.draft(ContractForm.of(judgement))
    inputs.select(field(draft, "banker"), words("form.banker"), SEATS, words.seat)
    inputs.select(field(draft, "trump"), words("form.trump"), [*SUITS, NO_TRUMP], lambda suit: words(f"suit.{suit}"))
    if judgement.rules.auction == "bids":
        inputs.number(field(draft, "bid"), words("form.bid"), 0, MOST_POINTS, optional=True, step=5)
    if judgement.rules.has_level:
        inputs.select(field(draft, "level"), words("form.level"), RANKS)
    if judgement.hand.defenders_level or judgement.rules.must_play:
        inputs.select(field(draft, "defenders_level"), words("form.defenders_level"), RANKS, optional=True)
    drafts.correction_button(workspace, draft)


def _details(workspace: Workspace) -> None:
    open, editor, words = workspace.open, workspace.editor, workspace.open.words
    draft = editor.draft(DetailsForm.of(open.hand, words))
    inputs.text(field(draft, "title"), words("correct.title"), max_chars=LONGEST_TEXT)
    inputs.date(field(draft, "date"), words("correct.date"))
    inputs.text(field(draft, "tags"), words("correct.tags"))
    table_form.names(draft.form.names, words, draft.id)
    if len(open.hand_ids) > 1:
        inputs.toggle(field(draft, "renames_on_sheet"), words("evening.rename_everywhere"))
    inputs.button(words("correct.apply"), editor.apply_details, draft, key=f"apply_{draft.id}")
