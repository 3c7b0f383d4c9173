// The page: it shows Python's screens, and passes each tap on in order. A tap is kept until it has been answered.

/** @import { Reply, Asking, Conditions, Download, Node as Item, Screen, SiteData, Tapped } from "../../messages.js" */
/** @import { FromWorker } from "./worker.js" */
import { linkInAddress } from "../../screens/components/address.js";
import { keptPaste } from "../../screens/components/paste_box.js";
import { el } from "../../viewer/web/elements.js";
import { Kept } from "../../viewer/web/kept.js";
import { watchConditions } from "./conditions.js";
import { sendTyping } from "./controls.js";
import { Page } from "./page.js";
import { firstScreen, keepFirstScreens, keepLastScreen, screenBeforeReload } from "./stand_ins.js";
import { joinOtherTabs, keepTabState, tabState, tellOtherTabs, whenOthersHaveNews } from "./tabs.js";

const STAND_INS_AFTER_MS = 3000;
const TO_A_PAGE = /^(?:tile|go)_(\w+)$/;

const keptTaps = new Kept("sessionStorage", "koudi.pocket.taps");
const keptLanguage = new Kept("localStorage", "koudi.pocket.language");

class Shell {
  /** @type {SiteData} */
  site = JSON.parse(document.getElementById("site")?.textContent ?? "");
  address = new URL(".", location.href).href;
  link = linkInAddress();
  /** @type {Screen["language"]} */
  language = /^zh/i.test(this.link.lang ?? keptLanguage.value ?? navigator.language) ? "zh" : "en";
  page = new Page(this.site.styles, (tap, node) => this.tapped(tap, node));
  progress = el("progress");
  banner = el("label", "starting");
  /** @type {Screen | undefined} */
  screen;
  unanswered = /** @type {Tapped[]} */ (keptTaps.list());
  /** @type {number | null} How many of those Python is working on; null while it rests. */
  asked = 0;
  hasStarted = false;
  hasNews = true;
  wantsStandIns = false;
  standInTimer = 0;
  /** @type {Conditions} */
  conditions = { is_persistent: null, offline: "coming", has_update: false };

