"""Who went out in which place, by tapping their names."""

from replay.rules.seats import SEATS
from replay.screens import inputs, ui
from replay.screens.front_end import ButtonType
from replay.wording.words import Words
from replay.workspace.placings import Placings


def show(form: Placings, words: Words, scope: str = "placed") -> None:
    tapped = form.tapped_placings or []
    ui.text(words("calculator.tap_placings"), "quiet")
    with ui.box(horizontal=True, gap="small", key="players_placed"):
        for seat in SEATS:
            place = words(f"calculator.place_{tapped.index(seat) + 1}") if seat in tapped else ""
            label = ui.label(f"{place} {words.seat(seat)}")
            kind: ButtonType = "primary" if place else "secondary"
            key = f"{scope}_{seat}_{bool(place)}"
            inputs.button(label, form.place, seat, not place, key=key, type=kind, width="stretch")
