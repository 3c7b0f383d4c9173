import pytest

from replay.viewer.bundling import bundled_script


def bundled(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.js").write_text(source, encoding="utf-8")
    return bundled_script(folder / "entry.js")


def test_a_module_comes_once_and_before_those_that_import_it(tmp_path):
    script = bundled(
        tmp_path,
        entry='import { two } from "./middle.js";\nimport { one as first } from "./base.js";\nexport default first;\n',
        middle='import {\n  one,\n} from "./base.js";\nexport const two = one + one;\n',
        base="/** @type {number} */\nexport const one = 1;\n",
    )
    assert script.count("const one = 1;") == 1
    assert script.index("const one = 1;") < script.index("const two =") < script.index("{ one: first }")
    assert not any(word in script for word in ("import", "export ", "@type"))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('import * as all from "./other.js";\n', r"entry.js .* import \* as all"),
        ("export let changing = 1;\n", "entry.js .* export let"),
        ('import { other } from "./other.js";\n', "entry.js imports itself, through other.js"),
    ],
)
def test_what_cannot_be_bundled_is_refused(tmp_path, entry, message):
    with pytest.raises(ValueError, match=message):
        bundled(tmp_path, entry=entry, other='import { entry } from "./entry.js";\n')
