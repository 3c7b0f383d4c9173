"""The one stored copy of each hand. Every change to it, from any screen, comes through here."""

import datetime
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from replay.formats.files import dumps, gathered
from replay.formats.reading import LARGEST_RECORD, LARGEST_RECORD_MB, read_bytes
from replay.library import layout
from replay.library.catalogue import read_catalogue, save_catalogue
from replay.library.content import content_of, new_id, signature_of
from replay.library.files import Files, Model, stem
from replay.library.history import Cause, Change, History, SetAside, now
from replay.library.merge import merge
from replay.problems import RecordError, refusal
from replay.record.hand import Hand
from replay.record.match import MOST_HANDS
from replay.record.parts import Part
from replay.rules.presets import rules_for


class Rival(Part):
    """A version that collided with the stored one, `against`. It waits until someone chooses."""

    id: str
    when: datetime.datetime
    hand: Hand
    against: Hand
    series: str | None = None


class Rivals(Part):
    format: Literal[2] = 2
    rivals: tuple[Rival, ...] = ()


class Saved(NamedTuple):
    """`change` is None if the stored hand stayed as it was."""

    change: str | None = None
    collided: bool = False


@lru_cache(maxsize=2 * MOST_HANDS)
def _hand_in(data: bytes, name: str) -> Hand:
    """Every press reads the open sheet's hands again, so the same bytes are parsed once."""
    hands = gathered(read_bytes(data, name))
    if len(hands) != 1:
        raise refusal("not_in_library")
    return hands[0]


