"""A search over a list of hands, and the page of it that is shown."""

from replay.library.search import Search


class Browsing:
    def __init__(self) -> None:
        self.search = Search()
        self.page = 1

    @property
    def is_narrowed(self) -> bool:
        return self.search != Search()

    def narrow(self, part: str, value: object) -> None:
        """Sets one part of the search. What it finds is shown from the top."""
        setattr(self.search, part, value)
        self.page = 1

    def show_all(self) -> None:
        self.search = Search()
        self.page = 1
