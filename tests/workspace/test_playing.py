"""Games against the engine, as a visitor plays them."""

import json

import pytest

from replay.library.folder import FolderStore
from replay.practice.course import Course
from replay.practice.game_view import about_the_deal, closing_blocks
from replay.record.invented import has_invented_cards
from replay.record.step import Step
from replay.workspace import after_a_game
from replay.workspace.playing import MOST_GAMES_KEPT, Press
from replay.workspace.unfinished import unfinished
from replay.workspace.visit import Visitor
from tests.support import hand, sample
from tests.viewer.studies import ENDING
from tests.workspace.visiting import club_totals, errors, new_tab, reloaded, said, saved, stored

# The banker's ♠A takes the ♠5. His ♠3 then falls to the ♠K, which digs the ♦10: 50 + 10 + 2 × 10 = 80, and he loses.
# With the ♠3 first, a plain defender takes it with the ♠K and the ♠5, and the ♠A keeps the kitty: 65, and he wins.
LOST = hand("sandayi", "1 SA | 2 S4 | 3 S5 | 4 S6", "1 S3 | 2 SK | 3 C3 | 4 C4", **ENDING)


def view(tab):
    while not tab.playing.follow():
        pass
    game = tab.playing.game
    return tab.playing.view(game, Course(game.start, game.moves))


def press(tab, key, cards=None, on=None):
    seen = on or view(tab)
    tab.playing.hear(Press(seen["game"], seen["version"], key, cards and tuple(cards.split())))
    return view(tab)


def last_frame(tab):
    return view(tab)["table"]["lines"][""]["frames"][-1]


def sit_down(tab, record=LOST, seat=1, after=None):
    hand_id = saved(tab, record)
    if after:
        tab.open.seek_to(Step(after))
    tab.playing.choose_seat(seat)
    tab.playing.begin_here(tab.playing.next_id)
    return hand_id


def play_by_hints(tab):
    while view(tab)["prompt"]:
        seen = view(tab)
        if seen["options"]:
            press(tab, seen["options"][0]["key"])
        else:
            press(tab, "cards", press(tab, "hint")["said"]["cards"])


def closing(tab):
    game = tab.playing.game
    return [block.text for block in closing_blocks(game, Course(game.start, game.moves), tab.playing.words_for(game))]


def test_the_end_is_compared_with_the_table_and_saved_as_a_variation(tab):
    hand_id = sit_down(tab)
    press(tab, "cards", "S3")
    press(tab, "cards", "SA")
    own, real, parted, _ = closing(tab)
    assert "65" in own and "+3" in own and "80" in real and "-3" in real
    assert "trick 1, with ♠3 in place of ♠A" in parted
    for _ in range(2):
        after_a_game.keep_as_variation(tab, tab.playing.game)
    (variation,) = stored(tab, hand_id).variations
    assert (variation.at, variation.plays[0].cards, len(variation.plays)) == ("1.1", ("S3",), 8)
    assert stored(tab, hand_id).tricks == LOST.tricks


def test_an_illegal_play_is_explained_with_the_cards_and_changes_nothing(tab):
    sit_down(tab, seat=3)
    before = last_frame(tab)
    refused = press(tab, "cards", "C3")["said"]
    assert refused["tone"] == "mistake" and "♣3" in refused["text"] and "♠5" in refused["text"]
    assert last_frame(tab) == before


@pytest.mark.parametrize("cards", ["SK", "SA SA", "nonsense"])
def test_cards_that_are_not_held_are_refused_without_naming_their_holder(tab, cards):
    sit_down(tab)
    press(tab, "cards", cards)
    assert tab.playing.game.moves == ()
    assert "seat 2" not in said(tab).lower()


def test_a_failed_throw_is_explained_until_the_next_move_without_naming_who_stopped_it(tab):
    sit_down(tab, hand("sandayi", hands="SA S3 C9 | SK S4 C8 | S5 C3 C7 | S6 C4 C6", buried="D10 D3 D4 D6"))
    told = press(tab, "cards", "SA S3")["said"]["text"]
    assert "♠A ♠3 failed" in told and "play ♠3" in told and "♠K" not in told
    assert view(reloaded(tab))["said"]["text"] == told


def test_an_ending_without_a_kitty_says_so_and_keeps_its_own_variation(tab):
    hand_id = sit_down(tab, hand("sandayi", hands=ENDING["hands"], finished=False))
    assert "kitty was dealt at random" in about_the_deal(tab.playing.game, tab.words)
    play_by_hints(tab)
    after_a_game.keep_as_variation(tab, tab.playing.game)
    assert len(stored(tab, hand_id).variations) == 1 and stored(tab, hand_id).buried is None


