"""A blank sheet to fill in."""

import io

from replay.formats.typed.fields import SPELLINGS
from replay.locales import LANGUAGES
from replay.rules.seats import COMPASS
from replay.wording.words import Words

_FIELDS = ("game", "players", "banker", "bid", "level", "trump", "buried")
_TRICK_ROWS = 25


def blank_workbook(words: Words) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = words("typed.sheet")
    for field in _FIELDS:
        sheet.append(
            [SPELLINGS[field].split("|")[LANGUAGES.index(words.language)], *(COMPASS if field == "players" else ())]
        )
    sheet.append([])
    sheet.append([words("typed.trick"), *COMPASS, words("typed.note")])
    for cell in (*sheet["A"], *sheet[sheet.max_row]):
        cell.font = Font(bold=True)
    for number in range(1, _TRICK_ROWS + 1):
        sheet.append([number])
    for column in "BCDEF":
        sheet.column_dimensions[column].width = 18
    guide = book.create_sheet(words("typed.guide"))
    for line in words("typed.sheet_help").split("\n"):
        guide.append([line])
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
