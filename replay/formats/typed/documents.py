"""The hands in a typed text or a workbook."""

from collections.abc import Iterator

from replay.formats.entries import Entry, as_match, read_entry
from replay.formats.json.records import hand_from, match_parts
from replay.formats.spelling import read_cards, read_game
from replay.formats.suspect_cards import with_joker_warnings
from replay.formats.typed import fields, tricks
from replay.formats.typed.reader import TypedHand, split_hands
from replay.formats.typed.rows import Row, text_rows, workbook_sheets
from replay.problems import refusal

# So few lines can give only a few errors, which say more than "not a hand" would.
_LONGEST_SCRAP = 5


def typed_entries(text: str, file: str | None) -> list[Entry]:
    return _entries(list(text_rows(text)), file)


def workbook_entries(data: bytes, file: str | None) -> Iterator[Entry]:
    """A sheet with no key and no trick, such as the template's instructions, holds no hand."""
    sheets = [(name, rows) for name, rows in workbook_sheets(data) if _has_a_hand(rows)]
    if not sheets:
        raise refusal("empty")
    sheets = [(name, rows) for name, rows in sheets if not _is_foreign(rows)] or sheets[:1]
    for name, rows in sheets:
        yield from _entries(rows, f"{file or ''} [{name}]" if len(sheets) > 1 else file)


def _has_a_hand(rows: list[Row]) -> bool:
    keys = [key for row in rows if (key := fields.keyed(row.text)) and key.field != "hand"]
    return bool(keys) or sum(map(tricks.looks_like_a_trick, rows)) > 2


def _is_foreign(rows: list[Row]) -> bool:
    """It names none of the games, and most of its lines have neither a key nor a card."""
    filled = [row for row in rows if row.text]
    if len(filled) <= _LONGEST_SCRAP:
        return False
    keys: set[str] = set()
    with_cards = 0
    for row in filled:
        key = fields.keyed(row.text)
        if key is None:
            with_cards += tricks.has_a_play(row) or bool(read_cards(row.text.split()[-1])[0])
        elif key.field == "extra" or (key.field == "game" and (not key.value or read_game(key.value))):
            return False
        else:
            keys.add(key.field + key.whose)
    return len(keys) + with_cards < len(filled) / 2


def _entries(rows: list[Row], file: str | None) -> list[Entry]:
    if _is_foreign(rows):
        raise refusal("foreign_text")
    typed = [TypedHand(own_rows) for own_rows in split_hands(rows)]
    if not typed:
        raise refusal("empty")
    entries = []
    for number, hand in enumerate(typed, 1):
        shown_number = number if len(typed) > 1 else None
        entry = read_entry(TypedHand.read, hand, file=file, number=shown_number, typed_lines=hand.lines)
        entries.append(with_joker_warnings(entry.warned(hand.warnings), hand.card_lines))
    return _in_match(typed[0].match, entries) if typed[0].match else entries


def _in_match(opened: dict[str, object], entries: list[Entry]) -> list[Entry]:
    first = entries[0].hand
    if first and len(entries) == 1 and opened.keys() == {"title"}:
        # Above a lone hand, "比赛：决赛" is a title.
        return [entries[0]._replace(hand=first.changed(title=first.title or opened["title"]))]
    header, filled = match_parts(opened | {"hands": [entry.hand and entry.hand.as_data() for entry in entries]})
    shared = [
        entry._replace(hand=entry.hand and hand_from(data), number=number)
        for number, (entry, data) in enumerate(zip(entries, filled, strict=True), 1)
    ]
    return as_match(header, shared)
