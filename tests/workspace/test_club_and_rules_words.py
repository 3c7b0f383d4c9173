"""What the Club and Rules pages say."""

import pytest

from replay.dashboard.screens.club.statistics import banking_blocks
from replay.screens.parts.rule_picker import problem_blocks
from replay.wording.words import Words
from replay.workspace.rule_form import RuleForm
from tests.library.building import result
from tests.library.test_club import seats_of


@pytest.mark.parametrize(("held", "said", "is_too_few"), [(3, "3胜2负\u2060*", True), (8, "8胜2负\n80%", False)])
def test_a_percentage_needs_ten_hands(held, said, is_too_few):
    blocks = list(banking_blocks(seats_of(*[result(30)] * held, result(80), result(80)), Words("zh")))
    assert ["甲", said, "—"] in blocks[1].rows
    assert any("太少" in block.text for block in blocks) == is_too_few


@pytest.mark.parametrize(("option", "typed"), [("bids", "65 x"), ("bids", "65 9999"), ("kitty", 5)])
def test_a_fault_in_the_rules_has_no_path(option, typed):
    form, words = RuleForm.of("sandayi"), Words("zh")
    form.values[option] = typed
    (block,) = problem_blocks(form.problems, words)
    assert block.text.startswith(words("option.bids")) == (option == "bids")
    assert "rules" not in block.text
