"""Whatever Share offers, with names and without."""

import html
import unicodedata

import pytest

import replay
from replay.library.roster import Roster, roster_from_text, save_roster
from replay.record.anonymous import Placeholders, without_names
from replay.record.study import ENGINE
from replay.referee.match import score_sheet
from replay.report import sendable
from replay.workspace.visit import Visitor
from tests.codes import book_in
from tests.library.building import match_of, result
from tests.support import hand, koudi, sample, sample_path
from tests.workspace.visiting import new_tab, reloaded, saved

PLAYERS = ["Ａlfa", "Bravo", "甲甲", "Délta"]
NAMES = ("alfa", "bravo", "甲甲", "délta", "echo", "foxtrot", "golf", "hotel")
GOSSIP = "ALFA, ｂｒａｖｏ, 甲甲, DE\u0301LTA, echo, FoxTrot, golf and Hotel"
PAGES = (
    sendable.verdict_for_chat,
    sendable.match_for_chat,
    sendable.hand_for_chat,
    sendable.record_for_chat,
    sendable.verdict_page,
    sendable.lesson_page,
    sendable.match_page,
)


def gossipy_match():
    """Echo joins for the second hand, Foxtrot writes, Golf decides, and Hotel is the roster's name for Bravo."""
    played = sample("single-dig")
    lead = played.tricks[0][0]
    note = {"text": {"zh": GOSSIP, "en": GOSSIP}, "author": "Foxtrot"}
    quiz = {"at": f"1.{lead.seat}", "answers": [lead.cards], "prompt": GOSSIP, "note": GOSSIP, "author": "Foxtrot"}
    variation = {"at": quiz["at"], "plays": [lead], "author": "Foxtrot", "notes": [note | {"at": quiz["at"]}]}
    first = played.changed(
        players=PLAYERS,
        id="alfa-1",
        title=GOSSIP,
        tags=["bravo"],
        notes=[note],
        quizzes=[quiz],
        variations=[variation],
        incidents=[{"text": GOSSIP, "seat": 1}],
        decision={"winner": "banker", "reason": GOSSIP, "by": "Golf"},
        x_scribe="Alfa",
    )
    second = result(players=["BRAVO", "Echo", "Ａlfa", "甲甲"])
    return match_of(first, second, title=GOSSIP, id="bravo-night", players=PLAYERS)


def names_in(made):
    text = made.decode() if isinstance(made, bytes) else str(made)
    if 'openBook("' in text:  # its data is compressed, and letters in that could spell a name by chance
        text = text.partition('openBook("')[0] + str(book_in(text))
    plain = unicodedata.normalize("NFKC", html.unescape(text)).lower()
    return {name for name in NAMES if name in plain}


@pytest.fixture
def sharing(tab):
    save_roster(tab.visit.library.files, roster_from_text("Hotel, Bravo"), Roster())
    saved(tab, gossipy_match())
    return tab.sharing


@pytest.mark.parametrize("make", [*PAGES, *(file.contents for file in sendable.FILES.values())])
def test_each_thing_has_names_until_the_switch_is_on(sharing, make):
    assert names_in(make(sharing.shared()))
    sharing.hide_names(True)
    assert names_in(make(sharing.shared())) == set()


def test_an_earlier_version_loses_the_names_that_it_had_then(tab, sharing):
    earlier = tab.open.hand.changed(players=["India", *PLAYERS[1:]], title="india and ALFA")
    assert sharing.as_shared(earlier) == earlier
    sharing.hide_names(True)
    text = replay.dumps(sharing.as_shared(earlier))
    assert (names_in(text), "india" in text.lower()) == (set(), False)


@pytest.mark.parametrize("file", ["json", "txt"])
def test_each_person_keeps_one_placeholder_and_their_total(tab, file):
    tables = ("Al 乙 丙 丁", "乙 戊 AL 丙", "己 Al 戊 丁")
    saved(tab, match_of(*(result(players=players.split()) for players in tables)))
    tab.sharing.hide_names(True)
    match = replay.loads(sendable.FILES[file].contents(tab.sharing.shared())).match
    assert [" ".join(each.players) for each in match.hands] == ["东 南 西 北", "南 玩家5 东 西", "玩家6 东 玩家5 北"]
    # Seat 1 takes 3 each time, and the others pay 1.
    assert score_sheet(match)[-1].totals == {"东": 1, "南": 2, "西": -2, "北": -2, "玩家5": -2, "玩家6": 3}


@pytest.mark.parametrize(
    ("players", "note", "nameless"),
    [
        ("Al 乙 丙 丁", "Always watch ＡＬ, al's 乙（对）", "Always watch 东, 东's 南（对）"),
        ("甲 甲乙 丙 丁", "甲乙比甲快", "南比东快"),
        ("南 东 丙 丁", "东西给南和丙", "东西给南和西"),
        ("乙 东 丙 丁", "乙压东", "南压东"),
        ("A 7 丙 丁", "A led ♠A and 7 had 75", "东 led ♠A and 南 had 75"),
        ("a.b (c 丙 丁", "a.b axb (C", "东 axb 南"),
    ],
)
def test_only_names_are_replaced(players, note, nameless):
    assert without_names(hand(players=players.split(), notes=[{"text": note}])).notes[0].text == nameless


def test_four_people_stay_four_and_empty_seats_stay_empty():
    assert without_names(hand(players=["Al", "AL", "丙", "丁"])).players == ("东", "南", "西", "北")
    assert without_names(hand(players=["", "Al", "", ""])).players == ("", "南", "", "")


def test_the_engine_still_signs_its_notes():
    assert without_names(hand(notes=[{"text": "♠A", "author": ENGINE}])).notes[0].author == ENGINE


def test_the_longest_note_survives_a_longer_placeholder():
    late = hand(players=list("戊乙丙丁"), notes=[{"text": "戊" * 5000}])
    assert Placeholders([result(), late]).hidden(late).notes[0].text.startswith("玩家5玩家5")


def test_the_switch_holds_for_the_browser_and_no_other(tab, other_tab, store):
    tab.sharing.hide_names(True)
    saved(tab, result())
    after_a_restart = new_tab(store, Visitor(tab.visit.visitor.id))
    assert [each.sharing.hides_names for each in (tab, reloaded(tab), other_tab, after_a_restart)] == [True] * 4
    assert not new_tab(store, Visitor()).sharing.hides_names


@pytest.mark.parametrize("when_drawn", [True, False])
def test_a_button_hides_names_if_the_switch_was_on_when_it_was_drawn_or_pressed(sharing, other_tab, when_drawn):
    sharing.hide_names(when_drawn)
    press = sharing.for_a_press()
    other_tab.sharing.hide_names(not when_drawn)
    assert names_in(replay.dumps(press().record)) == set()


def test_the_command_hides_everyone_in_the_match(tmp_path):
    replay.dump(gossipy_match(), tmp_path / "match.json")
    koudi("export", tmp_path / "match.json", "-o", tmp_path / "out.html", "--no-names")
    # Only a library's roster knows who Hotel is.
    assert names_in((tmp_path / "out.html").read_bytes()) == {"hotel"}


def test_the_command_exports_a_match_whole_unless_one_hand_is_asked_for(tmp_path):
    out = tmp_path / "out.html"
    koudi("export", sample_path("match"), "-o", out)
    chapters = book_in(out.read_text("utf-8"))["chapters"]
    assert [chapter["replay"] is None for chapter in chapters] == [
        bool(each.figures) for each in replay.load(sample_path("match"))
    ]
    koudi("export", sample_path("match"), "-o", out, "--hand", 2)
    assert "startReplay(" in out.read_text("utf-8")
