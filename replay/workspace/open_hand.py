"""The hand on the table, as this tab last showed it, and the step that the table stands at."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, TypeVar, cast, get_args

from replay.record.hand import Hand
from replay.record.match import Match, MatchHands
from replay.record.step import Step
from replay.referee.judge import Judgement, judge
from replay.referee.match import Levels, SheetRow, on_sheet, score_sheet, standing_after, with_levels_stated
from replay.referee.variations import Path
from replay.viewer.lines import Lines
from replay.viewer.messages import Cursor, Frame
from replay.viewer.study import line_path
from replay.wording import verdict
from replay.wording.words import Words
from replay.workspace.places import Place, settled
from replay.workspace.table import read_table
from replay.workspace.visit import Visit

Panel: TypeAlias = Literal["match", "score", "review", "coach", "correct", "share"]
PANELS: tuple[Panel, ...] = get_args(Panel)
Result = TypeVar("Result")


class OpenHand:
    """`record` is the sheet's hands, or the hand alone, and `hand_ids` are their ids.

    `openings` counts the hands that have been put on the table. `reviewed_seat` is None until a player is chosen.
    """

    def __init__(self, visit: Visit, place: Place) -> None:
        self._visit = visit
        self._memo: dict[str, tuple[object, object]] = {}
        self.panel: Panel = "score"
        self.cursor = Cursor()
        self.reviewed_seat: int | None = None
        self.openings = 0
        self._unveiled_for = 0
        self._read(place)

    def _read(self, place: Place) -> None:
        place = settled(self._visit, place)
        library = place.library
        with library.files.transaction():
            hand = library.hands.read(place.hand)
            # A hand that was opened alone may be on a sheet by now, and a new name must reach the whole of that.
            place = place._replace(sheet=place.sheet or library.sheets.holding(place.hand))
            hand_ids = library.sheets.hand_ids(place.sheet) if place.sheet else []
            is_on_sheet = place.hand in hand_ids
            self.record: Sequence[Hand] = place.record() if is_on_sheet else (hand,)
            self.hand_ids = hand_ids if is_on_sheet else [place.hand]
            self.is_deleted = not library.hands.is_live(place.hand)
        self.place, self.hand = place, hand
        self._earlier = self._match_so_far()

    def _match_so_far(self) -> tuple[Levels, tuple[Hand, ...]] | None:
        """The starting levels and the earlier hands: of its sheet, or of the evening that it is about to join."""
        if self.match:
            return self.match.levels, self.match.hands[: self.number - 1]
        if self.place.library is not self._visit.own:
            return None
        table = read_table(self._visit)
        is_next = self.place.hand in (table.scoring, table.recording and table.recording.hand)
        evening = self.place.library.sheets.match(table.sheet) if table.sheet and is_next else None
        return (evening.levels, evening.hands) if evening and evening.hands[-1].game == self.hand.game else None

    def refresh(self) -> None:
        """Take the latest version. Raises `RecordError` if the hand is gone or its file is damaged."""
        self._read(self.place)
        if self.panel not in self.panels:
            self.panel = "score"
        if self.cursor.line and self.cursor.line not in self.lines:
            self.seek(self.cursor.step)

    def show(self, place: Place, panel: Panel = "score") -> None:
        self.turn_to(place)
        self.panel = panel
        self._visit.page = "replay"

    def turn_to(self, place: Place) -> None:
        self._read(place)
        self.openings += 1
        self.reviewed_seat = None
        self.seek(0)
        self.look_from(0)

    def turn_to_panel(self, panel: Panel) -> None:
        self.panel = panel
        self._visit.notices.clear()

    @property
    def panels(self) -> list[Panel]:
        """A hand that is known only by its totals has no cards to analyse or to comment on."""
        lacking: list[Panel] = [] if self.match else ["match"]
        if self.hand.figures or not self._visit.features.has_engine:
            lacking += ["review", "coach"]
        return [panel for panel in PANELS if panel not in lacking]

    @property
    def is_veiled(self) -> bool:
        """The panels speak of all four hands, so in a seat's view they wait for a tap."""
        return self.cursor.seen_from not in (0, self._unveiled_for) and not self.hand.figures

    @property
    def heading(self) -> str:
        """A hand's own title often tells how it went, so a seat's view goes without."""
        if self.is_veiled:
            return self.words("replay.seen_from", seat=self.cursor.seen_from)
        return verdict.title(self.hand, self.words)

    def unveil(self) -> None:
        self._unveiled_for = self.cursor.seen_from

    @property
    def match(self) -> Match | None:
        return self.record.match if isinstance(self.record, MatchHands) else None

    @property
    def sheet_rows(self) -> list[SheetRow]:
        match = self.match
        return self.remember_for_record("score_sheet", lambda: score_sheet(match)) if match else []

    @property
    def number(self) -> int:
        """Its place on the sheet, from 1."""
        return self.hand_ids.index(self.place.hand) + 1

    @property
    def words(self) -> Words:
        return self._visit.words.about(self.hand.players)

    @property
    def judgement(self) -> Judgement:
        judgement = self._remembered("judgement", self.hand, lambda: judge(self.hand))
        if self._earlier is None or not judgement.rules.keeps_levels:
            return judgement
        levels, hands = self._earlier
        standing = self._remembered("standing", self._earlier, lambda: standing_after(levels, hands))
        return judgement if standing.champion and not self.match else on_sheet(judgement, standing)

    @property
    def hand_to_send(self) -> Hand:
        """The hand as it is judged here, even once it is parted from its sheet."""
        return with_levels_stated(self.judgement)

    @property
    def lines(self) -> Lines:
        return self.remember("lines", lambda: Lines(self.judgement, self.words))

    def remember(self, name: str, compute: Callable[[], Result]) -> Result:
        """Work something out once for this version of the hand, its levels and the language."""
        return self._remembered(name, (self.hand, self.judgement.levels_on_sheet), compute)

    def remember_for_record(self, name: str, compute: Callable[[], Result]) -> Result:
        return self._remembered(name, (self.place.sheet, tuple(self.record)), compute)

    def _remembered(self, name: str, subject: object, compute: Callable[[], Result]) -> Result:
        state = (subject, self._visit.language)
        if name not in self._memo or self._memo[name][0] != state:
            self._memo[name] = (state, compute())
        return cast(Result, self._memo[name][1])

    @property
    def frame(self) -> Frame:
        return self.lines.frame(self.cursor.line, self.cursor.step)

    @property
    def path(self) -> Path:
        return line_path(self.cursor.line)

    def moved(self, cursor: Cursor) -> None:
        """The visitor has stepped on the table itself."""
        if cursor.seeks != self.cursor.seeks:
            return
        if cursor.seen_from != self.cursor.seen_from:
            self._unveiled_for = 0
        self.cursor = cursor

    def seek(self, step: int, line: str = "") -> None:
        self.cursor = replace(self.cursor, line=line, step=step, seeks=self.cursor.seeks + 1)

    def look_from(self, viewer: int) -> None:
        """A seat, or 0 for all hands open."""
        self._unveiled_for = 0
        self.cursor = replace(self.cursor, viewer=viewer, quiz_seat=0, seeks=self.cursor.seeks + 1)

    def seek_to(self, at: Step, line: str = "") -> None:
        line = line if line in self.lines else ""
        self.seek(self.lines.step_of(at, line), line)
