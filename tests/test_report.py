from replay.formats.tabular import csv_bytes
from replay.report.html import blocks_html
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words


def test_text_is_escaped_and_only_red_suits_are_marked_up():
    html = blocks_html([Block("plain", "<i>♥K</i>"), table_block(["<b>"], [["&"]])], Words("en"))
    assert "&lt;i&gt;<span class='red'>♥K</span>&lt;/i&gt;" in html
    assert ">&lt;b&gt;</th>" in html and ">&amp;</td>" in html


def test_csv_text_is_never_a_formula():
    assert csv_bytes(["a"], [["=1+1", "@x", -3]]).decode("utf-8-sig").splitlines()[1] == "'=1+1,'@x,-3"
