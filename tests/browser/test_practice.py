"""Games against the engine, puzzles and homework, on a phone."""

from playwright.sync_api import expect

import replay
from replay.practice.chapters import Handout, Material, edition_of, questions_in, shown_chapter
from replay.record.puzzle import Puzzle
from replay.report.book import exported_match, lesson_file
from replay.report.export import exported_replay
from replay.wording.words import Words
from tests.browser.accessibility import serious_problems
from tests.browser.harness import (
    BLOCK_STORAGE,
    PHONE,
    another_tab,
    choose,
    download,
    go_to,
    press,
    press_tile,
    reload,
    serving,
    unfold,
    upload,
)
from tests.browser.playing import fold, notice
from tests.browser.settling import settled
from tests.support import hand, sample_path
from tests.viewer.studies import ENDING, ending, variation


def table(page):
    """Once it has shown every play so far."""
    found = page.locator(".seat-table[data-now=true]")
    found.wait_for()
    return found


def held(page):
    return table(page).locator(".seat.bottom .card").evaluate_all("cards => cards.map(card => card.dataset.card)")


def tap(page, cards):
    for card in cards.split():
        # Only a card's corner shows.
        table(page).locator(f".chooser [data-card={card}]:not(.chosen)").first.click(position={"x": 6, "y": 12})


def play(page, cards):
    tap(page, cards)
    table(page).locator(".confirm").click()


def is_sound(page):
    fits = page.evaluate("(document.querySelector('[data-testid=stMain]') ?? document.body).scrollWidth <= innerWidth")
    main = page.locator("[data-testid=stMain]")
    return fits and serious_problems(page, main if main.count() else None) == []


def open_record(page, record, tmp_path):
    (tmp_path / "hand.json").write_text(replay.dumps([record]), encoding="utf-8")
    upload(page, tmp_path / "hand.json")


def test_a_sandayi_hand_is_played_from_the_deal_to_the_score(visit):
    page = visit(viewport=PHONE, locale="zh-CN", has_touch=True)
    press_tile(page, "练习")
    press_tile(page, "和电脑打一把")
    press(page, "发牌")
    # Nobody can outbid 90, but another seat may have bid it first.
    while not table(page).get_by_role("button", name="90").count():
        press(page, "不打了")
        press(page, "发牌")
    assert len(held(page)) == 12 and is_sound(page)
    press(table(page), "90")
    press(table(page), "红桃")
    assert len(held(page)) == 16
    play(page, held(page)[-1])
    expect(table(page).locator(".advice.mistake")).to_contain_text("4 张")
    play(page, " ".join(held(page)[-4:-1]))
    settled(page)
    expect(table(page).locator(".prompt")).to_have_text("该你先出。")
    before = held(page)
    assert len(before) == 12 and held(reload(page)) == before
    while held(page):
        assert not page.locator(".seat:not(.bottom) [data-card]").count()
        press(table(page), "提示")
        expect(table(page).locator(".advice.good")).to_be_visible(timeout=300_000)  # the engine may be compiling
        press(table(page), "出牌")
    result = table(page).locator(".result").inner_text()
    total = int(table(page).locator(".score b").inner_text())
    assert ("庄家胜" in result) == (total < 90) and is_sound(page)
    expect(page.get_by_text(f"你这把：闲家 {total} 分")).to_be_visible()
    press(page, "复盘这一把")
    press(page, "结果")
    expect(page.locator(".st-key-slot_score")).to_contain_text(result)


