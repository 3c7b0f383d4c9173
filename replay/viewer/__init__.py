"""The card table: frames made from a judgement, and the scripts and styles that show them."""

from pathlib import Path

_WEB = Path(__file__).parent / "web"
TABLE_STYLES = (_WEB / "cards.css", _WEB / "table.css", _WEB / "commentary.css")
KEYPAD_STYLES = _WEB / "keypad.css"
SEAT_TABLE_STYLES = (*TABLE_STYLES, _WEB / "seat_table.css")