  /** @param {string} offlineScript */
  constructor(offlineScript) {
    this.offlineScript = offlineScript;
    const { assets } = this.site;
    this.worker = new Worker(assets["worker.js"].url, { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = (event) => this.giveUp(event.message ? "cannot_run" : "cannot_load");
    this.worker.postMessage({ assets, site: this.address });

    document.body.replaceChildren(this.banner, this.page.root);
    this.showStandIn(screenBeforeReload() ?? firstScreen(this.site, pageOf(this.link), this.language));
    this.banner.append(this.site.sentences[this.language].tap_already, this.progress);
    if (!this.screen) this.waitForPython();
    addEventListener("popstate", () => {
      if (!this.hasStarted && !this.goAheadOfPython(pageOf(linkInAddress()))) location.reload();
    });
    addEventListener("pagehide", () => this.beforeLeaving());
    document.addEventListener("visibilitychange", () => document.hidden && this.beforeLeaving());
    addEventListener("focusin", ({ target }) => {
      const isPasteBox = target instanceof Element && target.matches(".st-key-paste_box");
      if (isPasteBox) this.worker.postMessage({ will_paste: true });
    });
    whenOthersHaveNews(() => this.askAgain());
    // Over plain HTTP there are no locks, and each tab starts afresh.
    joinOtherTabs().catch(() => {});
  }

  /** @param {Screen | undefined} screen */
  showStandIn(screen) {
    if (!screen) return;
    this.page.barred = screen.drafts;
    // The address is Python's to write, and an old notice would pass for an answer.
    this.show({ ...screen, nodes: screen.nodes.filter(({ name }) => name !== "unseen" && name !== "notices") });
  }

  /** @param {Screen} screen */
  show(screen) {
    this.screen = screen;
    document.title = screen.title;
    document.documentElement.lang = screen.language === "zh" ? "zh-CN" : "en";
    this.page.show(screen.nodes, this.unanswered);
  }

  /**
   * @param {Tapped} tap
   * @param {Item} node
   */
  tapped(tap, { kind, looks }) {
    const isPress = kind === "button" || kind === "download";
    if ((isPress || kind === "choice") && !sendTyping(this.page.root) && isPress) return;
    if (isPress) putKeyboardAway();
    const page = isPress && !this.hasStarted && TO_A_PAGE.exec(tap.key)?.[1];
    if (page && this.goAheadOfPython(page)) {
      history.pushState(null, "", `#${new URLSearchParams({ page, lang: this.language })}`);
      return;
    }
    // Only the latest value of a box matters, and only the latest of a component's messages of one kind.
    const last = this.unanswered.slice(this.asked ?? 0).at(-1);
    if (!isPress && kind !== "upload" && last?.key === tap.key && last.message === tap.message) this.unanswered.pop();
    this.queue(this.hasStarted ? tap : { ...tap, unborn: this.screen?.unborn });
    if (this.screen && !tap.message) this.page.show(this.screen.nodes, this.unanswered);
    // Such a press leads to a new form, and whatever was put in the old one would be put in wrongly.
    if (!this.hasStarted && looks.type === "primary") this.waitForPython();
  }

  waitForPython() {
    this.page.root.inert = true;
    this.banner.replaceChildren(this.site.sentences[this.language].starting, this.progress);
  }

  /**
   * False if the page has no stand-in.
   * @param {string} page
   */
  goAheadOfPython(page) {
    const standIn = firstScreen(this.site, page, this.language);
    if (!standIn) return false;
    this.queue({ key: "", value: standIn.page });
    this.showStandIn(standIn);
    scrollTo(0, 0);
    return true;
  }

  /** @param {Tapped} tap */
  queue(tap) {
    this.unanswered.push(tap);
    this.keepTaps();
    // Whatever else the same touch sends goes with it.
    queueMicrotask(() => this.ask());
  }

  keepTaps() {
    // A component keeps what it has to say by itself.
    keptTaps.keep(JSON.stringify(this.unanswered.filter((tap) => !tap.message)));
    document.body.dataset.unanswered = String(this.unanswered.length);
  }

  askAgain() {
    this.hasNews = true;
    this.ask();
  }

  ask() {
    if (this.asked !== null || !(this.unanswered.length || this.hasNews)) return;
    /** @type {Asking} */
    const asking = { taps: this.unanswered, conditions: this.conditions, wants_stand_ins: this.wantsStandIns };
    if (!this.hasStarted) {
      asking.start = {
        site: this.address,
        link: this.link,
        locale: this.language,
        tab: tabState(),
        pasted: keptPaste(),
      };
    }
    this.worker.postMessage({ asking });
    this.asked = this.unanswered.length;
    this.hasNews = this.wantsStandIns = false;
  }

  /** @param {FromWorker} message */
  hear(message) {
    if ("progress" in message) this.progress.value = message.progress;
    else if ("trouble" in message) this.giveUp(message.trouble);
    else {
      if ("answer" in message) this.take(message.answer);
      this.asked = null;
      this.ask();
    }
  }

  /** @param {Reply} answer */
  take({ screen, tab, downloads, stand_ins, reloads }) {
    const answered = this.unanswered.splice(0, this.asked ?? 0);
    this.asked = 0;
    this.keepTaps();
    keepTabState(tab);
    if (answered.length) tellOtherTabs();
    keptLanguage.keep(screen.language);
    if (stand_ins.length) keepFirstScreens(stand_ins);
    if (answered.length || !this.hasStarted) this.renewStandInsLater();
    if (!this.hasStarted) this.begin();
    // Python has yet to hear that the visitor went on to another stand-in.
    if (!this.unanswered.some((tap) => !tap.key)) this.show(screen);
    downloads.forEach(save);
    if (reloads) location.reload();
  }

  begin() {
    this.hasStarted = true;
    this.banner.remove();
    this.page.barred = [];
    this.page.root.inert = false;
    watchConditions(this.offlineScript, (news) => {
      Object.assign(this.conditions, news);
      this.askAgain();
    });
  }

  renewStandInsLater() {
    clearTimeout(this.standInTimer);
    this.standInTimer = setTimeout(() => this.renewStandIns(), STAND_INS_AFTER_MS);
  }

  renewStandIns() {
    clearTimeout(this.standInTimer);
    this.standInTimer = 0;
    this.wantsStandIns = true;
    this.askAgain();
  }

  beforeLeaving() {
    sendTyping(this.page.root);
    if (this.screen) keepLastScreen(this.screen);
    if (this.standInTimer) this.renewStandIns();
  }

  /** @param {string} trouble */
  giveUp(trouble) {
    // A tap that has stopped Python would stop it again after the reload.
    if (trouble === "stopped") keptTaps.keep(null);
    this.page.show([], []);
    const sentences = Object.values(this.site.sentences).map((sentences) => el("p", "", sentences[trouble]));
    document.body.replaceChildren(Object.assign(el("div", "trouble", sentences), { role: "alert" }));
  }
}

/** @param {Record<string, string>} link */
function pageOf(link) {
  return link.page ?? (link.hand ? "replay" : "home");
}

/** On an iPhone, a tap on a button leaves the keyboard over the answer. */
function putKeyboardAway() {
  const focused = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) focused.blur();
}

/** @param {Download} download */
function save({ name, mime, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  Object.assign(el("a"), { href: URL.createObjectURL(new Blob([bytes], { type: mime })), download: name }).click();
}

/** @param {string} offlineScript */
export function open(offlineScript) {
  const needed = [self.WebAssembly, self.Worker, HTMLElement.prototype.showPopover];
  const isServed = location.protocol !== "file:";
  if (isServed && needed.every(Boolean)) new Shell(offlineScript);
}
