"""The evening's score sheet: which hands go on it, and what it says of the next one."""

import datetime
from collections.abc import Mapping
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from replay.library.content import digest, new_id
from replay.library.history import now
from replay.library.sheets import Sheet
from replay.record.hand import Hand
from replay.record.invented import has_invented_cards
from replay.record.match import MOST_HANDS, Match, MatchHeading
from replay.referee.judge import Judgement, judge
from replay.referee.match import SheetRow, Standing, score_sheet
from replay.rules.presets import rules_for
from replay.rules.seats import NEXT_SEAT, partner
from replay.workspace.places import Place
from replay.workspace.renaming import NewName, new_names, rename, share_names, with_names
from replay.workspace.table import change_table, read_table
from replay.workspace.table_form import Expected, TableForm
from replay.workspace.visit import Visit

LONGEST_BREAK = datetime.timedelta(hours=12)
Doubt: TypeAlias = Literal["full", "won", "other_game", "long_break", "other_players"]
Answer: TypeAlias = Literal["same_sheet", "new_names", "sheets_names", "new_sheet"]


class Question(NamedTuple):
    """Why a hand may not belong on the sheet. `names` are the players who may or may not be new."""

    hand: str
    doubt: Doubt
    names: list[NewName]

    @property
    def answers(self) -> list[Answer]:
        if self.doubt == "full":
            return ["new_sheet"]
        if self.names:
            return ["new_names", "sheets_names", "same_sheet", "new_sheet"]
        return ["same_sheet", "new_sheet"]


class Followed(NamedTuple):
    """Digests of what the form last took from the evening: who plays what, and the next banker and level."""

    table: str
    standing: str


