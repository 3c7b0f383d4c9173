"""Properties of merged edits and of a hand's history."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import replay
from replay.library.content import content_of
from replay.library.history import Cause
from replay.library.merge import merge
from tests.library.building import ids, in_memory
from tests.support import hand, tricks

TRICKS = ["1 SA | 2 S3 | 3 S4 | 4 S6", "1 CA | 2 C3 | 3 C4 | 4 C6", "1 DA | 2 D3 | 3 D4 | 4 D6"]
texts = st.text(st.characters(codec="utf-8"), min_size=1, max_size=6) | st.sampled_from(["5", " a ", "```", "SA"])
own_values = st.recursive(
    st.none() | st.integers(2, 9) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["notes", "rules"]), inner),
    max_leaves=4,
)
# A hand as independent facts, so that the right merge can be worked out one fact at a time.
FACTS = {
    "bid": st.sampled_from([70, 75, 80]),
    "zh": texts,
    "en": texts,
    "first_player": st.sampled_from(["甲", "老甲", "阿甲"]),
    "second_player": st.sampled_from(["乙", "老乙", "阿乙"]),
    "first_lead": st.sampled_from(["SA", "SK", "SQ"]),
    "first_follow": st.sampled_from(["S3", "S7", "S8"]),
    "second_lead": st.sampled_from(["CA", "CK", "CQ"]),
    "throw_fine": st.sampled_from([None, 5, 10]),
    "contract": st.sampled_from([None, "banker_reaches_bid"]),
    "decision": st.none()
    | st.fixed_dictionaries({"reason": texts, "winner": st.sampled_from(["banker", "defenders"])}),
    "note_of_甲": st.none() | texts,
    "note_of_乙": st.none() | texts,
    "is_final": st.booleans(),
    "is_friday": st.booleans(),
    "x_own": own_values,
}
all_facts = st.fixed_dictionaries(FACTS)
some_facts = st.fixed_dictionaries({}, optional=FACTS)


def hand_with(facts):
    first = f"1 {facts['first_lead']} | 2 {facts['first_follow']} | 3 S4 | 4 S6"
    notes = {author: facts[f"note_of_{author}"] for author in "甲乙"}
    return hand(
        "sandayi",
        first,
        f"1 {facts['second_lead']} | 2 C3",
        bid=facts["bid"],
        title={"zh": facts["zh"], "en": facts["en"]},
        players=[facts["first_player"], facts["second_player"], "丙", "丁"],
        rules={name: facts[name] for name in ("throw_fine", "contract") if facts[name]},
        decision=facts["decision"],
        notes=[{"author": author, "text": text} for author, text in notes.items() if text],
        tags=[tag for tag in ("final", "friday") if facts[f"is_{tag}"]],
        x_own=[] if facts["x_own"] is None else facts["x_own"],
    )


def said(record):
    """Apart from the order of notes and tags."""
    content = content_of(record)
    return content | {field: sorted(content.get(field, []), key=repr) for field in ("notes", "tags")}


def differences(base, edit):
    return {
        name: value for name, value in edit.items() if said(hand_with(base | {name: value})) != said(hand_with(base))
    }


@settings(max_examples=200)
@given(all_facts, some_facts, some_facts)
def test_each_side_of_a_merge_has_all_its_own_edits_and_the_rest_of_the_others(base, mine, other):
    mine, other = differences(base, mine), differences(base, other)
    merged = merge(hand_with(base), hand_with(base | mine), hand_with(base | other))
    ours, theirs = said(hand_with(base | other | mine)), said(hand_with(base | mine | other))
    assert (said(merged.ours), said(merged.theirs)) == (ours, theirs)
    assert merged.collided == (ours != theirs)


plays = st.builds("{} {}".format, st.integers(1, 4), st.sampled_from(["SA", "SK", "S3"]))
any_play = st.lists(st.lists(plays, min_size=1, max_size=3).map(" | ".join), max_size=3)
played_hands = any_play.map(lambda lines: hand("sandayi", *lines))


def cards_by_place(record):
    numbered = enumerate(record.tricks)
    return {(number, place, play.cards) for number, trick in numbered for place, play in enumerate(trick)}


@settings(max_examples=300)
@given(played_hands, played_hands, played_hands)
def test_a_merge_is_the_same_from_either_side_and_neither_invents_nor_drops_a_card(base, ours, theirs):
    merged = merge(base, ours, theirs)
    assert list(map(content_of, merge(base, theirs, ours))) == list(map(content_of, reversed(merged)))
    assert cards_by_place(merged.ours) <= cards_by_place(ours) | cards_by_place(theirs)
    assert cards_by_place(ours) - cards_by_place(base) <= cards_by_place(merged.ours)


def test_a_correction_merges_with_tricks_recorded_meanwhile():
    corrected = TRICKS[0].replace("S3", "S5")
    merged = merge(*(hand("sandayi", *lines) for lines in ([TRICKS[0], "1 CA"], [corrected, "1 CA"], TRICKS)))
    assert merged.ours == merged.theirs == hand("sandayi", corrected, *TRICKS[1:])


@pytest.mark.parametrize("moved", [[TRICKS[2], *TRICKS[:2]], TRICKS[1:2], TRICKS[1::-1]])
def test_a_correction_never_lands_on_a_trick_that_took_anothers_place(moved):
    base, ours = hand("sandayi", *TRICKS[:2]), hand("sandayi", TRICKS[0].replace("S3", "S5"), TRICKS[1])
    theirs = hand("sandayi", *moved)
    assert merge(base, ours, theirs) == (ours, theirs)


def test_edits_that_cannot_both_be_true_collide():
    ours, theirs = hand(figures={"defender_points": 30}), hand().changed(tricks=tricks(TRICKS[0]))
    merged = merge(hand(), ours, theirs)
    assert (merged, merged.collided) == ((ours, theirs), True)


def test_the_users_own_field_is_one_value_whatever_it_holds():
    base, ours, theirs = (hand(x_own={"notes": [number]}) for number in (1, 2, 3))
    assert merge(base, ours, theirs) == (ours, theirs)


def edited_through(versions):
    library = in_memory(versions[0])
    (id,) = ids(library)
    saved = [library.hands.change(id, lambda _, new=new: new, Cause("correction")) for new in versions[1:]]
    return library.hands, id, [each.change for each in saved if each.change]


any_hands = all_facts.map(hand_with) | played_hands


@given(st.lists(any_hands, min_size=1, max_size=5))
def test_the_stored_history_gives_back_every_version(versions):
    hands, id, _ = edited_through(versions)
    distinct = [versions[0], *(new for old, new in pairwise(versions) if content_of(old) != content_of(new))]
    history = hands.history(id)
    assert list(history.contents()) == list(map(content_of, distinct))
    assert content_of(history.version(len(distinct) - 1)) == content_of(hands.read(id))


@given(st.lists(any_hands, min_size=2, max_size=5))
def test_undoing_every_edit_leads_back_to_the_first_version(versions):
    hands, id, changes = edited_through(versions)
    for change in reversed(changes):
        hands.undo(id, change, None)
    assert content_of(hands.read(id)) == content_of(versions[0])
    assert hands.history(id).undoable() == []


@given(all_facts, some_facts, some_facts)
def test_undo_takes_back_one_edit_and_no_other(base, first, second):
    first = differences(base, first)
    second = differences(base | first, second)
    hands, id, changes = edited_through([hand_with(facts) for facts in (base, base | first, base | first | second)])
    changed_again = differences(base, {name: second[name] for name in first.keys() & second.keys()})
    if changed_again:
        with pytest.raises(replay.RecordError):
            hands.undo(id, changes[0], None)
    elif first:
        hands.undo(id, changes[0], None)
    assert said(hands.read(id)) == said(hand_with(base | (first if changed_again else {}) | second))
