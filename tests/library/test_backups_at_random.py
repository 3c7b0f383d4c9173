"""Two libraries are edited apart and trade backups, old and new, in any order."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from replay.library.backup import backup, restore
from tests.library.building import edit, ids, in_memory, match_of, result

places = st.sampled_from([0, 1])


class Trading(RuleBasedStateMachine):
    """Each library writes only its own note, so nothing collides, and the later of two notes is the longer."""

    def __init__(self):
        super().__init__()
        self.libraries = [in_memory(match_of(result(), result())) for _ in range(2)]
        self.hand = ids(self.libraries[0])[0]
        # For each library: how many edits of each library it has heard of.
        self.heard = [[0, 0], [0, 0]]
        self.backups = []

    @rule(place=places)
    def write(self, place):
        library, author = self.libraries[place], str(place)
        self.heard[place][place] += 1
        others = [note for note in library.hands.read(self.hand).notes if note.author != author]
        edit(library, self.hand, notes=[*others, {"author": author, "text": "x" * self.heard[place][place]}])

    @rule(place=places)
    def back_up(self, place):
        self.backups.append((backup(self.libraries[place]), list(self.heard[place])))

    @precondition(lambda self: self.backups)
    @rule(place=places, age=st.integers(0, 3))
    def restore(self, place, age):
        data, heard = self.backups[-1 - age % len(self.backups)]
        restore(self.libraries[place], data)
        self.heard[place] = list(map(max, self.heard[place], heard))

    @invariant()
    def each_has_the_latest_notes_that_it_has_heard_of(self):
        for library, heard in zip(self.libraries, self.heard, strict=True):
            notes = {int(note.author): len(note.text) for note in library.hands.read(self.hand).notes}
            assert notes == {place: count for place, count in enumerate(heard) if count}
            assert (len(ids(library)), len(library.sheets.all()), library.hands.contested()) == (2, 1, [])


TestTrading = Trading.TestCase
TestTrading.settings = settings(max_examples=60, stateful_step_count=30)
