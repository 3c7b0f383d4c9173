"""The site's files, and writing them to a folder."""

import base64
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from typing_extensions import TypedDict

from replay import screens, viewer
from replay.formats.files import write_whole
from replay.library.store import MemoryStore
from replay.locales import LANGUAGES, Language, both_languages, phrase, section
from replay.pocket.building.icon import GREEN, icon
from replay.pocket.messages import Screen
from replay.pocket.nodes import style_name
from replay.pocket.rehearsing import stand_ins
from replay.pocket.status import Status
from replay.problems import refusal
from replay.report import html
from replay.screens import frame
from replay.viewer.bundling import bundled_script, bundled_styles

_WEB = Path(__file__).parents[1] / "web"
_SCREENS = Path(screens.__file__).parent
_PAGE, _OFFLINE_SCRIPT, _MANIFEST = "index.html", "koudi-offline.js", "koudi-manifest.json"
# Every file in this folder has its hash in its name, so a browser never mixes two versions.
_ASSETS = "koudi-files"
_OUR_MARK = b'name="koudi-version"'
_ICON_SIZES = (192, 512)


class Asset(TypedDict):
    url: str
    size: int
    integrity: str


class SiteData(TypedDict):
    """What the page is built with. `assets` are by their plain names, and `styles` are the components'."""

    assets: dict[str, Asset]
    stand_ins: list[Screen]
    styles: dict[str, str]
    sentences: dict[Language, dict[str, str]]


def site_files(runtime: Mapping[str, bytes]) -> dict[str, bytes]:
    """By path, in the order in which they are to be written. `runtime` is from `packed_runtime`."""
    contents = {**runtime, "worker.js": bundled_script(_WEB / "worker.js").encode()}
    contents |= {f"icon{size}.png": icon(size) for size in _ICON_SIZES}
    assets = {name: _asset(name, data) for name, data in contents.items()}
    manifest = _manifest(assets)
    version = hashlib.sha256(_page(assets, "") + manifest).hexdigest()[:16]
    offline = {"version": version, "assets": list(assets.values()), "manifest": _MANIFEST}
    script = f"{bundled_script(_WEB / 'offline_cache.js')}.serve({json.dumps(offline)});"
    by_url = {assets[name]["url"]: data for name, data in contents.items()}
    return by_url | {_MANIFEST: manifest, _PAGE: _page(assets, version), _OFFLINE_SCRIPT: script.encode()}


def _asset(name: str, data: bytes) -> Asset:
    digest = hashlib.sha256(data)
    url = f"{_ASSETS}/{name.replace('.', f'-{digest.hexdigest()[:12]}.')}"
    return Asset(url=url, size=len(data), integrity=f"sha256-{base64.b64encode(digest.digest()).decode()}")


def _manifest(assets: Mapping[str, Asset]) -> bytes:
    icons = [
        {"src": assets[f"icon{size}.png"]["url"], "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    names = {name: phrase(f"pocket.{name}", "zh") for name in ("name", "short_name")}
    looks = {"display": "standalone", "theme_color": GREEN, "background_color": GREEN}
    return json.dumps({**names, **looks, "start_url": "./", "scope": "./", "icons": icons}).encode()


def _page(assets: dict[str, Asset], version: str) -> bytes:
    """All that the first screen needs is in this one file."""
    of_components = sorted([*_SCREENS.glob("components/*.css"), *Path(viewer.__file__).parent.glob("web/*.css")])
    of_screens = sorted(set(_SCREENS.glob("*/*.css")) - {*of_components, *frame.STYLES})
    data = SiteData(
        assets=assets,
        stand_ins=[screen for language in LANGUAGES for screen in _first_screens(language)],
        styles={style_name(file): bundled_styles(file) for file in (*of_components, html.WEB / "picture.css")},
        sentences={language: section("pocket", language) for language in LANGUAGES},
    )
    page = html.render_file(
        _WEB / _PAGE,
        data=data,
        version=version,
        colour=GREEN,
        manifest=_MANIFEST,
        offline_script=_OFFLINE_SCRIPT,
        cannot_run=both_languages("pocket.cannot_run"),
        styles=bundled_styles(_WEB / "controls.css", *frame.STYLES, *of_screens, _WEB / "page.css"),
        script=bundled_script(_WEB / "shell.js"),
    )
    return page.encode()


def _first_screens(language: Language) -> list[Screen]:
    """With fixed ids and no address, so that the same Koudi always makes the same site."""
    library = MemoryStore()
    library.place = "browser"  # the screens then say that hands are kept
    drawn = stand_ins(library, MemoryStore(), Status(), language)
    for screen in drawn:
        screen["nodes"] = [node for node in screen["nodes"] if node["name"] != "unseen"]
    fixed: list[Screen] = json.loads(json.dumps(drawn).replace(drawn[0]["unborn"], "unborn"))
    return fixed


def refuse_another_site(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise refusal("not_a_folder", text=str(folder))
    page = folder / _PAGE
    if page.exists() and _OUR_MARK not in page.read_bytes():
        raise refusal("another_site", path="--out", name=_PAGE)


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """It replaces an earlier version, and leaves any other file in the folder alone."""
    (folder / _ASSETS).mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_whole(folder / name, data)
    for path in (folder / _ASSETS).glob(f"*-{'[0-9a-f]' * 12}.*"):
        if f"{_ASSETS}/{path.name}" not in files:
            path.unlink()
