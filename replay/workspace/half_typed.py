"""The calculator and the trick as they stood in a tab, which the browser hands back after a reload or a restart."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from replay.problems import RecordError
from replay.record.hand import Game, Overrides
from replay.record.parts import Seat
from replay.rules.options import Rank
from replay.workspace.calculator import FiguresForm
from replay.workspace.evening import Followed
from replay.workspace.trick_judge import TrickJudge
from replay.workspace.workspace import Workspace


class _HalfTyped(BaseModel):
    """`followed` tells whether the sheet has moved on since."""

    hand_id: str
    is_over_kept_hand: bool
    followed: Followed
    figures: FiguresForm
    game: Game
    rules: Overrides
    names: tuple[str, str, str, str]
    banker: Seat | None
    level: str
    defenders_level: Rank | None = None
    trick: TrickJudge | None = None


def half_typed(workspace: Workspace) -> str | None:
    """As JSON. On another page, None unless there are figures or a trick."""
    calculator, form = workspace.calculator, workspace.evening.form
    is_blank = calculator.figures == FiguresForm() and workspace.trick == TrickJudge()
    if is_blank and workspace.visit.page not in ("calculator", "trick"):
        return None
    fields = {
        "hand_id": calculator.hand_id,
        "is_over_kept_hand": calculator.kept is not None and not calculator.is_as_kept,
        "followed": workspace.evening.followed,
        "figures": calculator.figures,
        "game": form.game,
        "rules": form.rules.working,
        "names": form.names,
        "banker": form.banker,
        "level": form.level,
        "defenders_level": form.defenders_level,
        "trick": workspace.trick,
    }
    return _HalfTyped.model_validate(fields).model_dump_json()


def take_up(workspace: Workspace, kept: str) -> None:
    """Nothing comes back if the hand was scored after all, if another has been begun, or if it cannot be read."""
    calculator = workspace.calculator
    with workspace.notices.reporting(), suppress(ValidationError, RecordError):
        typed = _HalfTyped.model_validate_json(kept)
        if typed.trick and not workspace.trick.taps:
            # In place, since the page that is on show holds on to it.
            vars(workspace.trick).update(vars(typed.trick))
        calculator.follow()
        if calculator.has_unkept_figures:
            return
        if workspace.visit.own.hands.exists(typed.hand_id):
            if calculator.return_to(typed.hand_id) and typed.is_over_kept_hand:
                _fill_in(workspace, typed)
        elif calculator.kept is None or typed.figures != FiguresForm():
            calculator.begin_another()
            _fill_in(workspace, typed)


def _fill_in(workspace: Workspace, typed: _HalfTyped) -> None:
    """What the sheet has learnt meanwhile stands, as it would have in a tab that stayed open."""
    form, followed = workspace.evening.form, workspace.evening.followed
    workspace.calculator.figures = typed.figures
    if typed.followed.table == followed.table:
        form.names[:] = typed.names
        if not workspace.visit.has_linked_rules:
            form.game = typed.game
            form.rules.use(typed.rules)
    if typed.followed.standing == followed.standing:
        form.banker, form.level = typed.banker, typed.level
        form.defenders_level = typed.defenders_level
