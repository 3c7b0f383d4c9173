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
    evening: str
    figures: FiguresForm
    game: Game
    rules: Overrides
    names: tuple[str, str, str, str]
    banker: Seat | None
    level: str


def half_typed(workspace: Workspace) -> str | None:
    """As JSON. None on any other page."""
    if workspace.visit.page != "calculator":
        return None
    calculator, form = workspace.calculator, workspace.evening.form
    fields = {
        "hand_id": calculator.hand_id,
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
    with suppress(ValidationError, RecordError):
        typed = _HalfTyped.model_validate_json(kept)
        if workspace.visit.own.hands.exists(typed.hand_id) or calculator.figures != FiguresForm():
            return
        calculator.figures = typed.figures
        if typed.evening == workspace.evening.fingerprint:
            form.game, form.banker, form.level = typed.game, typed.banker, typed.level
            form.names[:] = typed.names
            form.rules.use(typed.rules)