def test_a_take_back_undoes_the_replies_too_even_after_the_end(tab):
    sit_down(tab)
    at_the_start = last_frame(tab)
    press(tab, "cards", "SA")
    after_one = last_frame(tab)
    press(tab, "cards", "S3")
    assert "result" in last_frame(tab)
    press(tab, "take_back")
    assert last_frame(tab) == after_one
    assert not press(tab, "take_back")["can_take_back"]
    assert last_frame(tab) == at_the_start


def test_a_press_acts_once_and_one_from_a_stale_tab_not_at_all(tab):
    sit_down(tab)
    other, stale = reloaded(tab), view(tab)
    press(tab, "cards", "SA", on=stale)
    moves = tab.playing.game.moves
    press(tab, "cards", "SA", on=stale)
    press(other, "cards", "S3", on=stale)
    press(other, "take_back", on=stale)
    assert tab.playing.game.moves == moves and last_frame(other) == last_frame(tab)


def test_a_reload_and_a_restart_resume_and_the_link_holds_no_card(tab, store):
    tab.shelf.pick(tab.shelf.linked("sample.single-dig"))
    tab.playing.begin_at_the_lead(tab.playing.next_id)
    press(tab, "cards", press(tab, "hint")["said"]["cards"])
    assert set(tab.link()) == {"page", "lang", "item"}
    restarted = new_tab(FolderStore(store.folder), Visitor(tab.visit.visitor.id), tab.link())
    assert last_frame(reloaded(tab)) == last_frame(restarted) == last_frame(tab)
    assert "game" in [left.kind for left in unfinished(restarted)]
    assert new_tab(store, Visitor(), tab.link()).playing.game is None


def test_the_pages_data_has_no_card_of_another_seat(tab):
    sit_down(tab, seat=2)
    frames = json.dumps(view(tab)["table"]["lines"][""]["frames"][0] | {"counter": None})
    assert "SK" in frames and not any(card in frames for card in ("SA", "S3", "S5", "C3", "S6", "C4", "D10"))


@pytest.mark.parametrize("game", ["sandayi", "shuangkou"])
def test_a_fresh_deal_is_played_to_a_review_that_counts_in_no_standings(tab, game):
    tab.playing.chosen_game = game
    tab.playing.rng.seed(1)
    for _ in range(2):
        tab.playing.deal("a" * 20)
    assert len(tab.playing.games()) == 1
    play_by_hints(tab)
    after_a_game.review(tab, tab.playing.game)
    assert tab.open.panel == "review" and tab.open.judgement.complete and not tab.open.judgement.violations
    tab.editor.save()
    assert club_totals(tab.visit.library) == {}


def test_the_auction_of_a_recorded_deal_can_be_done_again(tab):
    record = sample("single-dig")
    sit_down(tab, record, seat=record.bids[0].seat)
    assert view(tab)["options"][-1]["key"] == "pass"
    assert tab.playing.game.start.deal == record.deal


def test_dealt_cards_stay_out_of_a_remembered_hand(tab):
    record = sample("lost-from-memory")
    hand_id = saved(tab, record)
    before = stored(tab, hand_id)
    tab.playing.begin_at_the_lead(tab.playing.next_id)
    assert tab.playing.game.origin.fitted
    play_by_hints(tab)
    after_a_game.keep_as_variation(tab, tab.playing.game)
    assert stored(tab, hand_id) == before and not errors(tab)
    assert has_invented_cards(tab.open.hand) and tab.open.hand.variations and "copy" in said(tab)


def test_a_game_outlasts_a_change_to_its_hand_and_is_kept_on_a_copy(tab, other_tab):
    hand_id = sit_down(tab)
    press(tab, "cards", "S3")
    other_tab.collection.open_hand(hand_id)
    other_tab.editor.edit(lambda hand: hand.changed(bid=85), "correction", "")
    press(tab, "cards", "SA")
    after_a_game.keep_as_variation(tab, tab.playing.game)
    assert (stored(tab, hand_id).bid, stored(tab, hand_id).variations) == (85, ())
    assert (tab.open.hand.bid, len(tab.open.hand.variations)) == (75, 1)


def test_a_game_that_is_given_up_can_be_taken_up_again(tab):
    sit_down(tab)
    press(tab, "cards", "S3")
    before = last_frame(tab)
    tab.playing.give_up(tab.playing.game)
    assert tab.playing.games() == []
    tab.notices.undo()
    assert last_frame(tab) == before


def test_untouched_games_make_room_before_played_ones_do(tab):
    sit_down(tab)
    press(tab, "cards", "S3")
    unfinished_game = tab.playing.game
    tab.playing.again(tab.playing.next_id, unfinished_game)
    play_by_hints(tab)
    finished_game = tab.playing.game
    for _ in range(MOST_GAMES_KEPT):
        tab.playing.again(tab.playing.next_id, unfinished_game)
    kept = {game.id for game in tab.playing.games()}
    assert len(kept) == MOST_GAMES_KEPT and {unfinished_game.id, finished_game.id} < kept
