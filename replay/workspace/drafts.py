"""Forms that edit the open hand. What is typed into one stays until it is applied, whatever else happens meanwhile."""

from collections.abc import Hashable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar, cast

from replay.library.content import new_id
from replay.record.hand import Hand
from replay.record.parts import Prose, Translated
from replay.wording.words import Words


class Form(Protocol):
    def applied(self, hand: Hand, words: Words) -> Hand:
        """Raises `RecordError` or `ValidationError` for what cannot be used."""


SomeForm = TypeVar("SomeForm", bound=Form)


@dataclass
class Draft(Generic[SomeForm]):
    """`seen` is the version that the form was filled from, in the language of `words`. A draft is applied once."""

    form: SomeForm
    as_filled: SomeForm
    seen: Hand
    words: Words
    id: str = field(default_factory=new_id)
    is_applied: bool = False


class Drafts:
    def __init__(self) -> None:
        self._drafts: dict[Hashable, Draft[Form]] = {}

    @property
    def ids(self) -> list[str]:
        return [draft.id for draft in self._drafts.values()]

    def get(self, subject: Hashable, filled: SomeForm, hand: Hand, words: Words) -> Draft[SomeForm]:
        """`filled` is the form as the hand fills it now. It replaces a draft only while that is untouched."""
        key = (subject, type(filled))
        draft = self._drafts.get(key)
        if draft is None or draft.is_applied:
            draft = self._drafts[key] = Draft(filled, deepcopy(filled), hand, words)
        elif draft.form == draft.as_filled:
            if filled != draft.form:
                draft.form, draft.as_filled = filled, deepcopy(filled)
            draft.seen, draft.words = hand, words
        return cast(Draft[SomeForm], draft)


def reworded(old: Prose | None, text: str, words: Words) -> Prose | None:
    """A text in both languages keeps the one that is not on show."""
    if not isinstance(old, Translated):
        return text or None
    new = old.changed(**{words.language: text})
    return new if new.zh or new.en else None
