"""A judged hand in brief, for listing, searching and counting."""

import datetime
from typing import NamedTuple

from replay.locales import Language
from replay.record.invented import has_invented_cards
from replay.record.parts import Translated
from replay.record.study import count_quizzes
from replay.referee.judge import Judgement
from replay.rules.scoring import Score, dig_wins, kitty_multiplier
from replay.rules.seats import SEATS


class Fault(NamedTuple):
    code: str
    seat: int


class HandRow(NamedTuple):
    """`key` is how the list's owner finds the hand, and `id` is the record's own.

    `score` is the final one, after any penalty or decision, and is empty if cards were invented.
    A player without a name is "".
    """

    key: str
    id: str | None
    title_zh: str | None
    title_en: str | None
    date: datetime.date | None
    game: str
    tags: tuple[str, ...]
    players: tuple[str, ...]
    status: str
    complete: bool
    results_only: bool
    decided: bool
    partners: bool
    banker: int | None
    bid: int | None
    trump: str | None
    level: str | None
    score: Score
    dug: bool | None
    violations: tuple[Fault, ...]
    quizzes: int
    # As in the record, once `players` has the roster's names.
    written_names: tuple[str, ...] = ()

    def title(self, language: Language) -> str | None:
        return self.title_zh if language == "zh" else self.title_en

    @property
    def first_out(self) -> int | None:
        return self.score.finish_order[0] if self.score.finish_order else None


def hand_row(judgement: Judgement, key: str = "") -> HandRow:
    hand, contract = judgement.hand, judgement.contract
    title = hand.title
    return HandRow(
        key=key,
        id=hand.id,
        title_zh=title.zh if isinstance(title, Translated) else title,
        title_en=title.en if isinstance(title, Translated) else title,
        date=hand.date,
        game=hand.game,
        tags=hand.tags,
        players=hand.players or ("",) * len(SEATS),
        status=judgement.status,
        complete=judgement.complete,
        results_only=hand.figures is not None,
        decided=hand.decision is not None,
        partners=judgement.rules.teams == "partners",
        banker=contract.banker,
        bid=contract.bid,
        trump=contract.trump,
        level=contract.level if judgement.rules.has_level else None,
        score=Score() if has_invented_cards(hand) else judgement.final,
        dug=_dug(judgement),
        violations=tuple(Fault(violation.code, violation.seat) for violation in judgement.violations),
        quizzes=count_quizzes(hand),
    )


def in_playing_order(row: HandRow) -> tuple[datetime.date, str]:
    """By date, then id: the ids of hands from the recorder and the calculator start with the time."""
    return row.date or datetime.date.min, row.id or ""


def _dug(judgement: Judgement) -> bool | None:
    """None where a hand from memory leaves it open."""
    rules = judgement.rules
    digs = {
        last.side == "defenders" and bool(kitty_multiplier(rules, last) or dig_wins(rules, last))
        for last in (outcome.last for outcome in judgement.outcomes if not outcome.conceded_by)
    }
    return None if len(digs) > 1 else True in digs
