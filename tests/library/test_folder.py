"""A library on a real disk: odd names, damaged files, no right to write, and other processes."""

import errno
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import replay
from replay.library import index
from replay.library.backup import backup, restore
from replay.library.folder import FolderStore
from replay.library.library import Library
from tests.library.building import (
    RELEASED_TOTALS,
    banker_has,
    codes,
    edit,
    edit_from,
    files_in,
    ids,
    in_memory,
    match_of,
    put_file,
    result,
    scored,
    totals,
    unpack_released,
)
from tests.support import ROOT

NOBODY = 65534
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and users")
odd_names = pytest.mark.parametrize(
    "name",
    ["牌局".encode("gbk"), b"20:30", b"a\\b", b"why?", b"x" * 245],
    ids=["gbk", "colon", "backslash", "question mark", "long"],
)


def reopened(folder):
    return Library(FolderStore(folder))


@only_linux
@odd_names
@pytest.mark.parametrize("record", [result(), match_of(result())], ids=["hand", "match"])
def test_a_file_with_an_odd_name_is_counted_edited_and_backed_up(library, folder, name, record):
    put_file(folder, os.fsdecode(name + b".json"), record)
    (id,) = ids(library)
    edit(library, id, figures={"defender_points": 80})
    copy = in_memory()
    restore(copy, backup(library))
    assert totals(reopened(folder)) == totals(copy) == banker_has(-3)
    library.trash.put_back(library.trash.delete(id))
    assert ids(library) == [id]


@only_linux
@odd_names
def test_a_damaged_file_with_an_odd_name_is_reported_and_can_be_deleted(library, folder, name):
    put_file(folder, os.fsdecode(name + b".json"), b"{")
    ((key, problems),) = reopened(folder).contents().damaged.items()
    assert problems[0].file.encode().endswith(b".json")
    assert len(restore(in_memory(), backup(library)).problems) == 1
    library.trash.empty([library.trash.delete(key)])
    assert list(files_in(folder)) == ["club/catalogue.json"]


@pytest.mark.parametrize("junk", [b'{"game": \xff', b"", b"[]", b"null", b'{"hands": []}', b'{"format": 99}'])
def test_a_corrupt_file_harms_nothing_else(library, folder, junk):
    library.add([result()])
    put_file(folder, "broken.json", junk)
    for each in (library, reopened(folder)):
        assert (totals(each), list(each.contents().damaged)) == (banker_has(3), ["broken"])
    assert (folder / "broken.json").read_bytes() == junk


def without_each_part(value):
    """Copies that lack one key or item, at any depth."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: less} for less in without_each_part(inner))
    elif isinstance(value, list):
        for place, inner in enumerate(value):
            yield value[:place] + value[place + 1 :]
            yield from ([*value[:place], less, *value[place + 1 :]] for less in without_each_part(inner))


def test_an_index_that_is_junk_or_lacks_any_part_is_made_again(library, folder):
    library.add([result()])
    rows = library.contents().rows
    whole = json.loads((folder / ".index").read_bytes())
    for text in ("[junk", "", "null", *map(json.dumps, without_each_part(whole))):
        (folder / ".index").write_text(text)
        assert reopened(folder).contents().rows == rows


def test_a_sound_index_spares_the_judging(library, folder, monkeypatch):
    library.add([result()])
    library.contents()
    monkeypatch.delattr(index, "judge")
    assert totals(reopened(folder)) == banker_has(3)


def test_an_edit_of_the_same_size_in_another_process_is_seen(library, folder):
    id = library.add([result(30)])[0].hand
    for points, total in ((80, -3), (30, 3), (80, -3)):
        edit(reopened(folder), id, figures={"defender_points": points})
        assert totals(library) == banker_has(total)


@pytest.mark.parametrize("name", ["club/catalogue.json", "history/{}.json", "history/rivals/{}.json"])
def test_a_damaged_helper_file_is_set_aside_and_the_hands_stay_usable(library, folder, name):
    address, _ = library.add(match_of(result(), result(), scored(1)))
    edit(library, address.hand, bid=80)
    edit_from(library, address.hand, result(), bid=85)
    data = backup(library)
    (folder / name.format(address.hand)).write_bytes(b"{junk")
    library = reopened(folder)
    edit(library, address.hand, title="still")
    restore(library, data)
    assert (totals(library), len(library.sheets.match(address.sheet).hands)) == (banker_has(9), 3)
    assert library.hands.read(address.hand) == result(bid=80, title="still")
    assert [data for name, data in files_in(folder).items() if name.startswith("originals/")] == [b"{junk"]


def test_folders_left_by_a_killed_release_are_removed_and_never_counted(library, folder):
    put_file(folder, "hand.json", result())
    for leftover in (".saving-abc", "rules/.saving-def", "club/.saving-ghi"):
        put_file(folder / leftover, "draft", result(80))
    assert totals(library) == banker_has(3)
    assert list(folder.rglob(".saving*")) == []


def test_a_full_disk_stops_an_edit_whole_and_no_listing(library, folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    id = library.add([result()])[0].hand
    before = files_in(folder)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            edit(library, id, figures={"defender_points": 80})
        assert totals(library) == banker_has(3)
    assert (totals(library), files_in(folder)) == (banker_has(3), before)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it becomes another user for the while."""
    paths = [folder, *folder.rglob("*")]
    with ExitStack() as undoing:
        for path in paths:
            undoing.callback(path.chmod, path.stat().st_mode)
            path.chmod(0o555 if path.is_dir() else 0o444)
        if os.geteuid() == 0:
            os.setresuid(NOBODY, NOBODY, 0)
            undoing.callback(os.setresuid, 0, 0, 0)
        with pytest.raises(PermissionError):
            (folder / "probe").touch()
        yield


