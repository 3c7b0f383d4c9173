"""What a player reads has no field names, step codes or unfilled blanks."""

import json
import re

import pytest

import replay
from replay.formats.reading import read_text
from replay.locales import LANGUAGES, catalogue
from replay.problems import Problem, RecordError
from replay.record.step import Step
from replay.rules.options import OPTIONS
from replay.rules.presets import GAMES, rules_for
from replay.wording import dispute, verdict
from replay.wording.problems import problem_text
from replay.wording.sheet import chat_text, rule_blocks, verdict_blocks
from replay.wording.words import Words
from replay.workspace.differences import difference
from tests.support import ROOT, SAMPLES, cases, hand, koudi, sample

# A blank, snake_case, an index, a step code, a dotted name, a Python value, or trick nought.
FOR_PROGRAMS = re.compile(
    r"[{}]|[a-z]_[a-z0-9]|\[\d+\]|(?<![\d.])\d{1,2}\.[0-4](?!\d)|[a-z]\.[a-z0-9]|\b(None|True|False)\b|[Tt]rick 0|第0轮"
)
PLAYERS = list("东南西北")


def all_that_is_said(record, language):
    judgement, words = replay.judge(record), Words(language, record.players)
    blocks = [
        *verdict_blocks(judgement, words)[1:],  # The title is the user's own.
        *dispute.alternative_blocks(judgement, words, contested=False),
        *rule_blocks(record.game, judgement.rules, words),
    ]
    cells = [str(cell) for block in blocks for row in block.rows for cell in row if cell is not None]
    return [*(block.text for block in blocks), *cells, chat_text(judgement, words)]


def programs_words(sentences):
    return [sentence for sentence in sentences if FOR_PROGRAMS.search(sentence)]


@pytest.mark.parametrize("text", ["rules.bids", "bids[1]", "轮次 11.2", "After trick 0", "no_trump", "{seat}", "None"])
def test_the_check_knows_a_programs_words(text):
    assert programs_words([text]) == [text]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_samples_verdict_is_in_a_players_words(path, language):
    claims = [{"seat": 1, "winner": "banker", "defender_total": 40}, {"winner": "defenders", "kitty_multiplier": 4}]
    record = replay.load(path)[0]
    decided = record.changed(claims=claims, decision={"winner": "defenders", "reason": "x"})
    assert programs_words([*all_that_is_said(record, language), *all_that_is_said(decided, language)]) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_worked_cases_are_told_in_a_players_words(language):
    entries = [entry for case in cases("worked.jsonl") for entry in read_text(json.dumps(case["record"]))]
    records = [entry.hand for entry in entries if entry.hand]
    assert len(records) > 80
    assert programs_words(said for record in records for said in all_that_is_said(record, language)) == []


@pytest.mark.parametrize(
    ("step", "chinese", "english"),
    [
        ("11.2", "第11轮 南", "trick 11, 南"),
        ("3.0", "第3轮", "trick 3"),
        ("bid.2", "叫牌 北", "the auction, 北"),
        ("bid.9", "叫牌", "the auction"),
        ("burial", "扣底", "the burial"),
    ],
)
def test_a_step_is_named_as_a_player_would(step, chinese, english):
    record = hand(bids=[{"seat": 3, "bid": "pass"}, {"seat": 4, "bid": 75}])
    named = [verdict.step_text(record, Step(step), Words(language, PLAYERS)) for language in LANGUAGES]
    assert named == [chinese, english]


def test_a_note_that_differs_is_placed_without_its_code():
    record = sample("single-dig").changed(notes=None)
    noted = record.changed(notes=[{"at": "11.2", "text": "好牌"}])
    assert difference(noted, record, Words("zh", PLAYERS)).first.startswith("讲解（第11轮 南）")


def test_rules_and_endings_that_differ_are_told_in_words():
    record = hand(players=PLAYERS)
    changed = record.changed(rules={"throw_fine": 10}, ending={"kind": "concede", "seat": 2, "stake": 3})
    told = difference(changed, record, Words("zh", PLAYERS)).first
    assert told.splitlines() == ["甩牌失败罚分：10", "南 · 认输 · 约定每家 3 分"]


def refusals(game, rules):
    with pytest.raises(RecordError) as refused:
        rules_for(game, rules)
    return refused.value.problems


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "rules",
    [
        {"bids": ["x"]},
        {"bids": []},
        {"bids": [70, 70]},
        {"throw_fine": -5},
        {"stakes": "finish"},
        {"finish": "as_played"},
        {"next_banker": "partner"},
        {"auction": "joker_call"},
        {"removed_ranks": ["2"]},
    ],
)
def test_rules_that_cannot_work_are_refused_in_a_players_words(rules, language):
    messages = [problem_text(problem, Words(language)) for problem in refusals("sandayi", rules)]
    assert programs_words(messages) == []
    assert language == "en" or not re.search("[a-z]{2}", "".join(messages))


def test_a_path_is_put_into_words_unless_it_is_in_a_json_file():
    (problem,) = refusals("sandayi", {"bids": [70, "x"]})
    assert problem_text(problem, Words("zh")).startswith("可叫的分（由小到大），第2项：")
    assert problem_text(problem.at(file="a.txt"), Words("en")).startswith("a.txt, Bids, weakest first, item 2: ")
    assert problem_text(problem.at(file="a.json"), Words("en")).startswith("a.json, rules.bids[2]: ")


def test_a_pasted_record_is_pointed_into_by_trick_and_play():
    (entry,) = read_text('{"game": "sandayi", "tricks": [[{"seat": 1, "cards": "SA"}, {"seat": 7, "cards": "S3"}]]}')
    assert "第1轮，第2手，座位：" in problem_text(entry.problems[0], Words("zh"))


def test_a_flag_keeps_its_name():
    assert problem_text(Problem("same_file", path="--out"), Words("en")).startswith("--out: ")


def test_every_field_of_a_record_has_a_name_for_players():
    schema = json.loads((ROOT / "schemas/hand.schema.json").read_text("utf-8"))
    fields = {name for model in (schema, *schema["$defs"].values()) for name in model.get("properties", ())}
    assert {name for name in fields - set(OPTIONS) if f"field.{name}" not in catalogue()} == set()


@pytest.mark.parametrize("game", GAMES)
def test_only_shuangkou_is_said_not_to_be_zhejiangs(game):
    said = "".join(all_that_is_said(hand(game), "zh"))
    assert ("不是浙江双扣" in said) is (game == "shuangkou")


def test_the_calculator_says_which_shuangkou_it_scored():
    done = koudi("score", "双扣", "--points", "70", "--kitty", "0", "--last", "banker", "--lang", "en")
    assert "not Zhejiang's" in done.stdout
