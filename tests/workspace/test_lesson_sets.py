"""A coach builds a set, sends it out, and reads the codes."""

import json

import jsonschema
import pytest

from replay.library.backup import backup, restore
from replay.library.folder import FolderStore
from replay.practice.marking import result_blocks
from replay.record.step import Step
from replay.report.book import lesson_file
from replay.workspace.lesson_sets import TITLE
from replay.workspace.visit import Visitor
from tests.codes import book_in, code
from tests.support import ROOT, hand, sample
from tests.viewer.studies import ENDING, ending, variation
from tests.workspace.visiting import PLAYERS, errors, new_tab, reloaded, said, saved

SET, OTHER_SET = "a" * 20, "b" * 20
QUIZZED = ending(
    title="Keep the king",
    players=PLAYERS,
    quizzes=[{"at": "1.1", "answers": [["S3"]]}],
    variations=[variation("1.1", "1 S3 | 2 SK", quizzes=[{"at": "1.2", "answers": [["S4"]]}])],
)


def add(tab, record, set_id=SET):
    hand_id = saved(tab, record)
    tab.lesson_sets.add_hand(set_id, tab.open.place)
    return hand_id


def lesson_set(tab, set_id=SET):
    return tab.lesson_sets.all().by_id[set_id]


def hands_in(tab):
    return [chapter.hand for chapter in lesson_set(tab).in_use]


def handed_out(tab, set_id=SET):
    tab.homework.make_handout(set_id)
    return tab.homework.handout(set_id, lesson_set(tab, set_id))


def read(tab, *lines, set_id=SET):
    tab.homework.paste("", "\n".join(lines))
    tab.homework.read_codes(set_id)
    return [block.text for block in tab.homework.report[1]]


def marks(tab):
    table, *others = result_blocks(tab.homework.marked_results(SET), tab.words)
    return [list(row) for row in table.rows], " ".join(block.text for block in others)


def test_a_run_of_chat_becomes_a_table_with_the_common_wrong_answers(tab):
    add(tab, QUIZZED)
    edition = handed_out(tab).edition.id
    codes = [
        code(edition, *row) for row in [("甲", "S3", "S4"), ("乙", "SA", "SK"), ("丙", "SA", ""), ("丁", "S3", None)]
    ]
    assert read(tab, "早", *(f"做完了 {each} 谢谢" for each in codes), codes[0]) == [
        "4 new codes were read. 1 had been read before."
    ]
    rows, told = marks(reloaded(tab))
    assert rows == [
        ["Pupil", "Right", "1.1", "1.2"],
        ["甲", 2, "✓", "✓"],
        ["乙", 0, "✗", "✗"],
        ["丙", 0, "✗", "?"],
        ["丁", 1, "✓", "–"],
    ]
    assert "2 of 4 had it right. Common wrong answers: ♠A (2)" in told


def test_a_damaged_code_and_one_from_another_set_are_named_and_harm_nothing(tab):
    add(tab, QUIZZED)
    add(tab, QUIZZED, OTHER_SET)
    tab.lesson_sets.write(OTHER_SET, TITLE, "Lesson set 2", "Second week")
    edition, other = handed_out(tab).edition.id, handed_out(tab, OTHER_SET).edition.id
    chat = [
        code(edition, "甲", "S3", "S4"),
        f"乙 {code(edition, '乙', 'S3', 'S4')[:-3]}",
        code(other, "丙", "S3", "S4"),
    ]
    _, damaged, foreign, unknown = read(tab, *chat, code("00000000", "丁", "S3"))
    assert "line 2" in damaged and "乙" in damaged
    assert "丙" in foreign and "Second week" in foreign and "丁" in unknown
    assert [row[0] for row in marks(tab)[0][1:]] == ["甲"]
    assert tab.homework.results(OTHER_SET).submissions == () and tab.homework.pasted


def test_a_later_code_adds_to_a_pupils_row_and_never_replaces_an_answer(tab):
    add(tab, QUIZZED)
    edition = handed_out(tab).edition.id
    read(tab, code(edition, "甲", "SA", None), code(edition, "甲", "SA", "S4"), code(edition, "甲", "S3", "S4"))
    assert marks(tab)[0][1:] == [["甲", 1, "✗", "✓"], ["甲 (2)", 2, "✓", "✓"]]


