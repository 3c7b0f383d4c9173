"""The calculator as it stood in a tab, which the browser hands back after a reload or a restart of the server."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from replay.problems import RecordError
from replay.record.hand import Game, Overrides
from replay.record.parts import Seat
from replay.workspace.calculator import FiguresForm
from replay.workspace.workspace import Workspace


class _HalfTyped(BaseModel):
    """`evening` tells whether the sheet has moved on since."""

    hand_id: str
    is_over_kept_hand: bool = False
    evening: str
    figures: FiguresForm
    game: Game
    rules: Overrides
    names: tuple[str, str, str, str]
    banker: Seat | None
    level: str


def half_typed(workspace: Workspace) -> str | None:
    """As JSON. On another page, None unless figures were left in the calculator."""
    calculator, form = workspace.calculator, workspace.evening.form
    if workspace.visit.page != "calculator" and not calculator.has_unkept_figures:
        return None
    fields = {
        "hand_id": calculator.hand_id,
        "is_over_kept_hand": calculator.kept is not None and not calculator.is_as_kept,
        "evening": workspace.evening.fingerprint,
        "figures": calculator.figures,
        "game": form.game,
        "rules": {} if form.rules.problems else form.rules.overrides,
        "names": form.names,
        "banker": form.banker,
        "level": form.level,
    }
    return _HalfTyped.model_validate(fields).model_dump_json()


def take_up(workspace: Workspace, kept: str) -> None:
    """Nothing comes back if the hand was stored after all, if another has been begun, or if it cannot be read."""
    calculator, form = workspace.calculator, workspace.evening.form
    with workspace.notices.reporting(), suppress(ValidationError, RecordError):
        typed = _HalfTyped.model_validate_json(kept)
        calculator.follow()
        if typed.is_over_kept_hand:
            is_still_wanted = calculator.hand_id == typed.hand_id and calculator.is_as_kept
        else:
            is_stored = workspace.visit.own.hands.exists(typed.hand_id)
            is_still_wanted = not is_stored and calculator.figures == FiguresForm()
        if not is_still_wanted:
            return
        calculator.figures = typed.figures
        if typed.evening == workspace.evening.fingerprint:
            form.game, form.banker, form.level = typed.game, typed.banker, typed.level
            form.names[:] = typed.names
            form.rules.use(typed.rules)
