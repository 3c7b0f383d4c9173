"""Short ways to do what a visitor does. Each press is followed by the refresh that draws the next page."""

from replay.library.content import new_id
from replay.library.roster import Roster, with_people
from replay.library.statistics import seat_frame, standings
from replay.record.hand import Hand
from replay.record.step import Step
from replay.workspace.calculator import FiguresForm
from replay.workspace.coach import StepInLine, Typing
from replay.workspace.correction_forms import TotalsForm
from replay.workspace.dispute_forms import DecisionForm
from replay.workspace.pasting import Pasted
from replay.workspace.places import Place
from replay.workspace.recorder import Tap
from replay.workspace.workspace import Workspace

PLAYERS = ("甲", "乙", "丙", "丁")
COMPASS = ("东", "南", "西", "北")
# The defenders' points with which a bid of 75 is held, and lost.
HELD, LOST = 65, 80


def new_tab(store, visitor, link=None, language="en"):
    tab = Workspace(store, visitor, language)
    tab.follow_link(link or {})
    tab.refresh()
    return tab


def reloaded(tab):
    return new_tab(tab.visit.library.store, tab.visit.visitor, tab.link(), tab.visit.language)


def go_to(tab, page):
    tab.visit.go_to(page)
    tab.refresh()
    return tab


def said(tab):
    return " ".join(block.text for block in tab.notices.blocks)


def errors(tab):
    return [block.text for block in tab.notices.blocks if block.kind == "error"]


def look_at(tab, hand_id):
    tab.collection.open_hand(hand_id)
    tab.refresh()
    return tab


def saved(tab, record):
    """Puts a hand or a match in the library, and opens it."""
    address, _ = tab.visit.library.add([record] if isinstance(record, Hand) else record)
    tab.shelf.pick(Place(tab.visit.library, *address))
    tab.refresh()
    return address.hand


def stored(tab, hand_id):
    return tab.visit.library.hands.read(hand_id)


def paste(tab, text):
    box = go_to(tab, "paste").paste_box
    box.restored(Pasted())
    box.typed(text)
    return box


def type_figures(tab, points, banker=1, names=PLAYERS, game="sandayi", placings=""):
    """At a bid of 75, with an empty kitty. None leaves the banker or the names as the form has them."""
    form = go_to(tab, "calculator").evening.form
    form.game = game
    form.names[:] = names or form.names
    if banker:
        form.give_bank_to(banker)
    tab.calculator.figures = FiguresForm("75", str(points), "0", ["banker"], placings=placings)
    return tab.calculator.hand_id


def score(tab, points, **table):
    hand_id = type_figures(tab, points, **table)
    tab.calculator.next_hand(hand_id)
    tab.refresh()
    return hand_id


def start_recording(tab, banker=1, trump="H"):
    form = go_to(tab, "record").evening.form
    form.game, form.banker, form.names[:] = "sandayi", banker, PLAYERS
    vars(tab.recorder.setup).update(bid=75, trump=trump)
    hand_id = tab.recorder.setup.hand_id
    tab.recorder.start(hand_id)
    return hand_id


def numbered(hand_id, keys):
    sender = new_id()
    return [Tap(hand_id, sender, number, key) for number, key in enumerate(keys, 1)]


def tap(tab, keys):
    tab.recorder.hear(numbered(tab.recorder.progress().hand, keys))
    tab.refresh()


def edit(tab, *keys):
    """Taps in the editor, on the hand as this tab last showed it."""
    tab.hand_editor.hear(numbered(tab.hand_editor.editing.hand, keys))
    tab.refresh()


def fill_in(tab, form, kind="correction", **typed):
    draft = tab.editor.draft(form)
    vars(draft.form).update(typed)
    tab.editor.apply(draft, kind)
    return draft


def decide(tab, winner):
    return fill_in(tab, DecisionForm.of(tab.open.hand, tab.words), "dispute", winner=winner, reason="table talk")


def collide(tab, other_tab, hand_id):
    """The banker holds in the current version, and loses in the other."""
    for viewer, points in ((look_at(tab, hand_id), HELD - 5), (look_at(other_tab, hand_id), LOST)):
        fill_in(viewer, TotalsForm.of(viewer.open.hand), defender_points=points)
    ((rival, _),) = tab.editor.rivals()
    return rival


def write(tab, text, at="start", field="note"):
    step = StepInLine((), Step(at))
    typing = Typing(new_id(), field, step, tab.coach.texts(field).get(step, ""), text)
    assert tab.coach.hear(typing), said(tab)
    return typing


def is_offered_to_sheet(tab, hand_id):
    open = look_at(tab, hand_id).open
    return tab.evening.can_add(open.place, open.judgement)


def sheet_totals(tab):
    rows = tab.evening.rows()
    return dict(rows[-1].totals) if rows else {}


def club_totals(library):
    rows = with_people(library.contents().rows, Roster())
    return {line.player: line.payments for line in standings(seat_frame(rows))}


def assert_totals(tab, expected):
    for viewer in (tab, reloaded(tab)):
        assert sheet_totals(viewer) == club_totals(viewer.visit.library) == expected


def by_seat(*payments, names=PLAYERS):
    return dict(zip(names, payments, strict=True))
