import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay.formats.result_codes import codes_in
from tests.codes import code

CODE = code("0a1b2c3d", "甲 A", "SA SA", "", None, "BJ")
GIVEN = (("SA", "SA"), (), None, ("BJ",))


@pytest.mark.parametrize(
    "chat",
    [
        CODE,
        f"甲 12:30\r\n老师我做完了{CODE}。\r\n乙: OK THANKS",
        f"{CODE} OK DONE",
        f"{CODE}OK",
        f"{CODE}666",
        "\n".join(f"> {line}" for line in textwrap.wrap(CODE, 21)),
        f"把KOUDI1-开头的码发群里\n{CODE}\n「甲：{CODE[:20]}…」收到",
        CODE.lower(),
        "\n".join(textwrap.wrap(CODE, 29)),
        "\n".join(CODE[place : place + 21] for place in range(0, len(CODE), 21)),
        "\u200b".join(CODE),
        "".join(chr(ord(letter) + 0xFEE0) for letter in CODE),
        CODE.replace("-", " – "),
        CODE.partition("-")[2],
        CODE[2:],
    ],
)
def test_a_code_is_read_however_a_chat_has_treated_it(chat):
    (found,) = codes_in(chat)
    assert found.submission.content == ("0a1b2c3d", "甲 A", GIVEN)


def test_codes_on_neighbouring_lines_are_told_apart():
    bare = code("0a1b2c3d", "丙", "S2").partition("-")[2]
    found = codes_in(f"{CODE}\n{code('0a1b2c3d', '乙', 'S2')}\n{bare}\n{CODE[:-5]}\n{CODE}")
    assert [(each.line, each.submission and each.submission.pupil) for each in found] == [
        *((1, "甲 A"), (2, "乙"), (3, "丙"), (4, None), (5, "甲 A"))
    ]


def test_codes_back_to_back_are_both_read():
    assert [each.submission.pupil for each in codes_in(CODE + code("0a1b2c3d", "乙", "S2"))] == ["甲 A", "乙"]


def test_no_change_of_one_letter_and_no_cut_gives_other_answers():
    damaged = [CODE[:place] + letter + CODE[place + 1 :] for place in range(7, len(CODE)) for letter in ("", "A", "7")]
    for text in [*damaged, *(CODE[:place] for place in range(8, len(CODE)))]:
        (found,) = codes_in(f"hello\n乙 20:13\n{text}")
        assert found.submission is None or found.submission.given == GIVEN
        assert found.line == 3 and found.quote.startswith("乙")


@given(st.text())
def test_talk_holds_no_answers(talk):
    assert not any(found.submission for found in codes_in(f"KOUDI1-{talk} Koudi homework"))
