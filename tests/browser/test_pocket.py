"""The pocket referee, as an installed Koudi builds it."""

import json
import shutil
import subprocess
import sys
import zipfile
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from replay.pocket.building import site as building
from replay.viewer.bundling import bundled_script
from tests.browser import answering, harness
from tests.browser.accessibility import serious_problems
from tests.browser.harness import BLOCK_STORAGE, PHONE, download, serving
from tests.browser.playing import standings, tap
from tests.browser.pocket import SUB_PATH, control, go_to, hosting, press, reload, rested, tap_cards, unfold
from tests.browser.settling import settled
from tests.support import MESSAGES, ROOT, assert_agrees, cases, message, sample, taps_for

OFFLINE = "It now works without a network."
NAMES = ("甲", "乙", "丙", "丁")


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pocket")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    subprocess.run([sys.executable, "-m", "replay", "pocket", "-o", f"www/{SUB_PATH}"], cwd=folder, check=True)
    return folder / "www"


@pytest.fixture
def host(built):
    with hosting(built) as host:
        yield host


@pytest.fixture
def phone(visit, host):
    def opened(fragment="", **options):
        return visit(url=host.url + fragment, viewport=PHONE, **options)

    return opened


def saved_for_offline(page):
    expect(rested(page).get_by_text(OFFLINE)).to_be_visible()
    return page


def type_figures(page, points, kitty=0, last_trick="the banker's side"):
    for label, figure in (("Bid", 75), ("Defenders' points", points), ("Kitty points", kitty)):
        page.get_by_label(label, exact=True).fill(str(figure))
    control(page, last_trick).click()


def score(page, points, **figures):
    type_figures(page, points, **figures)
    press(page, "Next hand")


def scoreboard(page):
    names, totals = (page.locator(f".st-key-slot_scoreboard {cell}").all_inner_texts() for cell in ("th", "td"))
    return dict(zip(names, map(int, totals), strict=True))


def another_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return rested(tab)


def test_the_whole_site_is_under_eight_megabytes(built):
    assert sum(path.stat().st_size for path in built.rglob("*") if path.is_file()) < 8_000_000


def test_an_evening_in_a_teahouse_with_no_network(phone, host, visit, tmp_path):
    page = saved_for_offline(phone())
    host.stop()
    go_to(reload(page), "calculator")
    for seat, name in enumerate(NAMES, 1):
        page.get_by_label(f"Seat {seat}").fill(name)
    score(page, 60)  # 甲 holds
    press(page, "乙")
    type_figures(page, 70, kitty=10, last_trick="the defenders")  # 70 + 10 × 2 = 90, so 乙 is down
    press(reload(rested(page)), "Next hand", "丙")
    score(page, 65)  # 丙 holds
    totals = {"甲": 3 + 1 - 1, "乙": -1 - 3 - 1, "丙": -1 + 1 + 3, "丁": -1 + 1 - 1}
    assert scoreboard(page) == scoreboard(reload(page)) == totals
    backup = shutil.copy(download(go_to(page, "home"), "Back up the library"), tmp_path / "backup.zip")

    go_to(page, "paste").locator("textarea").fill(message("01"))
    expect(page.locator(".st-key-slot_results .headline")).to_contain_text("85")
    press(page, "Open on the table")
    expect(page.locator(".koudi .felt")).to_be_visible()

    go_to(page, "trick")
    press(page, "♥hearts")
    tap_cards(page, "SA")
    press(page, "Next")
    tap_cards(page, "H4")
    page.locator(".place").nth(1).click()
    press(page, "Still held")
    tap_cards(page, "S9")
    expect(reload(page).locator(".ruling")).to_contain_text("did not follow spades, playing ♥4 while holding ♠9")

    revoke = sample("revoke")
    press(go_to(page, "record"), NAMES[revoke.banker - 1], str(revoke.bid))
    page.locator(".st-key-trump- button").nth("SHCD".index(revoke.trump)).click()
    press(page, "Start recording")
    taps = taps_for(revoke)
    tap(page, taps[:20])
    page.reload()
    tap(page, taps[20:])
    expect(page.locator(".notices .fault")).to_contain_text("Trick 5")
    expect(page.locator(".notices .fault")).to_contain_text("did not follow")

    with serving("--library", tmp_path / "library") as (url, _):
        dashboard = visit("page=library", server=url)
        harness.unfold(dashboard, "Import, back up and restore")
        dashboard.locator("[class*=st-key-backup_upload] input").set_input_files(backup)
        expect(dashboard.get_by_text("3 hands were added")).to_be_visible()
        assert standings(settled(dashboard)) == totals


