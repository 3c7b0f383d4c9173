"""What `koudi check` has to say about one record."""

import gc
from collections.abc import Iterator
from typing import NamedTuple

from replay.cli.batch import Piece
from replay.cli.common import ALL_WELL, BAD_INPUT, FAULT_FOUND, Overrides
from replay.cli.terminal import json_line
from replay.formats.files import records_in
from replay.formats.reading import Entry
from replay.library.tidy import HandRows, rows_of
from replay.referee.claims import judge_claims
from replay.referee.judge import Judgement, judge
from replay.referee.match import SheetRow, score_sheet
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.dispute import alternative_blocks, check_lines
from replay.wording.match import flag_texts, match_blocks
from replay.wording.problems import problem_summary, problem_text
from replay.wording.sheet import verdict_blocks
from replay.wording.verdict_json import alternatives_summary, summary, unreadable_summary
from replay.wording.words import Words, one_line

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Checked(NamedTuple):
    """`output` is text to print as it is, or blocks for the terminal."""

    exit_status: int
    output: str | list[Block]
    counts: tuple[str, ...]  # for the summary; a violation's code starts with a colon
    rows: HandRows | None = None


class Checker(NamedTuple):
    words: Words
    overrides: Overrides
    as_json: bool = False
    every_alternative: bool = False
    brief: bool = False
    with_rows: bool = False

    def check_job(self, job: list[Piece | list[Entry]]) -> tuple[int, list[Checked]]:
        """The bytes read, and the results."""
        # A hand is hundreds of short-lived objects with no cycles, so frequent collection is wasted.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        records = (
            record for piece in job for record in records_in(piece.entries() if isinstance(piece, Piece) else piece)
        )
        return sum(piece.size for piece in job if isinstance(piece, Piece)), [
            checked for record in records for checked in self.check(record)
        ]

    def _rows(self, entry: Entry, judgement: Judgement | None) -> HandRows | None:
        return rows_of(entry, judgement, self.words) if self.with_rows else None

    def check(self, record: tuple[Entry, ...]) -> Iterator[Checked]:
        entries = self.overrides.applied(record)
        match = entries[0].match
        sheet = score_sheet(match) if match else []
        for index, entry in enumerate(entries):
            if entry.hand is None:
                yield Checked(BAD_INPUT, self._unreadable(entry), ("hands", "invalid"), self._rows(entry, None))
                continue
            row = sheet[index] if sheet else None
            judgement = row.judgement if row else judge(entry.hand)
            output: str | list[Block]
            if self.as_json or self.brief:
                output = (self._json if self.as_json else self._line)(entry, judgement, row)
            else:
                output = self._blocks(entry, judgement)
            if match and row is sheet[-1] and isinstance(output, list):
                output += [
                    Block("heading", one_line(self.words.prose(match.title)) or self.words("match.untitled")),
                    *match_blocks(sheet, self.words),
                ]
            flagged = bool(row and row.flags) or "wrong" in [check.status for check in judge_claims(judgement)]
            counts = ["hands", judgement.status] + [f":{violation.code}" for violation in judgement.violations]
            if flagged:
                counts.append("flagged")
            if not judgement.complete and not judgement.errors:
                counts.append("unfinished")
            status = BAD_INPUT if judgement.errors else FAULT_FOUND if judgement.violations or flagged else ALL_WELL
            yield Checked(status, output, tuple(counts), self._rows(entry, judgement))

    def _unreadable(self, entry: Entry) -> str | list[Block]:
        if self.as_json:
            return json_line(unreadable_summary(entry.id, entry.problems, self.words) | _warnings(entry, self.words))
        blocks = [Block("error", problem_text(problem, self.words)) for problem in entry.problems]
        blocks += _warning_blocks(entry, self.words)
        return "\n".join(one_line(block.text) for block in blocks) if self.brief else blocks

    def _line(self, entry: Entry, judgement: Judgement, row: SheetRow | None) -> str:
        """The result, with whatever needs a look indented below it."""
        words = self.words.about(judgement.hand.players)
        place = " ".join(filter(None, (f"{entry.file}:{entry.line}" if entry.line else entry.file, entry.id)))
        faults = [problem_text(entry.place(error), words) for error in judgement.errors]
        faults += [verdict.located_violation(violation, words) for violation in judgement.violations]
        faults += [
            check_lines(judgement, check, words)[0] for check in judge_claims(judgement) if check.status == "wrong"
        ]
        faults += flag_texts(row, words) if row else []
        faults += [block.text for block in _warning_blocks(entry, words)]
        counting, *overturned = reversed(verdict.results(judgement, words))
        return "\n    ".join(map(one_line, [words.labelled(place, counting), *overturned, *faults]))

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
        return json_line(found | _warnings(entry, words))

    def _blocks(self, entry: Entry, judgement: Judgement) -> list[Block]:
        words = self.words.about(judgement.hand.players)
        blocks = verdict_blocks(judgement, words, [entry.place(error) for error in judgement.errors])
        blocks += _warning_blocks(entry, words)
        if self.every_alternative:
            blocks += [Block("heading", words("sheet.others")), *alternative_blocks(judgement, words, contested=False)]
        # The sentences already name the cards.
        return [block for block in blocks if block.kind != "cards"]


def _warnings(entry: Entry, words: Words) -> dict[str, object]:
    """Like `errors`, a key is left out when it would be empty."""
    if not (entry.warnings or entry.draft):
        return {}
    found = {
        "warnings": [problem_summary(warning, words) for warning in entry.warnings],
        "skipped": entry.draft and entry.draft.skipped,
    }
    return {name: items for name, items in found.items() if items}


def _warning_blocks(entry: Entry, words: Words) -> list[Block]:
    blocks = [Block("warning", problem_text(warning, words)) for warning in entry.warnings]
    if entry.draft and entry.draft.skipped:
        quoted = [words("explanation.quoted", text=text) for text in entry.draft.skipped]
        blocks.append(Block("quiet", words("message.skipped", texts=quoted)))
    return blocks
