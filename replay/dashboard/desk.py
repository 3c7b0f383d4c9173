"""One visitor's state: the language, the page, the open hand and the step. The URL restores it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from replay.dashboard.settings import settings
from replay.formats.links import packed, unpacked
from replay.formats.reading import Entry, read_file
from replay.formats.spelling import read_number
from replay.library.store import Library, Saved, default_folder
from replay.locales import Language, language_for
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.referee.judge import Judgement, judge
from replay.resources import shipped
from replay.wording.problems import problem_text
from replay.wording.words import Words

PAGES = ("replay", "record", "paste", "library")
LONGEST_LINK = 7000
MOST_ON_SHELF = 500
MOST_PROBLEMS_SHOWN = 20


@cache
def samples() -> dict[str, Entry]:
    files = sorted(shipped("sample_games").glob("*.json"))
    return {f"sample.{entry.id}": entry for file in files for entry in read_file(file)}


@dataclass
class Desk:
    language: Language
    page: str = PAGES[0]
    panel: str = "score"
    # The hands in the picker, by the name that each has in the URL.
    shelf: dict[str, Entry] = field(default_factory=dict)
    ref: str = ""
    line: str = ""
    step: int = 0
    # The table follows `line` and `step` only when this changes, so a late rerun never drags it back.
    seeks: int = 0
    notices: list[tuple[str, str]] = field(default_factory=list)
    form: dict[str, Any] = field(default_factory=dict)
    library: Library | None = None
    # The library file of the open hand, as it was when read, and the hand's place in it.
    saved: Saved | None = None
    saved_number: int = 0
    history: list[Hand] = field(default_factory=list)
    _memo: dict[str, tuple[Any, Any]] = field(default_factory=dict)

    @property
    def hand(self) -> Hand:
        hand = self.shelf[self.ref].hand
        assert hand is not None
        return hand

    @property
    def words(self) -> Words:
        return Words(self.language)

    @property
    def hand_words(self) -> Words:
        return Words(self.language, self.hand.players)

    @property
    def judgement(self) -> Judgement:
        found: Judgement = self.remember("judgement", lambda: judge(self.hand))
        return found

    def remember(self, name: str, compute: Any) -> Any:
        """Work something out once for the open hand and language."""
        state = (self.hand, self.language)
        if name not in self._memo or self._memo[name][0] != state:
            self._memo[name] = (state, compute())
        return self._memo[name][1]

    def switch_language(self) -> None:
        self.language = "en" if self.language == "zh" else "zh"

    def seek(self, step: int, line: str = "") -> None:
        self.line, self.step, self.seeks = line, step, self.seeks + 1

    def pick(self, ref: str) -> None:
        if ref.startswith("lib."):
            number, _, key = ref.removeprefix("lib.").partition(".")
            self.open_saved(key, read_number(number) or 0)
        else:
            self._show(ref, None)

    def _show(self, ref: str, saved: Saved | None) -> None:
        self.ref, self.page, self.saved, self.history = ref, "replay", saved, []
        self.seek(0)

    def shelve(self, entries: dict[str, Entry]) -> None:
        """New hands go to the top of the picker."""
        self.shelf = {ref: entry for ref, entry in entries.items() if ref not in self.shelf} | self.shelf | entries

    def open_saved(self, key: str, number: int) -> bool:
        try:
            saved = self.library.read(key) if self.library else None
            if saved is None or number not in range(len(saved.entries)):
                raise refusal("not_in_library")
            if saved.entries[number].problems:
                raise RecordError(saved.entries[number].problems)
        except RecordError as error:
            self.report(error.problems)
            return False
        self.shelve({f"lib.{number}.{key}": saved.entries[number]})
        self._show(f"lib.{number}.{key}", saved)
        self.saved_number = number
        return True

    def open(self, entries: Iterable[Entry], prefix: str | None = None) -> None:
        """Shelve the hands, report the rest, and show the first."""
        found: dict[str, Entry] = {}
        problems: list[Problem] = []
        for entry in entries:
            problems += entry.problems
            if len(found) == MOST_ON_SHELF:
                self.notices.append((self.words("app.shelf_full", count=MOST_ON_SHELF), "warning"))
                break
            if entry.hand:
                found[f"{prefix}.{len(found) + 1}" if prefix else f"z.{packed(entry.hand)}"] = entry
        self.report(problems)
        if found:
            self.shelve(found)
            self.pick(next(iter(found)))

    def report(self, problems: Iterable[Problem]) -> None:
        self.notices += [(problem_text(problem, self.words), "error") for problem in problems][:MOST_PROBLEMS_SHOWN]

    def write_url(self) -> None:
        """The table's script keeps the step itself; writing it here on every rerun would fill the history."""
        wanted = {"page": self.page, "hand": self.ref[:LONGEST_LINK], "lang": self.language}
        wanted |= {"key": passcode} if (passcode := settings().passcode) else {}
        if any(st.query_params.get(name) != value for name, value in wanted.items()):
            st.query_params.from_dict(wanted | {"step": str(self.step)})

    def read_url(self) -> None:
        query = st.query_params
        ref = query.get("hand", self.ref)
        if ref.startswith("z."):
            try:
                self.open([Entry(unpacked(ref[2:]))])
                ref = self.ref
            except RecordError:
                pass
        elif ref.startswith("lib."):
            self.pick(ref)
        if ref in self.shelf:
            self.ref = ref
            self.seek(read_number(query.get("step", "")) or 0, query.get("line", ""))
        else:
            self.notices.append((self.words("app.bad_link"), "warning"))
        self.page = query["page"] if query.get("page") in PAGES else self.page


def current_desk() -> Desk:
    if "desk" not in st.session_state:
        desk = Desk(language_for(st.query_params.get("lang") or settings().language or st.context.locale))
        if settings().stores:
            desk.library = Library(Path(settings().library or default_folder()))
        desk.shelf = dict(samples())
        desk.ref = next(iter(desk.shelf))
        if file := settings().file:
            desk.open(read_file(Path(file)), "file")
        desk.read_url()
        st.session_state.desk = desk
    found: Desk = st.session_state.desk
    return found
