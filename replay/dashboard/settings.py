"""What `koudi serve` tells the dashboard."""

import json
import os
from dataclasses import asdict, dataclass

from replay.locales import Language

_VARIABLE = "KOUDI_SETTINGS"


@dataclass(frozen=True)
class Settings:
    file: str | None = None
    language: Language | None = None
    library: str | None = None
    stores: bool = True
    passcode: str | None = None
    lan_link: str | None = None

    def publish(self) -> None:
        os.environ[_VARIABLE] = json.dumps(asdict(self))


def settings() -> Settings:
    return Settings(**json.loads(os.environ.get(_VARIABLE, "{}")))
