"""Files as other programs and spreadsheets leave them."""

import io
import json

import pytest
from openpyxl import Workbook

import replay
from replay.formats.reading import read_bytes, read_file
from tests.support import koudi, record

HEAD = "game: sandayi\nbanker: 1\nbid: 75\ntrump: H\n"
ROWS = [{"id": number, "title": "x", "sensor": 3, "reading": [1.5]} for number in range(300)]
FOREIGN = {
    "object.json": json.dumps({f"key {number}": number for number in range(300)}),
    "list.json": json.dumps(ROWS),
    "numbers.json": json.dumps([[1, 2]] * 300),
    "chess.json": json.dumps([{"game": "chess", "white": "甲", "black": "乙", "moves": []}] * 300),
    "lines.jsonl": "\n".join(map(json.dumps, ROWS)),
    "lines.txt": "\n".join(map(json.dumps, ROWS)),
    "prose.jsonl": "no JSON here\n" * 300,
    "table.csv": "id,name,score\n" + "1,甲,30\n" * 300,
    "games.csv": "game,chess\n" * 300,
    "server.txt": "date: 2026-03-14\n" + "12:00 INFO: started, pid 7\n" * 300,
}


@pytest.mark.parametrize("name", FOREIGN)
def test_another_programs_file_gets_one_message(name, tmp_path):
    (path := tmp_path / name).write_text(FOREIGN[name], "utf-8")
    for entries in (read_file(path), read_bytes(path.read_bytes(), name)):
        assert [[problem.code[:7] for problem in entry.problems] for entry in entries] == [["foreign"]]


def test_the_command_says_it_once_for_an_archive(tmp_path):
    (tmp_path / "lines.jsonl").write_text(FOREIGN["lines.jsonl"])
    assert len(koudi("check", "--json", tmp_path).stdout.splitlines()) == 1


def test_a_record_among_foreign_lines_or_with_misspelt_fields_is_still_ours():
    entries = list(read_bytes(f"{FOREIGN['lines.jsonl']}\n{json.dumps(record())}".encode()))
    assert (len(entries), entries[-1].hand.game) == (301, "sandayi")
    with pytest.raises(replay.RecordError, match="Did you mean “game”"):
        replay.loads('{"gmae": "sandayi", "bankr": 1}')


@pytest.mark.parametrize(("names", "encoding"), [("陳甲 林乙 王丙 張丁", "big5"), ("Öst Süd West Nord", "cp1252")])
def test_names_in_another_encoding_are_shown_with_a_warning(names, encoding):
    (entry,) = read_bytes(f"{HEAD}players: {names}".encode(encoding))
    assert entry.hand.players[0] in entry.warnings[0].facts["text"]


def test_chinese_words_confirm_gb18030():
    (entry,) = read_bytes("游戏：三打一\n玩家：甲 乙 丙 丁".encode("gb18030"))
    assert (entry.hand.players, entry.warnings) == (tuple("甲乙丙丁"), ())


def test_warnings_reach_the_command_line(tmp_path):
    (path := tmp_path / "hand.txt").write_bytes(f"{HEAD}players: Öst b c d".encode("cp1252"))
    done = koudi("check", "--json", "--lang", "en", path)
    (warning,) = json.loads(done.stdout)["warnings"]
    assert (done.returncode, warning["code"], warning["file"]) == (0, "assumed_encoding", str(path))
    assert warning["message"] in koudi("check", "--lang", "en", path).stdout
    assert warning["message"] in koudi("check", "--lang", "en", tmp_path).stdout
    assert warning["message"] in koudi("convert", "--lang", "en", path).stderr


@pytest.mark.parametrize("to", ["json", "jsonl", "text"])
def test_convert_into_a_pipe_reads_back_equal(to):
    source = json.dumps(record(title="wait\x85\u2028\t\x1b[2J", players=["\u202a甲\u202c", "乙", "丙", "丁"]))
    printed = koudi("convert", "--to", to, "-", input=source).stdout
    assert replay.loads(printed) == replay.loads(source)
    assert not set(printed) & set("\x85\u2028\x1b\u202a")


@pytest.mark.parametrize("error", ["#NAME?", "#REF!", "#N/A"])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_spreadsheets_error_value_is_no_note(error, separator):
    for head in (HEAD, HEAD.replace(": ", separator)):
        with pytest.raises(replay.RecordError, match=f"line 5: Cell C5 holds the spreadsheet error {error}"):
            replay.loads(head + f"1,SA,{error},SK,H3".replace(",", separator))


def test_a_number_sign_in_a_title_or_id():
    (hand,) = replay.loads(f"title: Hand #3 # close\nid: #3\n{HEAD}")
    assert (hand.title, hand.id, hand.notes[0].text) == ("Hand #3", "#3", "close")
    assert replay.loads(f"Hand #3\n{HEAD}")[0].title == "Hand #3"


def test_empty_rows_and_sheets_do_not_count():
    book = Workbook()
    for line in HEAD.splitlines():
        book.active.append(line.split(": "))
    book.active.row_dimensions[30_000].height = 20
    book.create_sheet()["A50000"].number_format = "0.0"
    assert replay.loads(saved(book)) == replay.loads(HEAD)


SHEET = HEAD.replace(": ", ",") + "trick,东,南,西,北\n1,SA,S5,SK,H3\n"
SHENGJI = "game: shengji\nbanker: 1\ntrump: S\n"


def workbook(text, *more_rows):
    book = Workbook()
    for row in (*(line.split(",") for line in text.splitlines()), *more_rows):
        book.active.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("error", ["#BLOCKED!", "#NOM?", "#名称?", "########"])