def test_a_shuangkou_ending_is_played_with_a_take_back_and_kept(visit, tmp_path):
    """Hearts are trumps. If 东 cashes the ♥A first, 南's ♠A takes the last trick, with the ♠K and the kitty."""
    hands = "HA S3 | SA S4 | C3 C4 | SK D4"
    record = hand("shuangkou", hands=hands, level="2", buried="D10 D3 D3 D6 D6 D7 D7 D8", points=60)
    page = visit(viewport=PHONE, has_touch=True)
    open_record(page, record.changed(players=list("东南西北")), tmp_path)
    unfold(page, "Play it out")
    press(page, "Full strength")
    press(page, "Play from this step")
    assert held(page) == ["HA", "S3"] and "hand=" not in page.url
    other = another_tab(page)

    play(page, "HA")
    expect(table(page).locator(".seat.bottom .card")).to_have_count(1, timeout=300_000)
    play(other, "S3")  # on a table that has moved on
    assert held(settled(other)) == ["S3"]
    play(page, "S3")
    expect(page.get_by_text("Your game:")).to_contain_text("90")
    for left in (["S3"], ["HA", "S3"]):
        press(table(page), "Take back")
        assert held(page) == left
    play(page, "S3")
    expect(table(page).locator(".seat.bottom .card")).to_have_count(1)
    play(page, "HA")
    expect(page.get_by_text("Your game:")).to_contain_text("70")
    expect(page.get_by_text("2 take-backs")).to_be_visible()
    press(page, "Save as a variation")
    expect(page.locator(".koudi[data-line='0']")).to_contain_text("东 ♠3")


def test_a_remembered_hand_says_that_its_deal_was_fitted(visit):
    page = visit("page=replay&hand=sample.lost-from-memory", PHONE)
    unfold(page, "Play it out")
    press(page, "Play from this step")
    expect(page.get_by_text("a random deal that fits the record")).to_be_visible()
    assert held(page)


def test_a_puzzle_keeps_its_theme_until_it_is_tried_and_its_answer_over_a_reload(visit):
    page = visit("page=practice", PHONE)
    press_tile(page, "Solve puzzles")
    expect(page.get_by_text("A generated puzzle")).to_be_visible()
    assert "Theme" not in table(page).inner_text() and is_sound(page)
    first = held(page)
    while not page.get_by_role("button", name="Next puzzle").count():
        press(table(page), "Show me")
        reload(page)
    expect(table(page)).to_contain_text("Theme:")
    expect(page.get_by_text("1 missed")).to_be_visible()
    press(page, "Next puzzle")
    assert held(page) != first


def onward(page, label):
    """The button ignores a tap that comes straight after an answer."""
    page.wait_for_timeout(500)
    table(page).get_by_role("button", name=label).click()


def test_a_set_is_built_answered_offline_and_marked(visit, tmp_path):
    quizzed = ending(
        title="Duck the three",
        notes=[{"at": "start", "text": "Seat 2 must duck."}],
        variations=[variation("1.1", "1 S3 | 2 SK", quizzes=[{"at": "1.2", "answers": [["S4"]]}])],
    )
    # The ♥A first leaves the last trick, and the kitty, to the ♠A.
    unplayed = hand("sandayi", **ENDING | {"hands": "HA S3 | SA S4 | C3 C4 | SK D5"})
    with serving("--library", tmp_path / "library") as (server, _):
        coach = visit(viewport=PHONE, server=server, has_touch=True)
        for record, button in ((quizzed, "Add the whole hand"), (unplayed, "Add the ending as a puzzle")):
            open_record(coach, record, tmp_path)
            fold(coach, "Puzzles and lesson sets")
            press(coach, button)
            while "getting ready" in notice(coach).inner_text():
                press(coach, button)
        press(coach, "Open the lesson set")
        unfold(coach, "Add a chapter")
        choose(coach, "A puzzle", "generated")
        press(coach, "Add this puzzle")
        coach.get_by_label("Title").fill("Last tricks <b>")
        coach.get_by_label("A few words").nth(1).fill("Count first.")
        reload(coach)  # before either has been reported
        expect(coach.get_by_label("A few words").nth(1)).to_have_value("Count first.")
        assert is_sound(coach)
        press(coach, "Make the lesson file")
        file = tmp_path / "lesson.html"
        file.write_bytes(download(coach, "Download the lesson file").read_bytes())

        pupil = visit(url=file.as_uri(), viewport=PHONE, offline=True, has_touch=True)
        assert held(pupil) == ["SK", "S4"] and pupil.title() == "Last tricks <b>" and is_sound(pupil)
        assert "uck" not in pupil.locator("body").inner_text()
        play(pupil, "SK")
        expect(table(pupil)).to_contain_text("Not this")
        onward(pupil, "See the hand and its notes")
        expect(pupil.locator("body")).to_contain_text("Duck the three")
        expect(pupil.locator("body")).to_contain_text("Seat 2 must duck.")
        pupil.locator(".onward").click()
        expect(pupil.get_by_text("Count first.")).to_be_visible()
        play(pupil, "S3")
        pupil.reload()
        expect(table(pupil)).to_contain_text("✓ Right")
        pupil.locator(".onward").click()
        table(pupil).get_by_role("button", name="Show me").click()
        pupil.locator(".onward").click()
        pupil.get_by_label("Your name").fill("甲")
        expect(pupil.get_by_text("on trust")).to_be_visible()
        code = pupil.get_by_label("Your code").input_value()
        assert len(code) < 60 and is_sound(pupil)

        coach.get_by_label("Paste a whole run of chat").fill(f"老师好\n{code}\n乙 {code[2:-4]}\n谢谢")
        press(coach, "Read the codes")
        expect(coach.get_by_text("The code on line 3 is damaged")).to_be_visible()
        for tab in (coach, another_tab(coach)):
            marks = tab.locator(".st-key-slot_marks")
            assert marks.locator("td").all_inner_texts()[:5] == ["甲", "1", "✗", "✓", "?"]
            expect(marks).to_contain_text("Common wrong answers: ♠K (1)")
            expect(marks).to_contain_text("on trust")
        assert is_sound(coach)
        go_to(coach, "practice")
        press_tile(coach, "Lesson sets")
        expect(coach.get_by_text("3 chapters")).to_be_visible()


