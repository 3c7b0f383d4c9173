"""Two tabs of one browser use one library in any order, and a plain model says what must then be true."""

import shutil
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from replay.library.backup import backup, restore
from replay.library.folder import FolderStore
from replay.library.library import Library
from replay.library.store import MemoryStore
from replay.library.trash import Deleted
from replay.workspace.correction_forms import DetailsForm, TotalsForm
from replay.workspace.places import Place
from replay.workspace.visit import Visitor
from tests.workspace import visiting
from tests.workspace.visiting import PLAYERS

BID = 75
# The last two tricks of a hand that seat 1 banks. Seat 2 takes the last, and with it ♠K.
ENDING = {"hands": [["SA", "S3"], ["S4", "SK"], ["S6", "S7"], ["S8", "S9"]], "leader": 1}
BURIED = ["C3", "C4", "C6", "C7"]
TAPS = ["card:SA", "done", "card:S4", "card:S6", "card:S8", "card:S3", "card:SK", "card:S7", "card:S9"]
POINTS_IN_ENDING = 10
NOTHING = dict.fromkeys(PLAYERS, 0)

tabs = st.sampled_from([0, 1])
presses = st.sampled_from([1, 2])
points = st.sampled_from([30, 65, 80])
edits = st.one_of(
    st.tuples(st.just("points"), points),
    st.tuples(st.just("decided"), st.sampled_from(["banker", "defenders"])),
    st.tuples(st.sampled_from(["note", "title"]), st.sampled_from(["a", "b", "c"])),
)


@dataclass
class ModelHand:
    """`taps` is None for a hand from the calculator. An edit is who made it, and its fields before and after."""

    facts: dict
    taps: int | None = None
    state: str = "live"
    edits: list = field(default_factory=list)
    rivals: list = field(default_factory=list)

    def change(self, by, **facts):
        after = {name: value for name, value in facts.items() if self.facts[name] != value}
        if after:
            self.edits.append((by, {name: self.facts[name] for name in after}, after))
            self.facts |= after

    @property
    def payments(self):
        """An unfinished hand has no stakes, even if its winner has been decided."""
        if self.taps not in (None, len(TAPS)):
            return None
        total = self.facts["points"] + (POINTS_IN_ENDING if self.taps else 0)
        winner = self.facts["decided"] or ("defenders" if total >= BID else "banker")
        stake = 1 if winner == "banker" else -1
        return [3 * stake if seat == self.facts["banker"] else -stake for seat in (1, 2, 3, 4)]


def totals(hands):
    paid = [hand.payments for hand in hands if hand.state == "live" and hand.payments]
    return {name: sum(payments[seat] for payments in paid) for seat, name in enumerate(PLAYERS)}


