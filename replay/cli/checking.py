"""What `koudi check` has to say about one record."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.cli.common import ALL_WELL, BAD_INPUT, FAULT_FOUND, Overrides
from replay.formats.json_record import one_line
from replay.formats.reading import Entry
from replay.referee.claims import judge_claims
from replay.referee.judge import Judgement, judge
from replay.referee.match import SheetRow, score_sheet
from replay.wording.blocks import Block
from replay.wording.dispute import alternative_blocks
from replay.wording.match import flag_texts, match_blocks
from replay.wording.problems import problem_text
from replay.wording.sheet import verdict_blocks
from replay.wording.summary import alternatives_summary, summary, unreadable_summary
from replay.wording.words import Words


class Checked(NamedTuple):
    """`output` is a line of JSON, or blocks for the terminal."""

    exit_status: int
    output: str | list[Block]


class Checker(NamedTuple):
    words: Words
    overrides: Overrides
    as_json: bool = False
    every_alternative: bool = False

    def check(self, record: tuple[Entry, ...]) -> Iterator[Checked]:
        entries = self.overrides.applied(record)
        match = entries[0].match
        sheet = score_sheet(match) if match else []
        for index, entry in enumerate(entries):
            if entry.hand is None:
                yield Checked(BAD_INPUT, self._unreadable(entry))
                continue
            row = sheet[index] if sheet else None
            judgement = row.judgement if row else judge(entry.hand)
            output = self._json(entry, judgement, row) if self.as_json else self._blocks(entry, judgement)
            if match and row is sheet[-1] and isinstance(output, list):
                output += [
                    Block("heading", self.words.prose(match.title) or self.words("match.untitled")),
                    *match_blocks(sheet, self.words),
                ]
            yield Checked(_exit_status(judgement, row), output)

    def _unreadable(self, entry: Entry) -> str | list[Block]:
        if self.as_json:
            return one_line(unreadable_summary(entry.id, entry.problems, self.words))
        return [Block("error", problem_text(problem, self.words)) for problem in entry.problems]

    def _json(self, entry: Entry, judgement: Judgement, row: SheetRow | None) -> str:
        words = self.words.about(judgement.hand.players)
        found = summary(judgement, [entry.place(error) for error in judgement.errors], words)
        if self.every_alternative:
            found["alternatives"] = alternatives_summary(judgement, words)
        if row:
            flags = [
                {"code": flag.code, "message": text}
                for flag, text in zip(row.flags, flag_texts(row, words), strict=True)
            ]
            found["match"] = {"hand": entry.number, "totals": row.totals, "flags": flags, **row.after._asdict()}
        return one_line(found)

    def _blocks(self, entry: Entry, judgement: Judgement) -> list[Block]:
        words = self.words.about(judgement.hand.players)
        blocks = verdict_blocks(judgement, words, [entry.place(error) for error in judgement.errors])
        if self.every_alternative:
            blocks += [Block("heading", words("sheet.others")), *alternative_blocks(judgement, words, contested=False)]
        # The sentences already name the cards.
        return [block for block in blocks if block.kind != "cards"]


def _exit_status(judgement: Judgement, row: SheetRow | None) -> int:
    if judgement.errors:
        return BAD_INPUT
    wrong_claim = any(ruling.status == "wrong" for ruling in judge_claims(judgement))
    return FAULT_FOUND if judgement.violations or wrong_claim or (row and row.flags) else ALL_WELL
