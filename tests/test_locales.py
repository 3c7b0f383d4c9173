import re
from string import Formatter

from replay.locales import catalogue
from replay.rules.presets import option_schemas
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