_IN_A_WORKER = """async ([script, code, files]) => {
  const page = new DOMParser().parseFromString(await (await fetch(".")).text(), "text/html");
  const { assets } = JSON.parse(page.getElementById("site").textContent);
  const source = `onmessage = async ({ data }) => {
    try {
      const pyodide = await ${script}.startPython(data.assets, data.site, () => {});
      postMessage(pyodide.runPython(data.code)(data.files));
    } catch (error) { postMessage(String(error)); }
  }`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  worker.postMessage({ assets, site: new URL(".", location.href).href, code, files });
  return new Promise((done) => {
    worker.onmessage = worker.onerror = ({ data, message }) => done(data ?? String(message));
    setTimeout(done, 120000, "no answer");
  });
}"""


def test_the_browser_gives_the_same_answers(phone):
    worked = cases("worked.jsonl")
    texts = [json.dumps(case["record"]) for case in (*worked, *cases("house-rules.jsonl"))]
    texts += [case["text"] for case in MESSAGES[::5]]
    paths = [*ROOT.glob("tests/frozen/*.json"), *ROOT.glob("tests/cases/*/*")]
    contents = [*(text.encode() for text in texts), *(path.read_bytes() for path in paths)]
    files = json.dumps([b64encode(data).decode() for data in contents])
    script, code = bundled_script(ROOT / "replay/pocket/web/python.js"), Path(answering.__file__).read_text("utf-8")
    # Any page of the site's that has no policy against the worker above.
    answered = phone("koudi-licences.txt").evaluate(_IN_A_WORKER, [script, code + "answers", files])
    assert answered.startswith("[["), answered
    assert json.loads(answered) == json.loads(answering.answers(files))
    for case, (found,) in zip(worked, json.loads(answered), strict=False):
        assert_agrees(case["expect"], found)


@contextmanager
def python_held_back(host):
    host.open.clear()
    yield
    host.open.set()


def test_taps_before_python_has_come_all_count(phone, host):
    with python_held_back(host):
        page = phone()
        page.locator(".st-key-tile_calculator button").click()
        page.get_by_label("Seat 2").fill("乙")
        control(page, "南").click()
        type_figures(page, 60)
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.reload()
        expect(page.get_by_label("Defenders' points")).to_have_value("60")
    press(rested(page), "Next hand")
    assert scoreboard(page) == {"东": -1, "乙": 3, "西": -1, "北": -1}
    page.go_back()
    expect(page.locator(".st-key-page_home")).to_be_visible()


def test_the_screen_from_before_a_reload_takes_only_the_taps_that_will_count(phone, host):
    page = rested(phone("#page=calculator", service_workers="block"))
    type_figures(page, 60)
    rested(page)
    with python_held_back(host):
        page.reload()
        control(page, "Next hand").dblclick()
        expect(page.locator("main")).to_have_attribute("inert", "")
    assert scoreboard(rested(page))["东"] == 3
    press(page, "Score sheet (1)", "Result")
    with python_held_back(host):
        page.reload()
        page.locator("summary", has_text="Overrule it").click()
        reason = page.locator("[class*=st-key-reason_]")
        expect(reason).to_have_attribute("inert", "")
    rested(page)
    expect(reason).not_to_have_attribute("inert", "")


def test_a_stand_in_leaves_the_pasted_text_alone(phone, host):
    page = rested(phone(service_workers="block"))
    page.locator("textarea").fill("a first try")
    press(rested(page), "Clear")
    page.locator("textarea").fill(message("01"))
    go_to(rested(page), "calculator")
    with python_held_back(host):
        page.reload()
        control(page, "Home").click()
        expect(page.locator("textarea")).to_have_value(message("01"))
    expect(rested(page).locator(".st-key-slot_results .headline")).to_contain_text("85")


def test_half_typed_figures_go_to_the_next_tab_only_if_theirs_has_closed(phone, host):
    first = rested(phone("#page=calculator"))
    type_figures(first, 60)
    second = another_tab(rested(first), first.url)
    expect(second.get_by_label("Bid", exact=True)).to_have_value("")
    second.close()
    first.get_by_label("Defenders' points").fill("65")
    rested(first).close()
    expect(another_tab(first, host.url + "#page=calculator").get_by_label("Defenders' points")).to_have_value("65")


def test_two_tabs_keep_one_evening_and_an_open_one_outlasts_the_clearing_of_storage(phone, host):
    first = rested(phone("#page=calculator"))
    second = another_tab(first, first.url)
    type_figures(second, 60)
    score(first, 60)
    press(second, "Next hand")
    assert scoreboard(second)["东"] == 6
    expect(first.locator(".st-key-slot_scoreboard td").first).to_have_text("+6")
    second.close()
    score(first, 60)
    cleared = {"origin": host.url.removesuffix("/" + SUB_PATH), "storageTypes": "indexeddb"}
    first.context.new_cdp_session(first).send("Storage.clearDataForOrigin", cleared)
    score(first, 60)
    assert scoreboard(reload(first))["东"] == 12


