import re
import tomllib
from collections import Counter
from string import Formatter

import pytest

from replay.locales import catalogue
from replay.referee.memory.facts import Span
from replay.rules.presets import option_schemas
from replay.wording.words import Words
from tests.support import ROOT


def test_both_languages_have_the_same_blanks():
    def blanks(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name} - {"detail"}

    assert [key for key, (chinese, english) in catalogue().items() if blanks(chinese) != blanks(english)] == []


def test_every_key_named_in_the_source_exists():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "replay").rglob("*.py"))
    keys = set(re.findall(r"""words\(\s*["']([\w.]+)["']""", source))
    keys |= {f"problem.{code}" for code in re.findall(r'(?:refusal|Problem)\(\s*"(\w+)"', source)}
    assert keys - set(catalogue()) == set()


def test_every_option_and_value_has_words():
    keys = {f"option.{name}" for name in option_schemas()}
    keys |= {f"{name}.{value}" for name, schema in option_schemas().items() for value in schema.get("enum", ())}
    assert keys - set(catalogue()) == set()


@pytest.mark.parametrize(
    ("total", "said"),
    [(0, "0 hands"), (1, "1 hand"), (21, "21 hands"), (Span(1, 1), "1 hand"), (Span(1, 3), "1–3 hands")],
)
def test_a_word_takes_the_form_that_suits_its_number(total, said):
    assert Words("en")("problem.no_such_hand", total=total) == f"The file has only {said}."


def test_a_list_counts_as_its_length():
    assert "trick 7, so" in Words("en")("remark.missed_tricks", numbers=[7])
    assert "tricks 1, 2, so" in Words("en")("remark.missed_tricks", numbers=[1, 2])


def test_word_forms_come_in_twos_and_only_in_english():
    def forms(text):
        return [spec for _, _, spec, _ in Formatter().parse(text) if spec]

    for key, (chinese, english) in catalogue().items():
        assert forms(chinese) == [], key
        assert all(spec.count("|") == 1 for spec in forms(english)), key


def test_no_key_is_in_two_files():
    files = [tomllib.loads(path.read_text("utf-8")) for path in (ROOT / "replay/locales").glob("*.toml")]
    keys = Counter((name, key) for sections in files for name, entries in sections.items() for key in entries)
    assert [key for key, count in keys.items() if count > 1] == []
