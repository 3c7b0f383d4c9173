"""A hand that is still being read, on a table that keeps its step to itself."""

from typing_extensions import TypedDict

from replay.record.step import Step
from replay.referee.judge import Judgement
from replay.screens.components.mounting import Component
from replay.viewer import TABLE_STYLES
from replay.viewer.lines import Lines
from replay.viewer.messages import TableView
from replay.wording.words import Words


class DraftTableData(TypedDict):
    view: TableView


_TABLE = Component("draft_table", DraftTableData, styles=TABLE_STYLES)


def show(judgement: Judgement, words: Words, with_verdict: bool) -> None:
    """Opens at the last step. Without a verdict, the table shows neither a result nor a fault."""
    view = Lines.whole_view(judgement, words)
    if not with_verdict:
        for line in view["lines"].values():
            line["frames"] = [frame for frame in line["frames"] if frame["at"] != Step.END]
            for frame in line["frames"]:
                frame.pop("faults", None)
                frame.pop("seen_faults", None)
    _TABLE.show("draft_table", {"view": view})