class Hands:
    def __init__(self, files: Files) -> None:
        self._files = files

    def _file(self, id: str) -> str | None:
        """A deleted hand can still be read and edited, so that an edit made in another tab is not lost."""
        names = (layout.file_of(folder, id) for folder in (layout.HANDS, layout.TRASH))
        return next(filter(self._files.has, names), None)

    def exists(self, id: str) -> bool:
        return layout.is_id(id) and self._file(id) is not None

    def is_live(self, id: str) -> bool:
        return layout.is_id(id) and self._files.has(layout.file_of(layout.HANDS, id))

    def read(self, id: str) -> Hand:
        with self._files.transaction():
            name = self._file(id)
            if name is None:
                raise refusal("not_in_library")
            return _hand_in(self._files.read(name) or b"", name)

    def mend(self, id: str, spare: Hand) -> bool:
        """If the hand's file is damaged, keep it as an original and write the last version known, or else `spare`."""
        with self._files.transaction():
            try:
                self.read(id)
            except RecordError as error:
                layout.set_aside_if_damaged(self._files, self._file(id) or "", error)
                history = self._load(layout.HISTORY, id, History)
                self.write(id, Hand.model_validate(history.latest) if history else spare)
                return True
        return False

    def write(self, id: str, hand: Hand) -> None:
        """Without a history or an entry in the catalogue; the caller sees to those."""
        rules_for(hand.game, hand.rules)
        data = dumps(hand).encode()
        if len(data) > LARGEST_RECORD:
            raise refusal("too_big", limit=LARGEST_RECORD_MB)
        self._files.write(self._file(id) or layout.file_of(layout.HANDS, id), data)

    def create(self, id: str, hand: Hand) -> None:
        """Does nothing if the id is in use, so a press that arrives twice acts once."""
        with self._files.transaction():
            if not self.exists(id):
                self.write(id, hand)
                catalogue = read_catalogue(self._files)
                catalogue.hands[id] = signature_of(hand)
                save_catalogue(self._files, catalogue)

    def history(self, id: str) -> History:
        with self._files.transaction(upkeep=True):
            hand = self.read(id)
            stored = self._load(layout.HISTORY, id, History)
        return stored.caught_up_with(hand) if stored else History(first=content_of(hand))

    def _load(self, folder: str, id: str, model: type[Model]) -> Model | None:
        """A damaged history or list of rivals must not shut anyone out of the hand."""
        name = layout.file_of(folder, id)
        with self._files.transaction(upkeep=True):
            return layout.load_or_set_aside(self._files, name, model)

    def save_history(self, id: str, history: History) -> None:
        self._files.save(layout.file_of(layout.HISTORY, id), history)

    def change(self, id: str, edit: Callable[[Hand], Hand], cause: Cause) -> Saved:
        """Apply an edit to the latest version."""
        with self._files.transaction():
            hand = edit(self.read(id))
            history = self.history(id)
            before, after = history.latest, content_of(hand)
            if before == after and not cause.undoes:
                return Saved()
            change = Change.between(before, after, cause)
            self.write(id, hand)
            self.save_history(id, history.then(change))
        return Saved(change.id)

    def merge_in(self, id: str, seen: Hand, edited: Hand, cause: Cause) -> Saved:
        """Store an edit of the version `seen`, which may be out of date. What collides is kept as a rival."""
        rules_for(edited.game, edited.rules)
        with self._files.transaction():
            merged = merge(seen, edited, self.read(id))
            saved = self.change(id, lambda _: merged.theirs, cause)
            if merged.collided:
                self.add_rival(id, merged.ours, cause.series)
        return saved._replace(collided=merged.collided)

    def undo(self, id: str, change: str, by: str | None) -> None:
        """Take back one edit and keep those made since. An edit that is already undone is left so."""
        with self._files.transaction():
            history = self.history(id)
            for edit in history.undoable():
                changes = tuple(made.id for made in history.changes[edit.start : edit.stop])
                if change not in changes:
                    continue
                merged = merge(history.version(edit.stop), history.version(edit.start), self.read(id))
                if merged.collided:
                    raise refusal("changed_since")
                self.merge_in(id, self.read(id), merged.ours, Cause("undo", by, undoes=changes))

    def rivals(self, id: str) -> tuple[Rival, ...]:
        stored = self._load(layout.RIVALS, id, Rivals)
        return stored.rivals if stored else ()

    def contested(self) -> list[str]:
        """The hands that wait for a choice."""
        with self._files.transaction():
            ids = sorted(map(stem, self._files.listing(layout.RIVALS)))
            return list(filter(self.is_live, ids))

    def add_rival(self, id: str, hand: Hand, series: str | None = None) -> None:
        """A later rival of the same series, such as more of the same note, replaces the earlier."""
        with self._files.transaction():
            rivals, content = self.rivals(id), content_of(hand)
            replaced = [
                old.id for old in rivals if (series and old.series == series) or content_of(old.hand) == content
            ]
            rival_id = replaced[0] if replaced else new_id()
            rival = Rival(id=rival_id, when=now(), hand=hand, against=self.read(id), series=series)
            self._save_rivals(id, [*(old for old in rivals if old.id not in replaced), rival])

    def take_choices(self, id: str, waiting: Sequence[Rival], theirs: History) -> None:
        """From another copy of the hand: the choices that wait there, and those that have been made."""
        with self._files.transaction():
            ours = self.history(id)
            rivals = {rival.id: rival for rival in self.rivals(id)}
            for rival in waiting:
                if rival.id not in ours.settled and (rival.id not in rivals or rivals[rival.id].when < rival.when):
                    rivals[rival.id] = rival
            newly_settled = [rival_id for rival_id in theirs.settled if rival_id not in ours.settled]
            self._settle(id, newly_settled)
            for rival_id in newly_settled:
                if rival_id in rivals:
                    self.set_aside(id, rivals.pop(rival_id).hand)
            self._save_rivals(id, list(rivals.values()))

    def _settle(self, id: str, rival_ids: Sequence[str]) -> None:
        if rival_ids:
            history = self.history(id)
            self.save_history(id, history.changed(settled=(*history.settled, *rival_ids)))

    def if_chosen(self, id: str, rival: Rival) -> Hand:
        """The hand with the rival's side of the collision, and every other edit made since."""
        return merge(rival.against, rival.hand, self.read(id)).ours

    def choose(self, id: str, rival_id: str, *, take_rival: bool, by: str | None) -> Saved:
        """The version that is not chosen stays in the history."""
        with self._files.transaction():
            rivals = {rival.id: rival for rival in self.rivals(id)}
            rival = rivals.pop(rival_id, None)
            if rival is None:
                return Saved()
            self._save_rivals(id, list(rivals.values()))
            self._settle(id, [rival_id])
            if take_rival:
                return self.change(id, lambda _: self.if_chosen(id, rival), Cause("choice", by))
            self.set_aside(id, rival.hand)
        return Saved()

    def set_aside(self, id: str, hand: Hand) -> None:
        with self._files.transaction():
            history = self.history(id)
            if not history.has_known(content_of(hand)):
                lost = SetAside(when=now(), content=content_of(hand))
                self.save_history(id, history.changed(set_aside=(*history.set_aside, lost)))

    def _save_rivals(self, id: str, rivals: list[Rival]) -> None:
        name = layout.file_of(layout.RIVALS, id)
        if rivals:
            self._files.save(name, Rivals(rivals=tuple(rivals)))
        else:
            self._files.write(name, None)
