"""The choice of how well the engine plays."""

from replay.practice.game import STRENGTHS
from replay.screens import inputs, ui
from replay.workspace.workspace import Workspace


def strength_picker(workspace: Workspace) -> None:
    strength, words = inputs.attribute(workspace.playing, "strength"), workspace.words
    inputs.pills(strength, words("play.strength"), STRENGTHS, lambda name: words(f"strength.{name}"), required=True)
    ui.text(words("play.strengths"), "quiet")
