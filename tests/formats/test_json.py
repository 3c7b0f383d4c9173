import json

import pytest
from jsonschema import Draft202012Validator

import replay
from replay.formats.json.schema import schema_files
from tests.support import ROOT, SAMPLES, record, sample

FILES = SAMPLES + sorted((ROOT / "tests/frozen").glob("*.json"))


def validator(name):
    return Draft202012Validator(json.loads((ROOT / f"schemas/{name}.schema.json").read_text("utf-8")))


def test_the_committed_schemas_are_current():
    assert {path.name: path.read_text("utf-8") for path in (ROOT / "schemas").iterdir()} == schema_files()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_files_fit_the_schema_and_survive_a_save(path, tmp_path):
    data = json.loads(path.read_text("utf-8"))
    validator("match" if "hands" in data else "hand").validate(data)
    replay.dump(replay.load(path), tmp_path / "saved.json")
    assert json.loads((tmp_path / "saved.json").read_text("utf-8")) == data


@pytest.mark.parametrize("change", [{"trumps": "H"}, {"buried": ["S1"]}, {"rules": {"bomb": "none"}}, {"banker": 5}])
def test_the_schema_refuses_what_the_reader_refuses(change):
    assert not validator("hand").is_valid(record(**change))
    with pytest.raises(replay.RecordError):
        replay.loads(json.dumps(record(**change)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"game": "sandayi", "burried": []}', "Did you mean “buried”?"),
        ('{"game": "sandayi", "rules": {"throw_fin": 5}}', "Did you mean “throw_fine”?"),
        ('{"game": "shuangkuo"}', "Did you mean “shuangkou”?"),
        ('{"format": 3, "anything": 1}', "A newer Koudi saved this file (format 3"),
        ('{"game": "sandayi", "bid": 70, "bid": 75}', "“bid” is given twice"),
        ('{"game": "sandayi",\n "bid": }', "line 2"),
        (
            '{"game": "sandayi", "tricks": [[{"seat": 3, "cards": ["S11"]}]]}',
            "trick 1, seat 3, tricks[1][1].cards[1]: “S11”",
        ),
        ('{"game": "sandayi", "tricks": [[{"seat": 3, "cards": ["SA"], "pass": true}]]}', "reserved"),
        ('{"game": "sandayi", "date": "01/02/2026"}', "year first"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(10),
)
def test_errors_name_the_place_and_cause(text, message):
    with pytest.raises(replay.RecordError) as refused:
        replay.loads(text)
    assert message in str(refused.value)


def test_loose_spelling_gives_the_clean_record():
    loose = '{"Game": "三打一", "banker": "1", "BID": 75.0, "trump": "红心", '
    loose += '"rules": {"Throw_Fine": "10"}, "tricks": [[{"seat": "1", "cards": "♠️KQ Ts"}]]}'
    clean = record("sandayi", "1 SK SQ S10", rules={"throw_fine": 10})
    assert replay.loads(loose) == replay.loads(json.dumps(clean))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
@pytest.mark.parametrize("suffix", ["json", "jsonl"])
def test_encodings(encoding, suffix, tmp_path):
    path = tmp_path / f"hand.{suffix}"
    path.write_bytes(replay.dumps(sample("revoke"), format=suffix).replace("\n", "\r\n").encode(encoding))
    assert list(replay.load(path)) == [sample("revoke")]