@pytest.fixture
def released():
    """In a folder that another user can reach."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield unpack_released(Path(name))


@only_linux
@pytest.mark.parametrize("is_migrated", [False, True])
def test_a_read_only_library_is_read_and_backed_up_and_refuses_changes(released, tmp_path, is_migrated):
    # The other user may be unable to import, so all is first done once as this one.
    warm = reopened(released if is_migrated else unpack_released(tmp_path))
    restore(in_memory(), backup(warm))
    assert totals(warm) == RELEASED_TOTALS
    before, copy = files_in(released), in_memory()
    with read_only(released):
        library = reopened(released)
        id = ids(library)[0]
        changes = (
            lambda: edit(library, id, bid=70),
            lambda: library.trash.delete(id),
            lambda: library.add([result()]),
        )
        for change in changes:
            with pytest.raises(replay.RecordError) as raised:
                change()
            assert codes(raised) == ["read_only_library"]
        restore(copy, backup(library))
        assert totals(library) == totals(copy) == RELEASED_TOTALS
    assert files_in(released) == before


def started(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


OPENING = """
import itertools, pathlib, sys, replay
from replay.library.folder import FolderStore
from replay.library.history import Cause
from replay.library.library import Library
library, id = Library(FolderStore(pathlib.Path(sys.argv[1]))), sys.argv[2]
"""
WRITING = """
seen = library.hands.read(id)
print(flush=True)
sys.stdin.readline()
for number in range(15):
    name = f"{sys.argv[3]}{number}"
    library.hands.merge_in(id, seen, seen.changed(notes=[{"author": name, "text": "x"}]), Cause("note"))
    library.add([seen.changed(title=name)])
"""
SAVING_FOREVER = """
for letter in itertools.cycle("ab"):
    library.hands.change(id, lambda hand: hand.changed(x_filler=letter * 200_000), Cause("note"))
    print(flush=True)
"""


def test_two_processes_that_write_at_once_lose_nothing(library, folder):
    id = library.add([result()])[0].hand
    with started(OPENING + WRITING, folder, id, "a") as first, started(OPENING + WRITING, folder, id, "b") as second:
        for writer in (first, second):
            writer.stdout.readline()
        for writer in (first, second):
            writer.stdin.close()
    assert (first.returncode, second.returncode) == (0, 0)
    assert len(library.hands.read(id).notes) == len(library.hands.history(id).changes) == 30
    assert totals(library) == banker_has(3 * 31)


@pytest.mark.parametrize("staged", ["0", "plan"])
def test_a_process_killed_in_mid_save_leaves_a_hand_and_its_history_whole(library, folder, staged):
    id = library.add([result()])[0].hand
    with started(OPENING + SAVING_FOREVER, folder, id) as saver:
        saver.stdout.readline()
        while saver.poll() is None and not (folder / ".saving" / staged).exists():
            pass
        saver.kill()
    assert library.hands.read(id).x_filler in ("a" * 200_000, "b" * 200_000)
    assert {change.kind for change in library.hands.history(id).changes} == {"note"}
    assert library.contents().damaged == {}
