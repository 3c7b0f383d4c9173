import datetime
import subprocess
import sys
import time

import pytest

import replay
from replay.library.index import read_index
from replay.library.search import Search, matching
from replay.library.store import Library
from tests.support import ROOT, hand, sample


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


def test_importing_twice_in_any_format_stores_once(library):
    key, is_new = library.add([sample("pair-dig")])
    assert is_new
    assert library.add(replay.loads(replay.dumps(sample("pair-dig"), format="text"))) == (key, False)


def test_no_title_id_or_key_chooses_a_path(library, tmp_path):
    library.add([hand(id="../../out", title="/etc/x")])
    assert [path.parent for path in tmp_path.rglob("*.json")] == [library.folder]
    replay.dump(hand(), tmp_path / "outside.json")
    for use in (library.read, library.delete):
        with pytest.raises(replay.RecordError):
            use("../outside")


def test_the_second_of_two_editors_is_stopped(library):
    saved = library.read(library.add([hand()])[0])
    library.update(saved.key, saved.revision, [hand(title="first")])
    with pytest.raises(replay.RecordError):
        library.update(saved.key, saved.revision, [hand(title="second")])
    assert library.read(saved.key).entries[0].hand.title == "first"


def test_delete_can_be_undone(library):
    key, _ = library.add([hand()])
    in_trash = library.delete(key)
    assert (read_index(library).rows, library.deleted()) == ([], [in_trash])
    library.restore(in_trash)
    assert library.read(key).entries[0].hand == hand()


def test_a_corrupt_file_or_index_harms_nothing_else(library):
    library.add([hand()])
    (library.folder / "broken.json").write_bytes(b'{"game": \xff')
    for _ in range(2):
        index = read_index(library)
        assert (len(index.rows), list(index.damaged)) == (1, ["broken"])
        (library.folder / ".index").write_text("[junk")


@pytest.mark.parametrize(
    ("search", "found"),
    [
        (Search(player="甲"), ["a"]),
        (Search(game="shuangkou"), ["b"]),
        (Search(tag="final"), ["b"]),
        (Search(since=datetime.date(2026, 2, 1)), ["b"]),
        (Search(violation="lead_out_of_turn"), ["a"]),
        (Search(text="FIN"), ["b"]),
    ],
)
def test_search(library, search, found):
    library.add([hand("sandayi", "2 SA", id="a", players=list("甲乙丙丁"), date="2026-01-05")])
    library.add([hand("shuangkou", id="b", tags=["final"], date="2026-03-01")])
    assert [row["id"] for row in matching(read_index(library).rows, search)] == found


SAVING_FOREVER = """
import itertools, pathlib, sys, replay
from replay.library.store import Library
library, key = Library(pathlib.Path(sys.argv[1])), sys.argv[2]
revision = library.read(key).revision
versions = [replay.Hand(game="sandayi", x_filler=letter * 2_000_000) for letter in "ab"]
for hand in itertools.cycle(versions):
    revision = library.update(key, revision, [hand])
    print(flush=True)
"""


def test_a_process_killed_in_mid_save_leaves_a_whole_file(library):
    key, _ = library.add([hand()])
    for attempt in range(8):
        command = [sys.executable, "-c", SAVING_FOREVER, library.folder, key]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as saver:
            saver.stdout.readline()
            # Kill it while its draft is being written.
            drafts = set(library.folder.glob(".saving-*/draft"))
            while saver.poll() is None and set(library.folder.glob(".saving-*/draft")) <= drafts:
                pass
            time.sleep(attempt / 2000)
            saver.kill()
        assert library.read(key).entries[0].hand.x_filler in ("a" * 2_000_000, "b" * 2_000_000)
        assert read_index(library).damaged == {}
