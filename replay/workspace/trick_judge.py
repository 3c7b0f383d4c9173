"""The trick that a tab is asking about. It is no hand, so no library keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from replay.cards import RANKS
from replay.recorder.one_trick import LaidTrick, TrickKeypad, trick_keypad
from replay.rules.order import order_for
from replay.wording.words import Words
from replay.workspace.recorder import Tap, trumps_for
from replay.workspace.table_form import TableForm

_MOST_UNDONE = 40


@dataclass
class TrickJudge:
    """`earlier` is for Undo. `taps` counts the taps so far, and `heard` has the number of each sender's latest."""

    trump: str | None = None
    laid: LaidTrick = field(default_factory=LaidTrick)
    earlier: list[LaidTrick] = field(default_factory=list)
    taps: int = 0
    heard: dict[str, int] = field(default_factory=dict)

    def hear(self, form: TableForm, taps: Iterable[Tap]) -> None:
        for tap in taps:
            if tap.number > self.heard.get(tap.sender, 0):
                self.heard[tap.sender] = tap.number
                self.taps += 1
                self._tap(form, tap.key)

    def _tap(self, form: TableForm, key: str) -> None:
        if key == "undo":
            self.laid = self.earlier.pop() if self.earlier else self.laid
            return
        after = self.laid.after(key, form.rules.for_layout)
        if after != self.laid:
            self.earlier = [*self.earlier, self.laid][-_MOST_UNDONE:]
            self.laid = after

    def keypad(self, form: TableForm, words: Words) -> TrickKeypad:
        rules, order = form.rules.for_layout, None
        # A trump that was chosen for another game may not be on offer.
        if self.trump and self.trump in trumps_for(rules):
            order = order_for(rules, self.trump, form.chosen_level or RANKS[0])
        return trick_keypad(self.laid, form.game, rules, order, words)
