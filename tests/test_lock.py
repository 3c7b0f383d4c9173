"""requirements.lock against pyproject.toml, on each computer that Koudi supports."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LOCK = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
INTEL_MAC = ("darwin", "x86_64")
COMPUTERS = [INTEL_MAC, ("darwin", "arm64"), ("win32", "AMD64"), ("linux", "x86_64"), ("linux", "aarch64")]


def applying_to(computer, python, lines):
    system, processor = computer
    environment = {
        "sys_platform": system,
        "platform_machine": processor,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    requirements = map(Requirement, lines)
    return [each for each in requirements if each.marker is None or each.marker.evaluate(environment)]


def locked_versions(computer, python):
    pins = applying_to(computer, python, LOCK)
    versions = {pin.name: Version(str(pin.specifier).removeprefix("==")) for pin in pins}
    assert len(versions) == len(pins), "a package is pinned twice"
    return versions


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("computer", COMPUTERS, ids="-".join)
def test_the_lock_has_all_that_the_project_asks_for(computer, python):
    locked = locked_versions(computer, python)
    for wanted in applying_to(computer, python, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]):
        assert wanted.specifier.contains(locked[canonicalize_name(wanted.name)], prereleases=True), wanted


@pytest.mark.parametrize("python", PYTHONS)
def test_an_intel_mac_gets_a_compiler_that_has_wheels_and_a_numpy_that_suits_it(python):
    locked = locked_versions(INTEL_MAC, python)
    assert locked["llvmlite"] <= Version("0.46.0b1")
    assert locked["numpy"] < Version("2.4")


def test_the_lock_leaves_the_choice_of_registry_to_the_user():
    assert [line for line in LOCK if "://" in line or line.startswith("-")] == []
