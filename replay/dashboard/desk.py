"""One visitor's state: the language, the page, the open hand and the step. The URL restores it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import streamlit as st

from replay.dashboard.settings import settings
from replay.formats.encoding import decode
from replay.formats.files import gathered, records_in
from replay.formats.links import packed, unpacked
from replay.formats.reading import Entry, read_bytes, read_file
from replay.formats.spelling import read_number
from replay.library.store import Library
from replay.locales import Language, language_for
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.match import MatchHands
from replay.referee.judge import Judgement, judge
from replay.resources import shipped
from replay.wording.blocks import Block, Kind
from replay.wording.problems import problem_text
from replay.wording.words import Words
from replay.workspace.pasting import Pasted

PAGES = ("replay", "record", "paste", "calculator", "library", "club", "house_rules")
LONGEST_LINK = 7000
MOST_ON_SHELF = 500
MOST_PROBLEMS_SHOWN = 20
# A lone hand, or the hands of a match.
Record: TypeAlias = tuple[Entry, ...]
Result = TypeVar("Result")


@cache
def samples() -> dict[str, Record]:
    files = sorted(shipped("sample_games").glob("*.json"))
    return {f"sample.{file.stem.partition('-')[2]}": tuple(read_file(file)) for file in files}


def as_record(hands: Sequence[Hand]) -> Record:
    match = hands.match if isinstance(hands, MatchHands) else None
    return tuple(Entry(hand, number=number if match else None, match=match) for number, hand in enumerate(hands, 1))


@dataclass
class Desk:
    language: Language
    library: Library | None = None
    page: str = PAGES[0]
    panel: str = "score"
    # The records in the picker, by the name that each has in the URL: sample.*, file.*, lib.* or z.* (packed whole).
    shelf: dict[str, Record] = field(default_factory=dict)
    ref: str = ""
    number: int = 0
    # Of the library file when it was read; None for a record from elsewhere.
    revision: str | None = None
    history: list[Hand] = field(default_factory=list)
    # By id: hands whose latest edit is in no library.
    unsaved_edits: dict[str | None, Hand] = field(default_factory=dict)
    line: str = ""
    step: int = 0
    # The table follows `line` and `step` only when this changes, so a late rerun never drags it back.
    seeks: int = 0
    notices: list[Block] = field(default_factory=list)
    # None until the browser has said what it had in the paste box.
    pasted: Pasted | None = None
    # An upload that waits for the paste box, to have its questions answered there.
    to_paste: str | None = None
    form: dict[str, Any] = field(default_factory=dict)
    _memo: dict[str, tuple[Any, Any]] = field(default_factory=dict)

    @property
    def entry(self) -> Entry:
        return self.shelf[self.ref][self.number]

    @property
    def hands(self) -> Sequence[Hand]:
        return gathered(self.shelf[self.ref])

    @property
    def hand(self) -> Hand:
        return self.hands[self.number]

    @property
    def words(self) -> Words:
        return Words(self.language)

    @property
    def hand_words(self) -> Words:
        return Words(self.language, self.hand.players)

    @property
    def judgement(self) -> Judgement:
        return self.remember("judgement", lambda: judge(self.hand))

    def remember(self, name: str, compute: Callable[[], Result]) -> Result:
        """Work something out once for the open hand and language."""
        state = (self.ref, self.number, self.revision, self.language)
        if name not in self._memo or self._memo[name][0] != state:
            self._memo[name] = (state, compute())
        found: Result = self._memo[name][1]
        return found

    def switch_language(self) -> None:
        self.language = "en" if self.language == "zh" else "zh"

    def seek(self, step: int, line: str = "") -> None:
        self.line, self.step, self.seeks = line, step, self.seeks + 1

    def shelve(self, records: dict[str, Record]) -> None:
        """New records go to the top of the picker."""
        self.shelf = {ref: record for ref, record in records.items() if ref not in self.shelf} | self.shelf | records

    def unshelve(self, ref: str) -> None:
        self.shelf.pop(ref, None)
        if self.ref == ref:
            self.ref, self.revision = next(iter(samples())), None
            self.turn_to(0)

    def pick(self, ref: str, number: int | None = None) -> None:
        """Show a record, on the panel that suits it. One from the library is read afresh."""
        try:
            revision = self._fetch(ref.removeprefix("lib.")) if ref.startswith("lib.") else None
        except RecordError as error:
            self.report(error.problems)
            return
        self.ref, self.page, self.revision = ref, "replay", revision
        self.turn_to(number or 0)
        hand = self.hand
        disputed = hand.claims or hand.incidents or hand.decision
        self.panel = "match" if self.entry.match and number is None else "dispute" if disputed else "score"

    def turn_to(self, number: int) -> None:
        self.number, self.history = number if number in range(len(self.shelf[self.ref])) else 0, []
        self.seek(0)

    def _fetch(self, key: str) -> str:
        if self.library is None:
            raise refusal("not_in_library")
        saved = self.library.read(key)
        gathered(saved.entries)  # raises if any part is damaged
        self.shelve({f"lib.{key}": saved.entries})
        return saved.revision

    def open(self, entries: Iterable[Entry], prefix: str | None = None) -> None:
        """Shelve the records, report what cannot be read, and show the first."""
        found: dict[str, Record] = {}
        problems: list[Problem] = []
        warnings: list[Problem] = []
        for record in records_in(entries):
            problems += record[0].problems
            warnings += [warning for entry in record for warning in entry.warnings]
            if len(found) == MOST_ON_SHELF:
                self.notices.append(Block("warning", self.words("app.shelf_full", count=MOST_ON_SHELF)))
                break
            if record[0].hand:
                found[f"{prefix}.{len(found) + 1}" if prefix else f"z.{packed(gathered(record))}"] = record
        self.report(problems)
        self.report(warnings, "warning")
        if found:
            self.shelve(found)
            self.pick(next(iter(found)))

    def open_file(self, data: bytes, name: str) -> None:
        """A message or a log that needs a look goes to the paste box first."""
        entries = list(read_bytes(data, name))
        if any(entry.draft and (entry.draft.questions or entry.draft.skipped) for entry in entries):
            self.page, self.to_paste = "paste", "\n".join(decode(data).splitlines())
        else:
            self.open(entries)

    def report(self, problems: Iterable[Problem], kind: Kind = "error") -> None:
        shown = islice(problems, MOST_PROBLEMS_SHOWN)
        self.notices += [Block(kind, problem_text(problem, self.words)) for problem in shown]

    def confirm(self, text: str) -> None:
        self.notices.append(Block("success", text))

    def write_url(self) -> None:
        """The table's script keeps the step itself; writing it here on every rerun would fill the history."""
        wanted = {
            "page": self.page,
            "hand": self.ref if len(self.ref) <= LONGEST_LINK else "unsaved",
            "n": str(self.number + 1) if self.number else None,
            "lang": self.language,
            "key": settings().passcode,
        }
        if any(st.query_params.get(name) != value for name, value in wanted.items()):
            cursor = {"step": str(self.step), "line": self.line}
            st.query_params.from_dict({name: value for name, value in (wanted | cursor).items() if value})

    def read_url(self) -> None:
        query = st.query_params
        ref = query.get("hand", self.ref)
        if ref.startswith("z.") and (record := unpacked(ref[2:])) and all(entry.hand for entry in record):
            self.shelve({ref: record})
        if ref in self.shelf or ref.startswith("lib."):
            number = read_number(query.get("n", ""))
            self.pick(ref, number and number - 1)
            self.seek(read_number(query.get("step", "")) or 0, query.get("line", ""))
        else:
            self.notices.append(Block("warning", self.words("app.bad_link")))
        self.page = query["page"] if query.get("page") in PAGES else self.page


def current_desk() -> Desk:
    if "desk" not in st.session_state:
        given = settings()
        desk = Desk(language_for(st.query_params.get("lang") or given.language or st.context.locale))
        desk.library = Library(Path(given.library) if given.library else None) if given.stores else None
        desk.shelf = dict(samples())
        desk.ref = next(iter(desk.shelf))
        if given.file:
            desk.open(read_file(Path(given.file)), "file")
        desk.read_url()
        st.session_state.desk = desk
    found: Desk = st.session_state.desk
    return found
