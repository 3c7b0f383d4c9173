"""Edits to the open hand, the ways back from them, and saving."""

from collections.abc import Callable, Hashable
from functools import partial

from replay.analysis.annotating import without_outdated_advice
from replay.library.content import content_of
from replay.library.hands import Rival, Saved
from replay.library.history import Cause, Edit, Kind
from replay.record.hand import Hand
from replay.record.parts import LONGEST_NAME
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.workspace.arrivals import tell_of
from replay.workspace.correction_forms import DetailsForm
from replay.workspace.drafts import Draft, Drafts, SomeForm
from replay.workspace.open_hand import OpenHand
from replay.workspace.places import Place, move_to_library, put_in_scratch, settled
from replay.workspace.renaming import (
    has_changed_seats,
    names_in_use,
    new_names,
    rename,
    undo_through_sheet,
    unknown_to_sheet,
    with_names,
)
from replay.workspace.visit import Visit


class Editor:
    """An edit is made to the version that this tab showed, and merged into the latest."""

    def __init__(self, visit: Visit, open: OpenHand) -> None:
        self._visit = visit
        self._open = open
        self.drafts = Drafts()
        self.versions_page = 1

    def store(self, seen: Hand, edited: Hand, cause: Cause) -> Saved:
        """Raises if the edit cannot be stored."""
        visit, open = self._visit, self._open
        place = settled(visit, open.place)
        if not place.library.hands.exists(place.hand):
            place = put_in_scratch(visit, [seen])
            visit.notices.say(visit.words("edit.was_destroyed"), "warning")
        saved = place.library.hands.merge_in(place.hand, seen, without_outdated_advice(seen, edited), cause)
        open.place = place
        open.refresh()
        return saved

    def edit(self, change: Callable[[Hand], Hand], kind: Kind, done: str | None = None) -> None:
        """`done` says what happened, and comes with a way to undo it."""
        with self._visit.notices.action():
            seen = self._open.hand
            saved = self.store(seen, change(seen), self._visit.cause(kind))
            self._confirm(saved, Block("success", done) if done else None)

    def draft(self, filled: SomeForm, about: Hashable = None) -> Draft[SomeForm]:
        open = self._open
        return self.drafts.get((open.place.hand, about), filled, open.hand, open.words)

    def apply(self, draft: Draft[SomeForm], kind: Kind, outcome: Callable[[], Block] | None = None) -> None:
        """The `outcome` becomes a notice, since on a phone whatever changed is far from the button."""
        if draft.is_applied:
            return
        with self._visit.notices.action():
            edited = draft.form.applied(draft.seen, draft.words)
            saved = self.store(draft.seen, edited, self._visit.cause(kind))
            draft.is_applied = True
            self._confirm(saved, outcome() if outcome and saved.change and not saved.collided else None)

    def result_text(self) -> Block:
        """How the hand now stands."""
        judgement, words = self._open.judgement, self._open.words
        if judgement.errors:
            return Block("warning", verdict.headline(judgement, words))
        return Block(
            "success", words.sentences(verdict.results(judgement, words)[-1], verdict.status_text(judgement, words))
        )

    def decision_text(self) -> Block:
        judgement, words = self._open.judgement, self._open.words
        decided = verdict.results(judgement, words)[-1]
        if judgement.outcome is None and judgement.final.payments is None and judgement.rules.stakes != "none":
            return Block("warning", words.sentences(decided, words("edit.decision_pays_nothing")))
        if surplus := sum(judgement.final.payments or ()):
            return Block("warning", words.sentences(decided, words("edit.payments_unbalanced", count=surplus)))
        return Block("success", decided)

    def apply_details(self, draft: Draft[DetailsForm]) -> None:
        """A new name can go through the whole sheet, so that the player's totals stay together."""
        if draft.is_applied:
            return
        visit, open = self._visit, self._open
        with visit.notices.action():
            edited = draft.form.applied(draft.seen, draft.words)
            names = new_names(draft.seen.players, edited.players) if draft.form.renames_on_sheet else []
            introduced = unknown_to_sheet(settled(visit, open.place), names)
            cause = visit.cause("correction", draft.id)._replace(introduces=introduced)
            saved = self.store(draft.seen, edited, cause)
            draft.is_applied = True
            if not saved.change or saved.collided:
                return
            with open.place.library.files.transaction():
                carried = rename(open.place, names, visit.cause("names", draft.id))
            renamed = {open.place.hand, *carried.intersection(open.hand_ids)}
            said = visit.words("edit.renamed", count=len(renamed)) if len(renamed) > 1 else visit.words("edit.done")
            self._confirm(saved, Block("success", said))
            if len(open.hand_ids) > 1 and has_changed_seats(draft.seen.players, edited.players):
                visit.notices.say(visit.words("edit.seats_changed_here"), "warning")

    def _confirm(self, saved: Saved, done: Block | None) -> None:
        if done and saved.change:
            self._visit.notices.say(done.text, done.kind, undo=partial(self._undo, self._open.place, saved.change))

    def last_edit(self) -> Edit | None:
        """The one that Undo takes back: this tab's latest, or if it has none, anyone's.

        A name that was carried here from another hand is left out, since taking it back would split the sheet.
        """
        place = self._open.place
        edits = [edit for edit in place.library.hands.history(place.hand).undoable() if edit.last.kind != "names"]
        own = [edit for edit in edits if edit.last.by == self._visit.id]
        return (own or edits)[-1] if edits else None

    def undo(self, change: str) -> None:
        with self._visit.notices.action():
            self._undo(self._open.place, change)

    def _undo(self, place: Place, change: str) -> None:
        undo_through_sheet(settled(self._visit, place), change, self._visit.id)
        self._open.refresh()

    def go_back_to(self, version: Hand) -> None:
        """A player keeps the name that the rest of the sheet knows them by."""
        open, words = self._open, self._visit.words
        others = [hand for id, hand in zip(open.hand_ids, open.record, strict=True) if id != open.place.hand]
        kept = names_in_use(version, open.hand, others)
        self.edit(lambda _: with_names(kept, version), "earlier_version", words("edit.went_back"))
        if kept:
            self._visit.notices.say(words("edit.names_stay"), "quiet")

    def rivals(self) -> list[tuple[Rival, Hand]]:
        """Each version that waits for a choice, and the hand as it would be if that were chosen."""
        hands, id = self._open.place.library.hands, self._open.place.hand
        return [(rival, hands.if_chosen(id, rival)) for rival in hands.rivals(id)]

    def choose(self, rival: Rival, *, take_rival: bool) -> None:
        """The first choice stands, so whoever chose otherwise in another tab is told."""
        visit = self._visit
        with visit.notices.action():
            place = settled(visit, self._open.place)
            hands = place.library.hands
            with place.library.files.transaction():
                was_waiting = any(waiting.id == rival.id for waiting in hands.rivals(place.hand))
                hands.choose(place.hand, rival.id, take_rival=take_rival, by=visit.id)
                rival_counts = content_of(hands.if_chosen(place.hand, rival)) == content_of(hands.read(place.hand))
            self._open.refresh()
            if was_waiting or rival_counts == take_rival:
                visit.notices.say(visit.words("edit.chosen"))
            else:
                visit.notices.say(visit.words("edit.chosen_otherwise"), "warning")

    def keep_both(self, rival: Rival) -> None:
        """They were two hands after all. The second follows the first on its sheet."""
        visit = self._visit
        with visit.notices.action():
            place = settled(visit, self._open.place)
            library, hands = place.library, place.library.hands
            with library.files.transaction():
                if rival in hands.rivals(place.hand):
                    hands.choose(place.hand, rival.id, take_rival=False, by=visit.id)
                    other_id = f"{rival.hand.id or ''} {rival.id[:6]}".strip()[-LONGEST_NAME:]
                    renamed = names_in_use(rival.against, hands.read(place.hand), place.record())
                    hands.create(rival.id, with_names(renamed, rival.hand).changed(id=other_id))
                    library.sheets.insert_after(place.hand, rival.id)
            if not hands.exists(rival.id):
                visit.notices.say(visit.words("edit.chosen_otherwise"), "warning")
            elif place.sheet and rival.id in library.sheets.hand_ids(place.sheet):
                self._open.show(place._replace(hand=rival.id))
                visit.notices.say(visit.words("edit.kept_both_on_sheet"))
            else:
                self._open.show(Place(library, rival.id))
                visit.notices.say(visit.words("edit.kept_both"))

    @property
    def can_save(self) -> bool:
        """Whether the hand is in no library, and there is one on disk to put it in."""
        return self._open.place.library is self._visit.scratch and self._visit.library.store.place is not None

    def save(self) -> None:
        with self._visit.notices.action():
            self._open.refresh()
            if self._open.place.library is self._visit.scratch:
                self._open.place, arrivals = move_to_library(self._visit, self._open.place)
                tell_of(self._visit, arrivals)
                self._open.refresh()
            else:
                self._visit.notices.say(self._visit.words("library.saved"))
