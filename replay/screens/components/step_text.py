"""A text box that belongs to the step on the table. It follows each step at once, with no wait for Python."""

from typing_extensions import TypedDict

from replay.record.parts import LONGEST_TEXT
from replay.record.step import Step
from replay.screens.components.mounting import TEXT_BOX_STYLES, Component, Message
from replay.screens.front_end import front_end
from replay.viewer.study import line_name, line_path
from replay.workspace.coach import StepInLine, TextField, Typing
from replay.workspace.workspace import Workspace


class TextAtStep(TypedDict):
    line: str
    at: Step
    text: str


class Heard(TypedDict):
    """The latest version of a stretch of typing that Python has had, and whether it could be stored."""

    version: int
    taken: bool


class StepTextData(TypedDict):
    """`line`, `at` and `seeks` are the table's, as Python last heard."""

    hand: str
    field: TextField
    label: str
    placeholder: str
    rows: int
    longest: int
    texts: list[TextAtStep]
    line: str
    at: Step
    seeks: int
    heard: dict[str, Heard]


class Stretch(TypedDict):
    """One stretch of typing, which began when the box showed `seen`."""

    id: str
    version: int
    hand: str
    line: str
    at: Step
    seen: str
    text: str


class Stretches(TypedDict):
    stretches: list[Stretch]


_TYPED = Message("typed", Stretches)
_BOX = Component("step_text", StepTextData, [_TYPED], TEXT_BOX_STYLES)
_MOST_ACKNOWLEDGED = 50


def show(workspace: Workspace, field: TextField, label: str, rows: int, placeholder: str = "") -> None:
    coach, open = workspace.coach, workspace.open
    key = f"step_text_{field}"
    heard: dict[str, Heard] = front_end().remembered(f"{key} stretches", {})

    def typed(message: Stretches) -> None:
        for stretch in message["stretches"]:
            id, earlier = stretch["id"], heard.get(stretch["id"])
            if stretch["hand"] != open.place.hand or (earlier and earlier["version"] >= stretch["version"]):
                continue
            step = StepInLine(line_path(stretch["line"]), stretch["at"])
            taken = coach.hear(Typing(id, field, step, stretch["seen"], stretch["text"]))
            heard.pop(id, None)
            heard[id] = Heard(version=stretch["version"], taken=taken)

    texts = [TextAtStep(line=line_name(step.path), at=step.at, text=text) for step, text in coach.texts(field).items()]
    data = StepTextData(
        hand=open.place.hand,
        field=field,
        label=label,
        placeholder=placeholder,
        rows=rows,
        longest=LONGEST_TEXT,
        texts=texts,
        line=open.cursor.line,
        at=coach.step.at,
        seeks=open.cursor.seeks,
        heard=dict(list(heard.items())[-_MOST_ACKNOWLEDGED:]),
    )
    _BOX.show(key, data, _TYPED.to(typed))
