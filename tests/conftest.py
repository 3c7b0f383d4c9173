import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.workspace.visiting")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["KOUDI_LANG"] = "en"