def test_rarer_error_values_are_no_notes_either(error):
    with pytest.raises(replay.RecordError) as refused:
        replay.loads(SHEET + f"2,{error},C5,CK,CA")
    assert [(problem.code, problem.facts["cell"]) for problem in refused.value.problems] == [("error_cell", "B7")]


def test_a_note_that_shouts_is_still_a_note():
    assert replay.loads(HEAD + "SA | S5 | SK | H3 #WOW!\n#WHY?")[0].notes[1].text == "WHY?"


def test_a_cell_is_named_by_its_row_after_a_cell_of_two_lines():
    with pytest.raises(replay.RecordError, match="Cell B8"):
        replay.loads('title,"two\nlines"\n' + SHEET + "2,#REF!,C5,CK,CA")


@pytest.mark.parametrize(
    ("line", "title"),
    [("C# club", "C# club"), ("Friday #final", "Friday #final"), ("\u3000标题\u3000：第＃3局", "第＃3局")],
)
def test_a_number_sign_in_other_titles(line, title):
    (hand,) = replay.loads(f"{line}\n{HEAD}")
    assert (hand.title, hand.notes) == (title, ())


def test_a_number_sign_in_a_name():
    (hand,) = replay.loads(HEAD + "players: 甲#12 乙#3 丙 丁\n甲#12 SA | 乙#3 S5 | 丙 SK | 丁 H3#4 was better")
    assert (hand.players, len(hand.tricks[0])) == (("甲#12", "乙#3", "丙", "丁"), 4)
    assert hand.notes[0].text == "4 was better"


def test_no_number_of_empty_rows_is_over_the_limit():
    book = workbook(SHEET)
    for _ in range(6):
        book.create_sheet().row_dimensions[1_048_576].height = 20
    assert replay.loads(saved(book)) == replay.loads(SHEET + ",,,,\n" * 60_000) == replay.loads(SHEET)


def test_filled_rows_have_a_limit():
    with pytest.raises(replay.RecordError, match="over the limit"):
        replay.loads(SHEET + "# note\n" * 60_000)


@pytest.mark.parametrize("points", [0, 5, 10, 15])
def test_a_missed_trick_whose_plus_sign_a_spreadsheet_dropped(points):
    sheets = [
        saved(workbook(SHEET, [2, None, points])),
        SHEET + f"2,,{points},,",
        SHEET + f"2,,{points}.00,,",
        SHEET + f"2,,'+{points},,",
        SHEET.replace("trick,东,南,西,北\n", "") + f"2,南,{points}",
    ]
    for sheet in sheets:
        assert replay.loads(sheet)[0].tricks[1].as_data() == {"winner": 2, "points": points}


def test_a_number_in_the_first_players_column_is_points_unless_rows_are_numbered():
    head = HEAD.replace(": ", ",") + "东,南,西,北\n"
    assert replay.loads(head + "15,,,")[0].tricks[0].as_data() == {"winner": 1, "points": 15}
    assert len(replay.loads(head + "1,SA,S5,SK,H3\n5,,,,")[0].tricks) == 1


def test_a_number_among_plays_is_a_card_without_its_suit():
    with pytest.raises(replay.RecordError, match="“10” is not a card"):
        replay.loads(SHEET + "2,C3,10,CK,CA")


@pytest.mark.parametrize("code_page", ["gbk", "cp1252"])
@pytest.mark.parametrize("trick", ["♠A,♠5,♠K,♥10", "A♠,5♠,K♠,10♥"])
def test_suits_lost_to_a_code_page_get_one_message(code_page, trick):
    sheet = f"游戏,三打一\n庄家,东\n叫分,75\n主牌,♥\n轮次,东,南,西,北\n1,{trick}\n2,{trick}"
    with pytest.raises(replay.RecordError, match="CSV UTF-8") as refused:
        replay.loads(sheet.encode(code_page, errors="replace"))
    assert [problem.code for problem in refused.value.problems] == ["lost_suits"]


def test_marks_are_not_taken_for_lost_suits():
    with pytest.raises(replay.RecordError, match="“S1” is not a card"):
        replay.loads(HEAD + "SA? | 黑桃5? | 黑桃K? | S1")


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (SHENGJI + "9s | hj | Ks | 4s", ["hj_or_joker"]),
        (SHENGJI + "9♠ | ＨＪ | K♠ | 4♠", ["hj_or_joker"]),
        (SHENGJI + "9♠ | SJ | K♠ | 4♠", ["sj_or_joker"]),
        (SHENGJI + "held 2: HJ 3♦ 4♦", ["hj_or_joker"]),
        (json.dumps(record("shengji", "1 9♠ | 2 HJ | 3 K♠ | 4 4♠")), ["hj_or_joker"]),
        ("升级，东坐庄，打2，黑桃主。第一轮东出9♠，南跟HJ，西K♠，北4♠。", ["hj_or_joker"]),
        (SHENGJI + "S9 | HJ | SJ | S4", []),
        (json.dumps(record("shengji", "1 S9 | 2 HJ | 3 SK | 4 S4", title="9S")), []),
    ],
)
def test_a_jack_that_may_be_a_joker(text, codes):
    (entry,) = read_bytes(text.encode())
    assert entry.hand and [warning.code for warning in entry.warnings] == codes


@pytest.mark.parametrize("command", ["report", "export"])
def test_a_page_is_written_with_the_files_warnings(command, tmp_path):
    (path := tmp_path / "hand.txt").write_bytes(f"{HEAD}players: Öst b c d".encode("cp1252"))
    done = koudi(command, "--lang", "en", path, "-o", tmp_path / "page.html")
    assert (done.returncode, "save the file as UTF-8" in done.stderr) == (0, True)