def opened(visit, tmp_path, html, **options):
    (tmp_path / "file.html").write_text(html, encoding="utf-8")
    return visit(url=(tmp_path / "file.html").as_uri(), viewport=PHONE, offline=True, **options)


def test_a_match_exports_whole_and_opens_where_nothing_can_be_stored(visit, tmp_path):
    hands = replay.load(sample_path("match"))
    page = opened(visit, tmp_path, exported_match(hands.match, Words("en")), before=BLOCK_STORAGE)
    for record in hands:
        expect(page.locator(".words" if record.figures else ".felt")).to_be_visible()
        page.locator(".onward").click()
    expect(page.locator("#sheet table").first).to_be_visible()
    assert is_sound(page)


def test_an_exported_hand_leads_to_a_quiz_inside_a_variation(visit, tmp_path):
    quizzes = [{"at": "1.2", "answers": [["S4"]]}]
    record = ending(title="Duck the three", variations=[variation("1.1", "1 S3 | 2 SK", quizzes=quizzes)])
    page = opened(visit, tmp_path, exported_replay(record, Words("en")))
    assert "Duck" not in page.title() + page.locator("body").inner_text()
    page.get_by_role("button", name="Quiz 1").first.click()
    expect(page.locator(".koudi.quizzing[data-line='0']")).to_be_visible()


def test_a_file_asks_a_hands_earlier_play_first_forgives_a_slip_and_remembers_an_earlier_file(visit, tmp_path):
    """Seat 3's quiz shows the lead, which the second chapter asks for. Seat 3 must follow with its one spade."""
    quizzed = ending(quizzes=[{"at": "1.3", "answers": [["S5"]]}])
    lead = Puzzle(made_for="x", at="1.1", turns=[{"at": "1.1", "answers": [["SA"]]}])
    words = Words("en")

    def file_of(*materials):
        chapters = [shown_chapter(material, words) for material in materials]
        questions = [each for chapter in chapters for each in questions_in(chapter, str(bool(chapter.puzzle)), 1)]
        return lesson_file(Handout("set", "Title", chapters, edition_of("set", questions)), words)

    page = opened(visit, tmp_path, file_of(Material(quizzed), Material(quizzed, lead)))
    expect(page.get_by_text("would give away Chapter 2")).to_be_visible()
    page.locator(".onward").click()
    play(page, "S3")
    page.get_by_role("button", name="Chapter 1").click()
    for slip, told in (("C3", "do not allow ♣"), ("S5", "must be 1")):
        play(page, slip)
        expect(table(page)).to_contain_text(told)
    table(page).locator(".chosen[data-card=C3]").click()
    table(page).locator(".confirm").click()
    expect(table(page)).to_contain_text("✓ Right")

    (tmp_path / "file.html").write_text(file_of(Material(quizzed, lead)), encoding="utf-8")
    page.reload()
    expect(table(page)).to_contain_text("Not this")
