"""Every step of a hand, worked out in advance, so that the browser needs to know no rule."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from replay.cards import without
from replay.record.parts import Play
from replay.record.step import Step
from replay.referee.facts import LedgerLine, TrickResult, Violation
from replay.referee.judge import Judgement
from replay.referee.ledger import ledger
from replay.referee.memory.facts import RecalledTrick, Span
from replay.referee.memory.steps import possible_part
from replay.referee.positions import Position, positions, table_at
from replay.referee.variations import is_open, next_step
from replay.viewer.counter import counter
from replay.viewer.faults import add_fault
from replay.viewer.held import hands_at, held
from replay.viewer.messages import UNKNOWN, Fault, Frame
from replay.viewer.opening import buried_cards, burier_of, opening_frames
from replay.viewer.trick_end import with_trick_end
from replay.wording import verdict
from replay.wording.memory import question_line
from replay.wording.problems import problem_text
from replay.wording.words import Words


class FrameMaker:
    """Makes the frames of one line of play. The card counter costs more than all the rest, so it can be left out."""

    def __init__(self, judgement: Judgement, words: Words, *, with_counter: bool = True) -> None:
        self._judgement, self._words, self._with_counter = judgement, words, with_counter
        self._order = judgement.order
        self._from_memory = judgement.hand.from_memory
        self._tricks = _tricks_by_last_number(judgement)

    def whole_hand(self) -> list[Frame]:
        steps = positions(self._judgement.hand)
        frames = opening_frames(self._judgement, steps[0] if steps else None, self._words)
        if steps:
            self._add_outlook(frames[-1], steps[0])
        frames += self._plays(steps)
        frames += self._closing(frames[-1])
        self._add_faults(frames, otherwise=0)
        return frames

    def after(self, previous: Frame, steps: Sequence[Position]) -> list[Frame]:
        """The frames that follow `previous`, which shows the first of these positions."""
        frames = list(self._plays(steps))
        frames += self._closing(frames[-1] if frames else previous)
        self._add_faults(frames, otherwise=None)
        return frames

    def _plays(self, steps: Sequence[Position]) -> Iterator[Frame]:
        for before, after in pairwise(steps):
            play = after.plays[-1] if after.plays else None
            frame = self._frame(after, play)
            if play and play.attempt:
                yield self._attempt(frame, before, play)
            if after.trick_over:
                frame = with_trick_end(frame, self._judgement, self._tricks[after.trick], self._words)
            self._add_outlook(frame, after)
            yield frame

    def _frame(self, position: Position, play: Play | None) -> Frame:
        frame: Frame = {
            "at": Step.play(position.trick, play.seat if play else None),
            "named": True,
            "trick": position.trick,
            "hands": hands_at(position),
            "plays": [(each.seat, " ".join(self._order.sorted(each.cards))) for each in position.plays],
            "points": self._points(position),
            "turn": position.turn,
            "best": position.winner,
            "text": self._play_text(play, is_lead=len(position.plays) == 1) if play else "",
        }
        if play and play.kept:
            frame["kept"] = (play.seat, self._words("step.keeps", seat=play.seat, cards=play.kept))
        if self._from_memory:
            frame["when"] = verdict.when(self._judgement.hand, position.trick, self._words)
        return frame

    def _play_text(self, play: Play, is_lead: bool) -> str:
        key = "step.leads" if is_lead else "step.plays"
        cards = self._order.sorted(play.cards)
        return self._words("step.sent_back" if play.attempt else key, seat=play.seat, cards=cards)

    def _attempt(self, sent_back: Frame, before: Position, play: Play) -> Frame:
        """The throw as it lay on the table, before it was sent back."""
        attempt, hands = play.attempt or (), hands_at(before)
        thrower = hands[play.seat - 1].split()
        left = without(thrower, attempt)
        # Cards that the hand did not show by name were among its unknown ones.
        unshown = len(left) + len(attempt) - len(thrower)
        hands[play.seat - 1] = " ".join(without(left, [UNKNOWN] * unshown))
        return sent_back | {
            "at": sent_back["at"].attempt(),
            "attempt_at": sent_back["at"],
            "hands": hands,
            "plays": [(play.seat, held(self._order, attempt))],
            "turn": play.seat,
            "best": None,
            "text": self._words("step.throws", seat=play.seat, cards=attempt),
        }

    def _add_outlook(self, frame: Frame, position: Position) -> None:
        frame["next"] = next_step(position)
        frame["open"] = is_open(position)
        if self._with_counter:
            frame["counter"] = counter(self._judgement, table_at(position), self._words)

    def _points(self, position: Position) -> int | Span:
        """The defenders' points so far, with the fines."""
        fined = sum(fine.points for fine in self._judgement.fines if fine.trick <= position.trick)
        latest = self._tricks.get(position.trick if position.trick_over else position.trick - 1)
        if isinstance(latest, RecalledTrick) and latest.running_total.width:
            return Span(latest.running_total.least + fined, latest.running_total.most + fined)
        return (position.defender_points or 0) + fined

    def _closing(self, last: Frame) -> Iterator[Frame]:
        judgement, words = self._judgement, self._words
        frame: Frame = {"at": Step.END, "hands": last["hands"], "points": last["points"], "text": ""}
        if last.get("named"):
            frame["named"] = True
        if judgement.errors:
            faults = [Fault(text=problem_text(error, words), invalid=True) for error in judgement.errors]
            yield frame | {"plays": last.get("plays", []), "text": verdict.headline(judgement, words), "faults": faults}
        elif judgement.complete:
            total = judgement.figure("defender_total")
            kitty_lines = [line for line in ledger(judgement) if line.kind == "kitty"]
            counting_first = reversed(verdict.results(judgement, words))
            yield frame | {
                "kitty": buried_cards(judgement),
                "burier": burier_of(judgement),
                "revealed": any(map(_is_dug, kitty_lines)),
                "points": last["points"] if total is None else total,
                "text": "".join(verdict.line_text(line, words) for line in kitty_lines),
                "result": words.sentences(*counting_first, question_line(judgement, words)),
            }

    def _add_faults(self, frames: Sequence[Frame], otherwise: int | None) -> None:
        """`otherwise` is the frame for a violation whose own step is not among these."""
        steps = [frame["at"] for frame in frames]
        for violation in self._judgement.violations:
            at = step_of(violation)
            first = steps.index(at) if at in steps else otherwise
            if first is not None:
                add_fault(violation, frames[first:], self._order, self._words)


def step_of(violation: Violation) -> Step:
    if violation.trick:
        return Step.play(violation.trick, violation.seat)
    if violation.facts.get("exchange"):
        return Step.exchange(violation.facts["exchange"])
    if "turn" in violation.facts:
        return Step.bid(violation.facts["turn"])
    return Step.BURIAL if violation.code == "wrong_kitty_size" else Step.TRUMP


def _is_dug(kitty: LedgerLine) -> bool:
    return kitty.code.startswith("kitty_dug") and kitty.facts["side"] == "defenders"


def _tricks_by_last_number(judgement: Judgement) -> dict[int, TrickResult | RecalledTrick]:
    if not judgement.hand.from_memory:
        return {trick.number: trick for trick in judgement.tricks}
    recalled = possible_part(judgement.hand)
    return {trick.number + trick.span - 1: trick for trick in (recalled.tricks if recalled else ())}
