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
    source = json.dumps(record(title="wait\x85\t\x1b[2J", players=["\u202a甲\u202c", "乙", "丙", "丁"]))
    printed = koudi("convert", "--to", to, "-", input=source).stdout
    assert replay.loads(printed) == replay.loads(source)
    assert not set(printed) & set("\x85\x1b\u202a")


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
    book.save(saved := io.BytesIO())
    assert replay.loads(saved.getvalue()) == replay.loads(HEAD)
