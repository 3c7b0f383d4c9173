"""Takes a whole library, read from a backup, into another."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile

from replay.library import layout
from replay.library.catalogue import read_catalogue
from replay.library.content import content_of, is_unique, signature_of
from replay.library.files import stem
from replay.library.house_rules import add_rules, saved_rules
from replay.library.intake import Arrivals, Incoming, Intake, numbered_copies
from replay.library.library import Library
from replay.library.roster import joined, read_roster
from replay.library.sheets import Sheet, woven
from replay.problems import RecordError
from replay.record.match import MOST_HANDS


def take_in_library(library: Library, source: Library) -> Arrivals:
    contents = source.contents()
    arriving = _sound_hands(source)
    with library.receiving("backup") as intake:
        intake.arrivals.problems += [problem for problems in contents.damaged.values() for problem in problems]
        ids = _restore_hands(source, library, intake, arriving)
        _restore_sheets(source, library, intake, ids)
        _restore_other_trash(source, library, ids)
        _restore_settings(source, library, intake.arrivals)
        intake.arrivals.lesson_sets, problems = library.lessons.take_in(source.lessons, ids)
        intake.arrivals.problems += problems
    return intake.arrivals


def _sound_hands(source: Library) -> dict[str, Incoming]:
    """In order of arrival, with those in the trash."""
    found = {}
    for id, origin in read_catalogue(source.files).hands.items():
        with suppress(RecordError):
            hand = source.hands.read(id)
            found[id] = Incoming(id, hand, signature_of(hand), origin, source.hands.history(id))
    return found


def _restore_hands(
    source: Library, library: Library, intake: Intake, arriving: Mapping[str, Incoming]
) -> dict[str, str]:
    """Returns each hand's id in the library, by its id in the backup."""
    ids = intake.counterparts(arriving, source.sheets.all().values())
    for id, incoming in arriving.items():
        if source.hands.is_live(id):
            ids[id] = intake.take(incoming, ids.get(id))
        elif id in ids:
            continue
        else:
            ids[id] = intake.take_deleted(incoming)
        waiting, history = source.hands.rivals(id), incoming.history
        if history and (waiting or history.settled):
            library.hands.take_choices(ids[id], waiting, history)
    intake.keep_links(source.moved(), ids)
    return ids


def _restore_sheets(source: Library, library: Library, intake: Intake, ids: Mapping[str, str]) -> None:
    """A deleted hand keeps its place, in case it is put back."""
    ours = library.sheets.all(layout.TRASHED_SHEETS) | library.sheets.all()
    theirs = source.sheets.all(layout.TRASHED_SHEETS) | source.sheets.all()
    only_ours = {sheet.hands: id for id, sheet in ours.items() if id not in theirs}
    for id, sheet in theirs.items():
        is_live = source.files.has(layout.file_of(layout.SHEETS, id))
        sheet = sheet.changed(
            hands=[ids[hand] for hand in sheet.hands if hand in ids],
            deleted_with=[ids[hand] for hand in sheet.deleted_with if hand in ids] or None,
        )
        own_id = _same_sheet(id, sheet, ours, only_ours)
        if own_id is None:
            library.sheets.save(intake.free_sheet_id(id), sheet, layout.SHEETS if is_live else layout.TRASHED_SHEETS)
        elif is_live:
            own = ours[own_id]
            library.files.write(layout.file_of(layout.TRASHED_SHEETS, own_id), None)
            library.sheets.save(own_id, own.changed(hands=woven(own.hands, sheet.hands), deleted_with=None))


def _same_sheet(
    id: str, sheet: Sheet, ours: Mapping[str, Sheet], only_ours: Mapping[tuple[str, ...], str]
) -> str | None:
    """Sharing hands is not enough: a month's sheet shares them with each evening's."""
    for own_id in takewhile(ours.__contains__, numbered_copies(id)):
        own = set(ours[own_id].hands)
        is_related = is_unique(own_id) or not own.isdisjoint(sheet.hands) or not sheet.hands
        if is_related and len(own.union(sheet.hands)) <= MOST_HANDS:
            return own_id
    equal = only_ours.get(sheet.hands)
    return equal if equal and content_of(ours[equal].heading) == content_of(sheet.heading) else None


def _restore_other_trash(source: Library, library: Library, ids: Mapping[str, str]) -> None:
    """Damaged files, and what a release of format 1 deleted."""
    for name in source.files.listing(layout.TRASH):
        id = stem(name)
        if id not in ids and layout.is_id(id) and not library.hands.exists(id):
            library.files.write(name, source.files.read(name))


def _restore_settings(source: Library, library: Library, arrivals: Arrivals) -> None:
    saved = saved_rules(source.files)
    arrivals.problems += saved.problems
    for house in saved.by_file.values():
        add_rules(library.files, house)
    try:
        if people := read_roster(source.files).people:
            library.files.save(layout.ROSTER, joined(read_roster(library.files), people))
    except RecordError as error:
        arrivals.problems += error.problems
