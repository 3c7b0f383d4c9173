"""The part of a form that says who went out in which place."""

from replay.rules.seats import SEATS


class Placings:
    """They are kept as text, since the calculator also takes several typed versions."""

    placings: str

    @property
    def tapped_placings(self) -> list[int] | None:
        """None if they were typed in some other way than as seats' numbers."""
        numbers, seats = self.placings.split(), {str(seat): seat for seat in SEATS}
        return [seats[number] for number in numbers] if set(numbers) <= set(seats) else None

    def place(self, seat: int, is_out: bool) -> None:
        """Put a seat after those that are out already, or take it back."""
        placed = self.tapped_placings or []
        if not is_out:
            placed = [other for other in placed if other != seat]
        elif seat not in placed:
            placed.append(seat)
        self.placings = " ".join(map(str, placed))
