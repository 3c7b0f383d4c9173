import subprocess
import sys
import tomllib
import zipfile

import pandas as pd

from replay.dashboard.server import STREAMLIT_OPTIONS
from tests.support import ROOT, SAMPLES


def test_the_wheel_finds_its_samples_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    code = "from replay.resources import shipped; print(*sorted(shipped('sample_games').iterdir()), sep='\\n')"
    listed = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True).stdout
    assert listed.splitlines() == [str(tmp_path / "replay/_data/sample_games" / path.name) for path in SAMPLES]


def test_streamlit_run_gets_the_same_private_settings_as_koudi_serve():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))
    assert pd.json_normalize(config).iloc[0].to_dict() == STREAMLIT_OPTIONS
    assert (config["server"]["address"], config["browser"]["gatherUsageStats"]) == ("127.0.0.1", False)
