"""The card table: frames made from a judgement, and the script and styles that show them."""

from functools import cache
from pathlib import Path


@cache
def web_source(*names: str) -> str:
    """Files from web/, joined. Scripts joined in this way share one scope."""
    return "\n".join((Path(__file__).parent / "web" / name).read_text(encoding="utf-8") for name in names)


TABLE_SCRIPTS = ("cards.js", "felt.js", "study.js", "player.js")
TABLE_STYLES = ("cards.css", "table.css", "study.css")