def test_codes_from_an_earlier_file_still_count_after_the_set_has_changed(tab):
    add(tab, QUIZZED)
    old = handed_out(tab).edition.id
    add(tab, sample("pair-dig"))
    first, second = lesson_set(tab).chapters
    tab.lesson_sets.put_before(SET, second.id, first.id)
    assert tab.homework.handout(SET, lesson_set(tab)) is None
    assert handed_out(tab).edition.id != old
    read(tab, code(old, "甲", "S3", "SK"))
    assert marks(tab)[0] == [["Pupil", "Right", "1", "2.1", "2.2"], ["甲", 1, "–", "✓", "✗"]]


def test_presses_that_arrive_twice_act_once(tab):
    first, second = add(tab, QUIZZED), add(tab, sample("pair-dig"))
    tab.lesson_sets.add_hand(SET, tab.open.place)
    one, other = lesson_set(tab).chapters
    for _ in range(2):
        tab.lesson_sets.put_before(SET, other.id, one.id)
    assert hands_in(tab) == [second, first]


def test_a_removed_chapter_and_a_deleted_set_come_back_with_their_words(tab):
    add(tab, QUIZZED)
    (chapter,) = lesson_set(tab).chapters
    tab.lesson_sets.write(SET, chapter.id, "", "Count the spades.")
    before = lesson_set(tab)
    tab.lesson_sets.set_removed(SET, chapter.id, True)
    assert hands_in(tab) == []
    tab.notices.undo()
    tab.lesson_sets.set_deleted(SET, True)
    assert tab.lesson_sets.listed(deleted=False) == []
    tab.notices.undo()
    assert lesson_set(tab) == before


def test_two_tabs_lose_none_of_each_others_words_or_chapters(tab, other_tab):
    first = add(tab, QUIZZED)
    (chapter,) = lesson_set(tab).chapters
    second = add(other_tab, sample("pair-dig"))
    tab.lesson_sets.write(SET, chapter.id, "", "From one")
    for typed in ("From", "From two", "From two"):
        other_tab.lesson_sets.write(SET, chapter.id, "", typed)
    assert hands_in(tab) == [first, second]
    assert lesson_set(tab).chapters[0].words.text == "From one\nFrom two" and "both" in said(other_tab)


def test_an_ending_becomes_a_puzzle_and_is_withheld_once_its_cards_change(tab):
    saved(tab, hand("sandayi", "1 S3", **ENDING))
    tab.open.seek_to(Step("1.1"))
    tab.lesson_sets.add_step(SET)
    assert [question.answers for question in handed_out(tab).edition.questions] == [(("S4",),)]
    tab.editor.edit(lambda hand: hand.changed(trump="S"), "correction", "")
    assert handed_out(tab) is None and "chapter 1 has been changed" in errors(tab)[0]


def test_a_quiz_whose_answer_is_no_longer_held_is_not_sent(tab):
    add(tab, hand("sandayi", "1 SA", quizzes=[{"at": "1.1", "answers": [["S3"]]}], **ENDING))
    position = tab.open.hand.position
    corrected = position.changed(hands=(("SA", "S7"), *position.hands[1:]))
    tab.editor.edit(lambda hand: hand.changed(position=corrected), "correction", "")
    assert handed_out(tab) is None and "♠3" in errors(tab)[0]


def test_marks_follow_an_answer_that_is_corrected_after_the_file_went_out(tab):
    add(tab, QUIZZED)
    read(tab, code(handed_out(tab).edition.id, "甲", "SA", "S4"))
    both = tab.open.hand.quizzes[0].changed(answers=[["S3"], ["SA"]])
    tab.editor.edit(lambda hand: hand.changed(quizzes=[both]), "correction", "")
    rows, told = marks(tab)
    assert rows[1] == ["甲", 2, "✓", "✓"] and "♠3 or ♠A" in told


