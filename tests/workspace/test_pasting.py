"""Which answers belong to which text."""

from replay.workspace.pasting import Pasted
from tests.support import message

TEXT = message("28")


def with_an_answer():
    pasted = Pasted()
    pasted.edit(TEXT)
    pasted.answer("trump", "D")
    return pasted


def test_answers_outlast_edits_at_both_ends_and_an_emptied_box():
    pasted = with_an_answer()
    for text in (TEXT + "谢谢", "你好，" + TEXT + "谢谢你", "", "你好，" + TEXT + "谢谢你"):
        pasted.edit(text)
    assert pasted.answers == {"trump": "D"}


def test_answers_never_pass_to_another_hand():
    pasted = with_an_answer()
    pasted.edit(message("29"))
    assert pasted.answers == {}


def test_answers_never_pass_to_a_hand_typed_letter_by_letter():
    pasted, other = with_an_answer(), "三打一，我叫的80，我出黑桃A，下家黑桃5"
    for length in range(len(other) + 1):
        pasted.edit(other[:length])
    assert pasted.answers == {}


def test_text_pushed_aside_by_a_file_can_be_brought_back():
    pasted = with_an_answer()
    pasted.load(message("29"))
    pasted.bring_back()
    assert (pasted.text, pasted.answers, pasted.replaced) == (TEXT, {"trump": "D"}, message("29"))


def test_a_like_hand_pasted_into_an_emptied_box_starts_afresh():
    pasted = with_an_answer()
    pasted.edit("")
    pasted.edit(TEXT.replace("梅花7", "梅花9"))
    assert pasted.answers == {}
