import pytest

from replay.library.store import MemoryStore
from replay.workspace.half_typed import half_typed, take_up
from replay.workspace.visit import Visitor
from tests.workspace.visiting import go_to, new_tab, numbered, reloaded


def asking(game="shengji", trump="H"):
    tab = go_to(new_tab(MemoryStore(), Visitor()), "trick")
    tab.evening.form.game, tab.trick.trump = game, trump
    return tab


def tap(tab, keys):
    taps = numbered("trick", [f"card:{key}" if key.isupper() else key for key in keys.split()])
    tab.trick.hear(tab.evening.form, taps)
    return taps


def keypad(tab):
    return tab.trick.keypad(tab.evening.form, tab.words)


def ruling(tab):
    return " ".join(sentence["text"] for sentence in keypad(tab)["ruling"])


def played(tab):
    return [place["played"] for place in keypad(tab)["places"]]


def test_a_follow_of_the_leads_size_moves_on_to_the_next_seat():
    tab = asking()
    tap(tab, "SK SK next S4 S4 H3 H3 S5 S6")
    assert played(tab) == ["SK SK", "S4 S4", "H3 H3", "S5 S6"]
    assert ruling(tab).startswith("Third wins 25 points: trumped")
    assert [place["mark"] for place in keypad(tab)["places"]] == ["legal", "legal", "depends", "depends"]


def test_next_after_every_play_skips_nobody():
    tab = asking("sandayi")
    tap(tab, "S9 next SK next SA next S5 next")
    assert played(tab) == ["S9", "SK", "SA", "S5"]


def test_where_there_are_bombs_a_play_stays_open_until_next():
    tab = asking("shuangkou")
    tap(tab, "S9 S9 next S3 C3 D3 H3 next SA SA")
    assert played(tab)[1:3] == ["S3 C3 D3 H3", "SA SA"]
    assert ruling(tab).startswith("Second is winning so far: bomb")


@pytest.mark.parametrize("before", ["", "S4 S4", "S4 S4 S6 S6"])
def test_half_a_follow_is_not_called_too_short_until_it_is_left(before):
    tab = asking()
    tap(tab, f"SK SK next {before} S9")
    assert "instead of 2" not in ruling(tab)
    tap(tab, "next")
    assert "instead of 2" in ruling(tab)


def test_a_held_card_turns_a_doubt_into_a_revoke_and_undo_takes_it_back():
    tab = asking()
    tap(tab, "SA next C4 seat:2 keeping S9")
    assert "Second did not follow spades, playing ♣4 while holding ♠9." in ruling(tab)
    tap(tab, "undo")
    assert "legal if he had no spades" in ruling(tab)


def test_taps_that_arrive_twice_act_once():
    tab = asking()
    tab.trick.hear(tab.evening.form, tap(tab, "SA"))
    assert played(tab)[0] == "SA"


def test_a_card_cannot_be_tapped_more_often_than_the_deck_has_it():
    tab = asking()
    tap(tab, "SA SA SA")
    assert played(tab)[0] == "SA SA"
    tab.evening.form.game = "sandayi"
    assert "deck has 1 of ♠A" in ruling(tab)


def test_cards_wait_for_the_trump():
    tab = asking(trump=None)
    tap(tab, "SA next H3")
    assert "Choose the trump" in ruling(tab)
    tab.trick.trump = "H"
    assert "Second is winning so far" in ruling(tab)


def test_the_trick_its_game_and_its_undo_outlast_a_reload():
    tab = asking()
    tap(tab, "SA next H3 clear")
    again = reloaded(tab)
    take_up(again, half_typed(tab))
    tap(again, "undo")
    assert (again.evening.form.game, played(again)[:2]) == ("shengji", ["SA", "H3"])
    assert "Second is winning so far" in ruling(again)