def facts_of(hand):
    return {
        "points": (hand.figures or hand.position).defender_points,
        "banker": hand.banker,
        "decided": hand.decision and hand.decision.winner,
        "note": "".join(note.text for note in hand.notes),
        "title": hand.title.zh if len(hand.title.zh) == 1 else "",
    }


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.hands, self.sheet, self.recording, self.backups = {}, [], None, []
        self.links = [{}, {}]
        self.rows, self.standings = [], {}
        self.start_server()

    def teardown(self):
        shutil.rmtree(self.folder)

    def start_server(self):
        visitor = Visitor("browser")
        self.tabs = [visiting.new_tab(FolderStore(self.folder), visitor, link) for link in self.links]
        self.seen = [None, None]
        for number in (0, 1):
            self.draw(number)

    def draw(self, number):
        """A tab shows the latest version only once its page is drawn again."""
        tab = self.tabs[number]
        tab.refresh()
        shown = self.hands.get(tab.open.place.hand)
        self.seen[number] = shown and dict(shown.facts)

    def ids(self, *states):
        return [id for id, hand in self.hands.items() if hand.state in states]

    def pick(self, data, *states):
        ids = self.ids(*states)
        return ids[data.draw(st.integers(0, len(ids) - 1))]

    def with_a_hand_open(self):
        return [number for number, tab in enumerate(self.tabs) if tab.open.place.hand in self.ids("live", "deleted")]

    def is_recording(self):
        return self.recording in self.ids("live")

    @initialize(points=points)
    def both_tabs_show_the_first_hand(self, points):
        self.calculate(0, "next_hand", 1, points, 1)
        for number in (0, 1):
            visiting.look_at(self.tabs[number], self.sheet[0])
            self.draw(number)

    @rule(
        number=tabs,
        button=st.sampled_from(["next_hand", "open_verdict"]),
        banker=st.sampled_from([1, 2]),
        points=points,
        presses=presses,
    )
    def calculate(self, number, button, banker, points, presses):
        tab = self.tabs[number]
        id = visiting.type_figures(tab, points, banker)
        for _ in range(presses):
            getattr(tab.calculator, button)(id)
        facts = {"points": points, "banker": banker, "decided": None, "note": "", "title": ""}
        self.hands.setdefault(id, ModelHand(facts)).change(tab, points=points, banker=banker)
        if button == "next_hand":
            self.sheet.append(id)
        self.draw(number)

    @precondition(lambda self: not self.is_recording())
    @rule(number=tabs, points=points, presses=presses)
    def start_recording(self, number, points, presses):
        tab = self.tabs[number]
        self.recording = visiting.start_recording(tab)
        hands = tab.visit.library.hands
        ending = ENDING | {"defender_points": points}
        hands.write(self.recording, hands.read(self.recording).changed(position=ending, buried=BURIED))
        for _ in range(presses - 1):
            tab.recorder.start(self.recording)
        facts = {"points": points, "banker": 1, "decided": None, "note": "", "title": ""}
        self.hands[self.recording] = ModelHand(facts, taps=0)
        self.draw(number)

    @precondition(is_recording)
    @rule(number=tabs, count=st.sampled_from([3, 9]), presses=presses, takes_one_back=st.booleans())
    def record(self, number, count, presses, takes_one_back):
        tab, hand = self.tabs[number], self.hands[self.recording]
        keys = TAPS[hand.taps : hand.taps + count]
        if not keys:
            for _ in range(presses):
                tab.recorder.next_hand(self.recording)
            self.sheet.append(self.recording)
            self.recording = None
        else:
            taps = visiting.numbered(self.recording, keys + ["undo"] * takes_one_back)
            for _ in range(presses):
                tab.recorder.hear(taps)
            hand.taps += len(keys) - takes_one_back
        self.draw(number)

    @precondition(lambda self: self.ids("live"))
    @rule(numbers=st.sampled_from([[0], [1], [0, 1]]), data=st.data())
    def look(self, numbers, data):
        id = self.pick(data, "live")
        for number in numbers:
            visiting.look_at(self.tabs[number], id)
            self.draw(number)

    @precondition(with_a_hand_open)
    @rule(edit=edits, presses=presses, data=st.data())
    def edit(self, edit, presses, data):
        number = data.draw(st.sampled_from(self.with_a_hand_open()))
        tab, (name, value) = self.tabs[number], edit
        hand, seen = self.hands[tab.open.place.hand], self.seen[number][name]
        press_again = self.make_edit(tab, name, value)
        if presses > 1:
            press_again()
        assert visiting.errors(tab) == []
        if hand.facts[name] == seen:
            hand.change(tab, **{name: value})
        elif value not in (seen, hand.facts[name]):
            hand.rivals.append((name, value))
        self.draw(number)

    @rule(first=edits, second=edits, data=st.data())
    def both_edit_at_once(self, first, second, data):
        if self.ids("live"):
            self.look([0, 1], data)
            for edit in (first, second):
                self.edit(edit, 1, data)

    @staticmethod
    def make_edit(tab, name, value):
        hand = tab.open.hand
        if name == "note":
            typing = visiting.write(tab, value)
            return lambda: tab.coach.hear(typing)
        if name == "decided":
            draft = visiting.decide(tab, value)
        elif name == "title":
            tab.visit.language = "zh"
            draft = visiting.fill_in(tab, DetailsForm.of(hand, tab.words), title=value)
        elif hand.figures:
            draft = visiting.fill_in(tab, TotalsForm.of(hand), defender_points=value)
        else:
            position = hand.position.changed(defender_points=value)
            tab.editor.edit(lambda seen: seen.changed(position=position), "correction")
            return lambda: None
        return lambda: tab.editor.apply(draft, "correction")

    @precondition(lambda self: any(self.hands[id].rivals for id in self.ids("live")))
    @rule(number=tabs, take_rival=st.booleans(), presses=presses)
    def choose(self, number, take_rival, presses):
        id = next(id for id in self.ids("live") if self.hands[id].rivals)
        tab, hand = visiting.look_at(self.tabs[number], id), self.hands[id]
        rival, _ = tab.editor.rivals()[0]
        name, value = next(each for each in hand.rivals if facts_of(rival.hand)[each[0]] == each[1])
        for _ in range(presses):
            tab.editor.choose(rival, take_rival=take_rival)
        hand.rivals.remove((name, value))
        if take_rival:
            hand.change(tab, **{name: value})
        waiting = [facts_of(other.hand) for other, _ in tab.editor.rivals()]
        if not any(facts[name] == value for facts in waiting):  # the same rival twice is listed once
            hand.rivals = [each for each in hand.rivals if each != (name, value)]
        self.draw(number)

    @precondition(with_a_hand_open)
    @rule(presses=presses, data=st.data())
    def undo(self, presses, data):
        number = data.draw(st.sampled_from(self.with_a_hand_open()))
        self.draw(number)
        tab = self.tabs[number]
        hand, offered = self.hands[tab.open.place.hand], tab.editor.last_edit()
        assert bool(offered) == bool(hand.edits)
        if not offered:
            return
        for _ in range(presses):
            tab.editor.undo(offered.last.id)
        places = [place for place, (by, _, _) in enumerate(hand.edits) if by is tab]
        place = places[-1] if places else -1
        _, before, after = hand.edits[place]
        changed_since = any(hand.facts[name] not in (before[name], after[name]) for name in after)
        assert bool(visiting.errors(tab)) == changed_since
        if not changed_since:
            hand.facts |= before
            del hand.edits[place]
        self.draw(number)

    @precondition(lambda self: self.ids("live"))
    @rule(number=tabs, presses=presses, undoes=st.booleans(), data=st.data())
    def delete(self, number, presses, undoes, data):
        tab, id = self.tabs[number], self.pick(data, "live")
        for _ in range(presses):
            tab.collection.delete(Place(tab.visit.library, id))
        if undoes:
            for _ in range(presses):
                tab.notices.undo()
        else:
            self.hands[id].state = "deleted"
        self.draw(number)

    @precondition(lambda self: self.ids("deleted"))
    @rule(number=tabs, presses=presses, data=st.data())
    def put_back(self, number, presses, data):
        id = self.pick(data, "deleted")
        for _ in range(presses):
            self.tabs[number].collection.put_back(Deleted(id))
        self.hands[id].state = "live"
        self.draw(number)

    @precondition(lambda self: self.ids("deleted") and self.recording not in self.ids("deleted"))
    @rule(number=tabs)
    def empty_the_trash(self, number):
        tab = self.tabs[number]
        tab.collection.empty_trash(tab.visit.library.trash.contents())
        for id in self.ids("deleted"):
            self.hands[id].state = "destroyed"
        self.sheet = [id for id in self.sheet if self.hands[id].state != "destroyed"]
        for each in (0, 1):
            self.draw(each)

    @rule()
    def restart(self):
        self.links = [tab.link() for tab in self.tabs]
        self.start_server()

    @rule(number=tabs)
    def back_up(self, number):
        data = backup(self.tabs[number].visit.library)
        elsewhere = Library(MemoryStore())
        restore(elsewhere, data)
        assert NOTHING | visiting.club_totals(elsewhere) == totals(self.hands.values())
        hands = deepcopy(self.hands, {id(tab): tab for tab in self.all_editors()})
        self.backups.append((data, hands, list(self.sheet)))

    def all_editors(self):
        return [by for hand in self.hands.values() for by, _, _ in hand.edits]

    @precondition(lambda self: self.backups)
    @rule(number=tabs, presses=presses)
    def restore_the_latest_backup(self, number, presses):
        """It brings back what has been deleted since, and undoes no edit."""
        data, hands, sheet = self.backups[-1]
        self.sheet += [hand_id for hand_id in sheet if hand_id not in self.sheet]
        for _ in range(presses):
            self.tabs[number].collection.restore(data)
        for hand_id, then in hands.items():
            if self.hands[hand_id].state == "destroyed":
                self.hands[hand_id] = deepcopy(then, {id(by): by for by, _, _ in then.edits})
            elif then.state == "live":
                self.hands[hand_id].state = "live"
        self.draw(number)

    @invariant()
    def the_sheet_and_the_standings_agree_with_the_model(self):
        for tab in self.tabs:
            on_sheet = [id for id in self.sheet if self.hands[id].state == "live"]
            assert sorted(tab.evening.hand_ids()) == sorted(on_sheet)
            assert NOTHING | visiting.sheet_totals(tab) == totals(self.hands[id] for id in on_sheet)
        rows = tab.visit.library.contents().rows
        if rows != self.rows:  # the standings are slow to work out, and depend on these alone
            self.rows, self.standings = rows, visiting.club_totals(tab.visit.library)
        assert NOTHING | self.standings == totals(self.hands.values())

    @invariant()
    def no_edit_is_lost(self):
        library = self.tabs[0].visit.library
        assert {row.key for row in library.contents().rows} == set(self.ids("live"))
        for id in self.ids("live", "deleted"):
            hand, model = library.hands.read(id), self.hands[id]
            assert facts_of(hand) == model.facts
            assert sum(map(len, hand.tricks)) == max(0, (model.taps or 0) - 1)
            waiting = [facts_of(rival.hand) for rival in library.hands.rivals(id)]
            assert len(waiting) <= len(model.rivals)
            for name, value in model.rivals:
                assert any(facts[name] == value for facts in waiting)


TestEvening = Evening.TestCase
# Shrinking a failure here takes many minutes, and the steps as drawn are few enough to read.
TestEvening.settings = settings(max_examples=40, stateful_step_count=30, phases=[Phase.generate])
