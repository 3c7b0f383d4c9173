"""What a release promises. The files in frozen/ never change, and lines here are only ever added."""

import inspect
import json

import pytest
import typer

import replay
from replay.cli.commands import app_for
from replay.library.files import Files
from replay.library.folder import FolderStore
from replay.library.house_rules import HouseRules, saved_rules
from replay.library.roster import Roster, read_roster
from replay.record.match import Match
from replay.rules.options import OPTIONS
from tests.rules.test_house_rules import RECORDS
from tests.support import ROOT, assert_agrees, koudi

FROZEN = ROOT / "tests/frozen"
VERDICTS = {
    "annotated-deal": [
        {
            "status": "clean",
            "score": {"defender_total": 65 + 15 * 4, "payments": [1, 1, 1, -3]},
            "decision": {"payments": [-2, 0, 0, 2]},
        }
    ],
    "position-with-house-rules": [
        {
            "violations": [{"code": "must_follow_suit", "trick": 1, "seat": 3}],
            "winners": [2, 1],
            "score": {"defender_total": 60 + 10 + 10, "winner": "defenders"},
            "after_penalty": {"defender_total": 80 - 20, "winner": "banker"},
        }
    ],
    "missed-tricks": [
        {"status": "clean", "score": {"defender_total": 65 + 10 * 8, "finish": "single", "payments": [-2, 2, -2, 2]}}
    ],
    "from-memory": [
        {
            "status": "clean",
            "winners": [1, None, None, None, 3],
            "score": {"defender_points": 55, "defender_total": 55 + 15 * 2, "winner": "defenders"},
        }
    ],
    "house-rules": [
        {
            "status": "clean",
            "score": {"defender_total": 125 + 20 * 2, "level_gain": 2},
            "levels_after": {"banker": "2", "defenders": "5"},
        }
    ],
    "match": [
        {
            "score": {"defender_total": 40 + 10 * 4, "winner": "banker", "payments": [4, -4, 4, -4]},
            "match": {"levels": ["6", "2"], "flags": []},
        },
        {"score": {"winner": None, "payments": [0, 0, 0, 0]}},
        {"score": {"winner": "defenders", "payments": [-3, 3, -3, 3]}, "match": {"banker": 2, "flags": []}},
        {
            "score": {"defender_total": 180 + 5 * 8, "finish": "single"},
            "match": {"totals": {"甲": 3, "乙": -3}, "flags": []},
        },
    ],
}
SIGNATURES = {
    "dump": "hands path",
    "dumps": "hands *format *language",
    "judge": "hand",
    "load": "path",
    "loads": "data",
    "positions": "hand",
    "suggest": "hand seed",
    "tables": "source",
}
ATTRIBUTES = {
    "Judgement": "hand status complete winners violations errors score after_penalty final ranges question",
    "Position": "trick plays trick_over winner turn hands defender_points legal_plays",
}
RULE_FLAGS = "--rule --house --library --lang"
FLAGS = {
    "serve": "--port --browser --no-browser --lan --address --library --no-library --lang",
    "check": f"--json --full --alternatives --out --format {RULE_FLAGS}",
    "rules": f"--save --json {RULE_FLAGS}",
    "convert": "--out -o --to --lang",
    "score": f"--points --last --kitty --bid --with --trump --not-trump --placings --banker --json {RULE_FLAGS}"
    " --level --defenders-level --jack --no-jack",
    "report": f"--out -o {RULE_FLAGS}",
    "export": "--out -o --hand --no-names --lang",
    "analyze": f"--json --seconds --seat {RULE_FLAGS}",
    "hint": f"--json --seed {RULE_FLAGS}",
    "simulate": "--count -n --seed --faults --out -o --rule --lang",
    "standings": "--json --library --lang",
    "backup": "--out -o --library --lang",
    "restore": "--library --lang",
    "pocket": "--out -o --lang",
}


@pytest.mark.parametrize("name", VERDICTS)
def test_a_frozen_file_keeps_its_verdict_as_json_and_as_text(name):
    path = FROZEN / f"{name}.json"
    for line, expected in zip(koudi("check", "--json", path).stdout.splitlines(), VERDICTS[name], strict=True):
        assert_agrees(expected, json.loads(line))
    assert replay.loads(replay.dumps(replay.load(path), format="text")) == replay.load(path)


def test_a_frozen_librarys_rules_and_roster_open():
    files = Files(FolderStore(FROZEN / "library"))
    assert saved_rules(files).for_game("sandayi")["Friday"].rules == {"throw_fine": 10}
    assert read_roster(files).by_spelling() == {"甲": "甲", "老甲": "甲"}


def test_the_frozen_files_use_every_field_and_option():
    used, defined = set(), set()

    def collect(value):
        if hasattr(value, "model_fields_set"):
            used.update((type(value).__name__, field) for field in value.model_fields_set)
        for item in (
            dict(value).values() if hasattr(value, "model_fields_set") else value if isinstance(value, tuple) else ()
        ):
            collect(item)

    records = [replay.load(path) for path in FROZEN.glob("*.json")]
    files = Files(FolderStore(FROZEN / "library"))
    collect(
        (
            *(getattr(hands, "match", hands) for hands in records),
            read_roster(files),
            *saved_rules(files).by_file.values(),
        )
    )
    for model in (Match, Roster, HouseRules):
        schema = model.model_json_schema()
        for name, part in {model.__name__: schema, **schema.get("$defs", {})}.items():
            defined.update((name, field) for field in part.get("properties", ()))
    assert defined - used == set()
    records += [replay.loads(json.dumps(data)) for data in RECORDS]
    assert {option for hands in records for hand in hands for option in hand.rules} == set(OPTIONS)


def test_the_public_api():
    assert sorted(replay.__all__) == sorted([*SIGNATURES, *ATTRIBUTES, "Hand", "RecordError"])
    for name, expected in SIGNATURES.items():
        parameters = inspect.signature(getattr(replay, name)).parameters.values()
        assert " ".join("*" * (each.kind is each.KEYWORD_ONLY) + each.name for each in parameters) == expected
    (hand,) = replay.load(FROZEN / "position-with-house-rules.json")
    judgement = replay.judge(hand)
    for value in (judgement, replay.positions(hand)[0]):
        assert set(ATTRIBUTES[type(value).__name__].split()) <= set(dir(value))
        with pytest.raises(AttributeError):
            value.trick = None
    assert set(dir(judgement.violations[0])) >= {
        "code",
        "trick",
        "seat",
        "cards",
        "proof",
        "proof_seat",
        "legal",
        "legal_seat",
        "source",
    }


def test_a_suggestions_attributes():
    (hand,) = replay.load(FROZEN / "annotated-deal.json")
    suggestion = replay.suggest(
        replay.Hand.model_validate(hand.as_data() | {"tricks": [], "claims": [], "decision": None})
    )
    assert set(dir(suggestion)) >= {"seat", "cards", "candidates"}
    assert set(dir(suggestion.candidates[0])) >= {"cards", "loss", "wins", "stake", "deals"}


def test_every_flag():
    commands = typer.main.get_command(app_for()).commands
    found = {
        name: {flag for each in command.params for flag in each.opts + each.secondary_opts if flag[0] == "-"}
        for name, command in commands.items()
    }
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}
