"""The one name for a place in a hand."""

import re
from typing import Any, ClassVar, Self

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

_PATTERN = r"^(start|trump|burial|end|(bid|exchange)\.[1-9][0-9]{0,2}|[1-9][0-9]?\.[0-4])$"
_ATTEMPT = ".attempt"


class Step(str):
    """`start`, `bid.2`, `trump`, `burial`, `exchange.1`, `end`, or a trick and a seat such as `3.2`.

    It is a string, since records and programs know it as one.
    """

    __slots__ = ()
    START: ClassVar["Step"]
    TRUMP: ClassVar["Step"]
    BURIAL: ClassVar["Step"]
    END: ClassVar["Step"]

    @classmethod
    def bid(cls, turn: int) -> Self:
        return cls(f"bid.{turn}")

    @classmethod
    def exchange(cls, turn: int) -> Self:
        return cls(f"exchange.{turn}")

    @classmethod
    def play(cls, trick: int, seat: int | None) -> Self:
        """Without a seat, a whole trick whose plays were not recorded."""
        return cls(f"{trick}.{seat or 0}")

    @classmethod
    def parse(cls, text: str) -> Self:
        if not re.fullmatch(_PATTERN, text):
            raise PydanticCustomError("record_bad_step", "no such step: {text}", {"text": text[:60]})
        return cls(text)

    @property
    def trick(self) -> int:
        """0 outside the play."""
        number = self.partition(".")[0]
        return int(number) if number.isdigit() else 0

    @property
    def exchange_number(self) -> int:
        """0 for any other step."""
        kind, _, turn = self.partition(".")
        return int(turn) if kind == "exchange" else 0

    @property
    def seat(self) -> int | None:
        if not self.trick:
            return None
        return int(self.split(".")[1]) or None

    def attempt(self) -> "Step":
        """The throw that was sent back before this play. The card table shows it, but no record names it."""
        return Step(self + _ATTEMPT)

    @property
    def is_attempt(self) -> bool:
        return self.endswith(_ATTEMPT)

    def without_attempt(self) -> "Step":
        return Step(self.removesuffix(_ATTEMPT))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema())

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, str]:
        steps = "start, bid.N, trump, burial, exchange.N, TRICK.SEAT or end."
        return {"description": steps, "pattern": _PATTERN, "type": "string"}


Step.START, Step.TRUMP, Step.BURIAL, Step.END = map(Step, ("start", "trump", "burial", "end"))