def test_full_storage_is_said_and_what_waited_is_stored_when_there_is_room(phone, host):
    page = phone("#page=calculator")
    devtools, origin = page.context.new_cdp_session(page), host.url.removesuffix("/" + SUB_PATH)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    score(rested(page), 60)
    expect(page.locator(".st-key-slot_alarm")).to_contain_text("Storage is full")
    with zipfile.ZipFile(download(page, "Back up the library")) as backup:
        assert any(name.startswith("sheets/") for name in backup.namelist())
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    score(page, 60)
    expect(page.locator(".st-key-slot_alarm")).to_be_hidden()
    assert scoreboard(reload(page))["东"] == 6


def test_a_new_version_replaces_the_saved_one_and_keeps_the_hands(visit, built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "www") / SUB_PATH
    runtime = {f"{path.name.partition('-')[0]}{path.suffix}": path.read_bytes() for path in folder.glob("*/*")}
    newer = building.site_files(runtime | {"loader.js": runtime["loader.js"] + b"\n// a later version"})
    with hosting(tmp_path / "www") as host:
        page = saved_for_offline(visit(url=host.url, viewport=PHONE))
        score(go_to(page, "calculator"), 60)
        version = page.locator("meta[name=koudi-version]")
        before = version.get_attribute("content")

        # Half uploaded, the new version must not displace the old.
        (folder / "koudi-offline.js").write_bytes(newer["koudi-offline.js"])
        go_to(reload(page), "home")
        assert reload(page).get_by_text("A new version is ready.").count() == 0

        building.write_site(newer, folder)
        host.asked.clear()
        with reload(page).expect_event("load"):
            control(page, "Use it").click()
        assert [path for path in host.asked if path.endswith(".bin")] == []
    assert scoreboard(go_to(reload(page), "calculator"))["东"] == 3
    assert version.get_attribute("content") != before


def test_a_link_shows_the_host_nothing_and_opens_on_another_phone_and_in_the_dashboard(phone, host, visit):
    page = rested(phone("#hand=sample.revoke&panel=share"))
    link = page.locator(".st-key-copy_link textarea").input_value()
    press(page, "Make a picture of the verdict")
    expect(page.locator(".st-key-verdict_picture img")).to_be_visible()
    assert b"did not follow" in download(page, "Download the replay, with its notes").read_bytes()

    # In a tab that is open already, only the fragment changes.
    other = rested(phone())
    other.goto(link)
    dashboard = visit("#" + link.partition("#")[2])
    for opened in (other, dashboard):
        expect(opened.locator(".st-key-slot_findings")).to_contain_text("did not follow")
    other.goto(host.url + "#page=house_rules&game=shengji&rules=throw_fine%3D10")
    expect(other.locator(".st-key-slot_own_rules")).to_contain_text("10")
    assert [path for path in host.asked if "=" in path or not path.startswith(f"/{SUB_PATH}")] == []


def test_a_workbook_is_read_and_a_players_text_stays_text(phone, tmp_path):
    page = rested(phone("#page=paste"))
    unfold(page, "How to type a hand")
    blank = shutil.copy(download(page, "Download a blank sheet (xlsx)"), tmp_path / "blank.xlsx")
    page.locator("input[type=file]").set_input_files(blank)
    expect(page.locator(".st-key-notices")).to_contain_text("blank.xlsx")
    go_to(page, "calculator").get_by_label("Seat 1").fill("<i>*甲*</i>")
    score(page, 60)
    assert scoreboard(page)["<i>*甲*</i>"] == 3


@pytest.mark.parametrize(
    "options", [{"java_script_enabled": False}, {"before": "delete window.WebAssembly"}], ids=["scripts", "wasm"]
)
def test_a_browser_that_cannot_run_it_gets_a_sentence(phone, options):
    expect(phone(**options).get_by_text("This browser cannot run the pocket referee.")).to_be_visible()


def test_a_download_that_breaks_off_gets_a_sentence(visit, built, tmp_path):
    (python,) = shutil.copytree(built, tmp_path / "www").rglob("python-*")
    python.write_bytes(python.read_bytes()[:100_000])
    with hosting(tmp_path / "www") as host:
        expect(visit(url=host.url).get_by_text("did not finish downloading")).to_be_visible()


def test_it_installs_and_its_pages_suit_a_small_phone_and_a_screen_reader(phone):
    page = saved_for_offline(phone(before=BLOCK_STORAGE))
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [error for error in errors if error["errorId"] != "in-incognito"] == []
    page.set_viewport_size({"width": 320, "height": 640})
    score(go_to(page, "calculator"), 60)
    for screen in ("home", "calculator", "trick", "record", "paste", "house_rules", "library"):
        assert serious_problems(go_to(page, screen)) == [], screen
        assert page.evaluate("document.documentElement.scrollWidth") == 320, screen