class Evening:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._library = visit.own
        self._followed = Expected()
        self._scored: tuple[Match, list[SheetRow]] | None = None
        self.form = TableForm()

    @property
    def sheet_id(self) -> str | None:
        return read_table(self._visit).sheet

    def hand_ids(self) -> list[str]:
        sheet_id = self.sheet_id
        return self._library.sheets.hand_ids(sheet_id) if sheet_id else []

    def rows(self) -> list[SheetRow]:
        sheet_id = self.sheet_id
        match = self._library.sheets.match(sheet_id) if sheet_id else None
        if match is None:
            return []
        if self._scored is None or self._scored[0] != match:
            self._scored = (match, score_sheet(match))
        return self._scored[1]

    def place(self) -> Place | None:
        """The sheet, at its latest hand."""
        hand_ids = self.hand_ids()
        return Place(self._library, hand_ids[-1], self.sheet_id) if hand_ids else None

    def has(self, hand_id: str) -> bool:
        """Whether Next hand has been pressed for this hand."""
        table = read_table(self._visit)
        sheet = self._library.sheets.find(table.sheet) if table.sheet else None
        return hand_id in table.waiting or (sheet is not None and hand_id in sheet.hands)

    def is_off_sheets(self, hand_id: str) -> bool:
        """Whether the hand is in the library, and neither on any sheet nor waiting to join this one."""
        if not self._library.hands.is_live(hand_id) or self.has(hand_id):
            return False
        return self._library.sheets.holding(hand_id) is None

    def can_add(self, place: Place, judgement: Judgement) -> bool:
        """`place` is the open hand's, which names any sheet that it is on. A recording joins from the recorder."""
        has_result = (judgement.outcome or judgement.hand.decision) and not has_invented_cards(judgement.hand)
        if place.library is not self._library or place.sheet or not has_result:
            return False
        recording = read_table(self._visit).recording
        is_being_recorded = recording is not None and recording.hand == place.hand
        return self._library.hands.is_live(place.hand) and not is_being_recorded and not self.has(place.hand)

    def add_kept(self, hand_id: str) -> None:
        """The calculator's page shows the sheet, and any question about the hand."""
        self._visit.go_to("calculator")
        with self._visit.notices.action():
            if self.is_off_sheets(hand_id):
                self.add(hand_id)

    def follow(self) -> None:
        """Bring the form up to date with the sheet, on which any tab may have scored, decided or corrected a hand."""
        with self._library.files.transaction():
            self._admit_waiting()
            expected = self._expected()
        self.form.follow(self._followed, expected)
        self._followed = expected

    @property
    def followed(self) -> Followed:
        like, standing = self._followed
        return Followed(digest(like and (like.game, like.rules, like.players)), digest(standing))

    @property
    def has_rules_of_latest_hand(self) -> bool:
        return self._has_rules_of(self._followed.like)

    @property
    def departs_from_sheet(self) -> bool:
        """Whether the next hand would be of another game or other rules than the last one scored."""
        rows = self.rows()
        return bool(rows) and not self._has_rules_of(rows[-1].judgement.hand)

    def _has_rules_of(self, hand: Hand | None) -> bool:
        form = self.form.rules
        return hand is not None and (hand.game, rules_for(hand.game, hand.rules)) == (form.game, form.in_force)

    def standing_for(self, game: str) -> Standing | None:
        """Where a hand of this game would start from, if it joined the sheet."""
        rows = self.rows()
        would_join = rows and not rows[-1].after.champion and rows[-1].judgement.hand.game == game
        return rows[-1].after if would_join else None

    def _expected(self) -> Expected:
        table, hands, rows = read_table(self._visit), self._library.hands, self.rows()
        recent = [table.latest_hand or "", *self.hand_ids()[-1:], *table.waiting]
        latest = next(filter(hands.is_live, reversed(recent)), None)
        standing = rows[-1].after if rows and not rows[-1].after.champion else Standing()
        return Expected(hands.read(latest) if latest else None, standing)

    def add(self, hand_id: str) -> None:
        """Next hand (下一把). The hand goes on the sheet, unless it raises a question."""
        with self._library.files.transaction():
            if not self.has(hand_id):
                change_table(self._visit, waiting=(*read_table(self._visit).waiting, hand_id), latest_hand=hand_id)
            self._admit_waiting()

    def deal_again(self) -> None:
        """Set the form for the hand after the last one."""
        self.follow()
        self.form.stand_at(self._followed.standing)

    def _admit_waiting(self) -> None:
        for hand_id in self._waiting():
            if self._question_about(hand_id):
                return
            self._put_on_sheet(hand_id, [])

    def _waiting(self) -> list[str]:
        return list(filter(self._library.hands.is_live, read_table(self._visit).waiting))

    def question(self) -> Question | None:
        with self._library.files.transaction():
            waiting = self._waiting()
            return self._question_about(waiting[0]) if waiting else None

    def _question_about(self, hand_id: str) -> Question | None:
        rows, hand = self.rows(), self._library.hands.read(hand_id)
        if not rows:
            return None
        last, used = rows[-1].judgement.hand, read_table(self._visit).sheet_used
        seen = {name for row in rows for name in row.judgement.hand.players or ()}
        # Someone who comes back after sitting out needs no question.
        names = [name for name in new_names(last.players, hand.players) if name.new not in seen]
        doubtful = [name for name in names if not name.is_surely_the_same_person]
        doubts: dict[Doubt, object] = {
            "full": len(self._sheet().hands) >= MOST_HANDS,
            "won": rows[-1].after.champion,
            "other_game": last.game != hand.game,
            "long_break": used and now() - used > LONGEST_BREAK,
            "other_players": doubtful,
        }
        doubt = next((doubt for doubt, holds in doubts.items() if holds), None)
        return Question(hand_id, doubt, doubtful) if doubt else None

    def answer(self, question: Question, answer: Answer) -> None:
        with self._visit.notices.action():
            with self._library.files.transaction():
                if question.hand not in self._waiting():
                    return
                if answer == "new_sheet":
                    change_table(self._visit, sheet=None)
                if answer == "sheets_names":
                    self._rename_waiting({name.new: name.old for name in question.names})
                self._put_on_sheet(question.hand, question.names if answer == "new_names" else [])
                self._admit_waiting()
            self.follow()

    def _rename_waiting(self, names: Mapping[str, str]) -> None:
        for hand_id in self._waiting():
            self._library.hands.change(hand_id, partial(with_names, names), self._visit.cause("names"))

    def _sheet(self) -> Sheet:
        return self._library.sheets.find(self.sheet_id or "") or Sheet()

    def _put_on_sheet(self, hand_id: str, same_people: list[NewName]) -> None:
        visit, library = self._visit, self._library
        hand, sheet, earlier = library.hands.read(hand_id), self._sheet(), self.hand_ids()
        sheet_id = self.sheet_id if self.sheet_id and sheet.hands else new_id()
        if earlier:
            changed = new_names(library.hands.read(earlier[-1]).players, hand.players)
            names = [*same_people, *(name for name in changed if name.is_surely_the_same_person)]
            joining = Place(library, hand_id, sheet_id)
            rename(joining, names, visit.cause("names"))
            share_names(joining, visit.cause("names"))
        else:
            sheet = sheet.changed(heading=_heading_for(hand, sheet.heading))
        library.sheets.save(sheet_id, sheet.changed(hands=[*(id for id in sheet.hands if id != hand_id), hand_id]))
        waiting = [id for id in read_table(visit).waiting if id != hand_id]
        change_table(visit, sheet=sheet_id, waiting=waiting, sheet_used=now())
        visit.notices.say(visit.words("evening.added", count=len(earlier) + 1))
        if champion := self.rows()[-1].after.champion:
            visit.notices.say(visit.words.about(hand.players)("match.won", seats=(champion, partner(champion))))

    def start_afresh(self, sheet_id: str) -> None:
        """The sheet stays in the library."""
        with self._visit.notices.action(), self._library.files.transaction():
            if self.sheet_id == sheet_id:
                change_table(self._visit, sheet=None)
            self._visit.notices.say(self._visit.words("evening.afresh"), undo=partial(self._resume, sheet_id))

    def go_on(self) -> None:
        """To the next hand, which is entered in the same way as the last."""
        rows = self.rows()
        was_recorded = bool(rows) and not rows[-1].judgement.hand.figures
        self._visit.go_to("record" if was_recorded else "calculator")

    def can_resume(self, place: Place) -> bool:
        return place.library is self._library and place.sheet not in (None, self.sheet_id)

    def resume(self, sheet_id: str) -> None:
        """Go on with another sheet, such as one begun on another phone."""
        with self._visit.notices.action():
            self._resume(sheet_id)
            self._visit.notices.say(self._visit.words("evening.resumed"))

    def _resume(self, sheet_id: str) -> None:
        change_table(self._visit, sheet=sheet_id, sheet_used=now())


def _heading_for(first: Hand, heading: MatchHeading) -> MatchHeading:
    """A table may begin at any level."""
    banker = judge(first).contract.banker or 1
    start = Standing().with_level(banker, first.level) if first.level else Standing()
    if first.defenders_level:
        start = start.with_level(NEXT_SEAT[banker], first.defenders_level)
    return heading.changed(levels=start.levels, date=first.date)