def test_emptying_the_trash_spares_a_hand_that_a_set_uses(tab):
    used, unused = add(tab, QUIZZED), saved(tab, sample("pair-dig"))
    library = tab.visit.library
    for hand_id in (used, unused):
        library.trash.delete(hand_id)
    tab.collection.empty_trash(library.trash.contents())
    assert "1 hand that a lesson set uses" in said(tab)
    assert [deleted.id for deleted in library.trash.contents()] == [used] and handed_out(tab)


def test_damaged_results_can_be_set_aside_and_the_codes_read_again(tab, store):
    add(tab, QUIZZED)
    pasted = code(handed_out(tab).edition.id, "甲", "S3", "S4")
    (store.folder / f"lessons/results/{SET}.json").write_text('{"editions": [')
    read(tab, pasted)
    assert errors(tab)
    tab.homework.set_damaged_results_aside(SET)
    handed_out(tab)
    read(tab, pasted)
    assert marks(tab)[0][1] == ["甲", 2, "✓", "✓"] and list((store.folder / "originals").iterdir())


def test_a_second_press_leaves_the_report_of_the_first(tab):
    add(tab, QUIZZED)
    chat = (code(handed_out(tab).edition.id, "甲", "S3", "S4"), "KOUDI1-BROKEN")
    assert read(tab, *chat) == read(tab, *chat) and "1 new code" in read(tab, *chat)[0]


def test_sets_and_results_fit_their_schemas_and_come_back_from_a_backup(tab, store, tmp_path):
    add(tab, QUIZZED)
    tab.lesson_sets.add_puzzle(SET, tab.puzzles.all()[0])
    tab.lesson_sets.write(SET, TITLE, "Lesson set 1", "第一课")
    edition = handed_out(tab).edition
    read(tab, code(edition.id, "甲", *["S3"] * len(edition.questions)))
    for folder, name in (("lessons", "lesson-set"), ("lessons/results", "results")):
        schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_text("utf-8"))
        jsonschema.validate(json.loads((store.folder / folder / f"{SET}.json").read_text("utf-8")), schema)
    elsewhere = new_tab(FolderStore(tmp_path / "elsewhere"), Visitor())
    for _ in range(2):
        assert restore(elsewhere.visit.library, backup(tab.visit.library)).problems == []
    assert lesson_set(elsewhere) == lesson_set(tab) and marks(elsewhere) == marks(tab)
    assert handed_out(elsewhere).edition == edition


def test_an_old_backup_undoes_nothing(tab):
    add(tab, QUIZZED)
    edition = handed_out(tab).edition.id
    old = backup(tab.visit.library)
    tab.lesson_sets.write(SET, TITLE, "Lesson set 1", "Renamed")
    add(tab, sample("pair-dig"))
    read(tab, code(edition, "甲", "S3", "S4"))
    before = lesson_set(tab), marks(tab)
    restore(tab.visit.library, old)
    assert (lesson_set(tab), marks(tab)) == before


@pytest.mark.parametrize("hides", [False, True])
def test_the_file_has_names_only_while_the_switch_is_off(tab, hides):
    add(tab, QUIZZED)
    tab.lesson_sets.write(SET, TITLE, "Lesson set 1", "甲的课")
    tab.lesson_sets.write(SET, lesson_set(tab).chapters[0].id, "", "看乙怎么打")
    tab.sharing.hide_names(hides)
    page = lesson_file(handed_out(tab), tab.words)
    everything = page + json.dumps(book_in(page), ensure_ascii=False)
    assert [name in everything for name in PLAYERS] == [not hides] * 4
    assert "Keep the king" not in page


def test_ten_chapters_of_the_longest_hands_stay_under_a_megabyte(tab):
    longest = [each for each in tab.puzzles.all() if each.hand.game == "shuangkou"][:10]
    for served in longest:
        add(tab, served.hand)
    page = lesson_file(handed_out(tab), tab.words)
    assert len(book_in(page)["chapters"]) == 10 and len(page.encode()) < 1_000_000
    assert "http://" not in page.replace("http://www.w3.org", "") and "https://" not in page
