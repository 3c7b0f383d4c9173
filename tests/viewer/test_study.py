from random import Random

import pytest

import replay
from replay.analysis.dealing import generated_hand
from replay.record.anonymous import without_names
from replay.record.corrections import with_play
from replay.record.parts import Play
from replay.referee.positions import table_at
from replay.referee.variations import line_at, lines_of, with_plays
from replay.report.export import exported_replay
from replay.rules.presets import GAMES
from replay.viewer.counter import counter
from replay.viewer.lines import Lines
from replay.wording.words import Words
from tests.support import SAMPLES, hand, sample
from tests.viewer.studies import ENDING, PLAYED, plays


def study_lines(judgement, words):
    return Lines.whole_view(judgement, words)["lines"]


@pytest.mark.parametrize("forgotten", [{}, {"deal": None}, {"deal": None, "buried": None}])
def test_a_variation_is_scored_by_the_referee_however_the_cards_are_known(forgotten):
    record = sample("pair-dig").changed(**forgotten)
    assert study_lines(replay.judge(record), Words("en"))["0"]["result"].startswith(
        "defenders 55, a win for the banker"
    )


def test_variations_nest_and_are_never_doubled():
    record, first = with_plays(hand("sandayi", *PLAYED, **ENDING), (), "1.1", plays("1 S3"))
    record, same = with_plays(record, first, "1.2", plays("2 SK | 3 S5 | 4 S6"))
    record, nested = with_plays(record, first, "1.2", plays("2 S4"))
    assert (first, same, nested) == ((0,), (0,), (0, 0))
    assert replay.judge(line_at(record, first)).score.defender_points == 50 + 15
    assert with_plays(record, (), "1.1", plays("1 S3")) == (record, (0,))
    assert with_plays(record, (), "1.1", plays("1 SA")) == (record, ())


def test_notes_follow_a_correction_and_a_stranded_variation_is_reported():
    record = hand(
        "sandayi",
        "1 SA | 2 S4",
        **ENDING,
        notes=[{"at": "1.2", "text": "why"}],
        variations=[{"at": "9.1", "plays": [{"seat": 1, "cards": ["S3"]}]}],
    )
    assert with_play(record, 1, 1, 3, ("S5",)).notes[0].at == "1.3"
    assert "no longer fits" in study_lines(replay.judge(record), Words("en"))[""]["frames"][0]["notes"][0]["text"]


def test_the_counter_counts():
    record = hand("sandayi", "1 SA | 2 H3", hands="SA HK | H3 DK | S5 H2 | S6 C4", buried="D10 D3 D4 D6")
    found = counter(replay.judge(record), table_at(replay.positions(record)[-1]), Words("en"))
    assert found["out"][0] == ["H2", "DK S5", "H2 C4 DK S6"]
    assert found["out"][2] == ["HK", "HK DK D10", "HK C4 DK S6"]
    assert found["shown"] == ["Seat 2 is out of ♠."]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_the_counter_is_the_same_however_the_hidden_cards_lie(game, seat):
    record, rng = generated_hand(game, seat), Random(seat)
    record = record.changed(tricks=record.tricks[:4], bids=None, calls=None)
    before = replay.positions(record)[-1]
    # Deal the unseen cards afresh, kitty included unless this seat buried it.
    places = [list(cards) for cards in (*before.hands, record.buried)]
    hidden = [index for index in range(5) if index != seat - 1 and (index < 4 or seat != record.banker)]
    pool = [card for index in hidden for card in places[index]]
    rng.shuffle(pool)
    for index in hidden:
        places[index] = [pool.pop() for _ in places[index]]
    played = [
        [card for trick in record.tricks for play in trick if play.seat == each for card in play.cards]
        for each in (1, 2, 3, 4)
    ]
    other = record.changed(deal={"hands": [places[index] + played[index] for index in range(4)]}, buried=places[4])
    after = replay.positions(other)[-1]
    assert (after.hands != before.hands, after.trick) == (True, before.trick)
    views = [
        counter(replay.judge(each), table_at(position), Words("en"))
        for each, position in ((record, before), (other, after))
    ]
    assert (views[0]["out"][seat - 1], views[0]["shown"]) == (views[1]["out"][seat - 1], views[1]["shown"])


@pytest.mark.parametrize("name", ["pair-dig", "banker-holds", "single-finish", "bomb-dig"])
def test_a_lessons_lines_and_answers_are_legal_and_its_cards_are_in_view(name):
    lesson = sample(name)
    assert {replay.judge(line).status for _, line in lines_of(lesson)} == {"clean"}
    for quiz in lesson.quizzes:
        for answer in quiz.answers:
            record, path = with_plays(lesson, (), quiz.at, [Play(seat=quiz.at.seat, cards=answer)])
            assert replay.judge(line_at(record, path)).status == "clean"
    frames = [frame for line in study_lines(replay.judge(lesson), Words("en")).values() for frame in line["frames"]]
    lit = [card for frame in frames for note in frame.get("notes", ()) for _, card in note.get("cards", ())]
    assert sorted(lit) == sorted(card for note in every_note(lesson) for card in note.cards)


def every_note(line):
    return [*line.notes, *(note for variation in line.variations for note in every_note(variation))]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_an_export_is_small_and_asks_for_nothing(path):
    for record in replay.load(path):
        page = exported_replay(record, Words("zh"))
        assert len(page.encode()) < 300_000
        assert "http" not in page.replace("http-equiv", "").replace("http://www.w3.org/2000/svg", "")


def test_without_names():
    record = hand(
        players=["Al", "乙", "丙", "丁"], id="Al-1", notes=[{"text": "Always watch Al and 乙", "author": "甲"}]
    )
    page = exported_replay(without_names(record), Words("en"))
    assert "Always watch 东 and 南" in page
    assert not any(name in page for name in ("Al-1", "甲", "乙"))
