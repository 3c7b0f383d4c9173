// The only writer of the URL. Python says where the visitor is, and the table which step it has gone on to since.

/** @import { AddressData, AddressMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { randomId } from "../../viewer/web/kept.js";
import { beforeAnyPress, component, scrollToTop } from "./mounting.js";

// Safari refuses a page that rewrites its address too often.
const WRITE_AFTER_MS = 300;
const OWN_ENTRY = "koudi";

// These outlast the component, which Streamlit may mount afresh.
/** @type {AddressData | undefined} */
let shown;
/** @type {string | undefined} An arrival that Python has not followed. Until it has, its link is of the screen before. */
let awaited;

class Address {
  timer = 0;

  /**
   * @param {ParentNode} _parent
   * @param {Send<AddressMessages>} send
   */
  constructor(_parent, send) {
    this.send = send;
    addEventListener("popstate", this.onBack);
    addEventListener("koudi-move", this.writeSoon);
    this.stopWatching = beforeAnyPress((event) => {
      if (this.timer && event.type === "click" && !isOnTable(event)) this.write("replaceState");
    });
  }

  /** @param {AddressData} data */
  update(data) {
    const before = shown;
    shown = data;
    // A restarted server is given the address at which this page was loaded, and not the one that it has now.
    if (before && before.visit !== data.visit) return this.arrive(true);
    // No server is sent a fragment, so Python learns of it from here.
    if (!before && !data.in_fragment && location.hash.includes("=")) return this.arrive(true);
    const hasArrived = awaited !== undefined && awaited === data.arrival;
    if (hasArrived) awaited = undefined;
    const isNewScreen = before !== undefined && before.screen !== data.screen;
    this.write(isNewScreen && !hasArrived ? "pushState" : "replaceState");
    if (isNewScreen) scrollToTop();
    document.documentElement.lang = data.link.lang === "zh" ? "zh-CN" : "en";
  }

  destroy() {
    clearTimeout(this.timer);
    removeEventListener("popstate", this.onBack);
    removeEventListener("koudi-move", this.writeSoon);
    this.stopWatching();
  }

  /** @param {PopStateEvent} event a link that differs only in its fragment comes this way too */
  onBack = (event) => this.arrive(event.state !== OWN_ENTRY && location.hash.includes("="));

  /** @param {boolean} is_new */
  arrive(is_new) {
    awaited = randomId();
    this.send("arrived", { id: awaited, is_new, link: linkInAddress() });
  }

  writeSoon = () => {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write("replaceState"), WRITE_AFTER_MS);
  };

  /** @param {"pushState" | "replaceState"} how */
  write(how) {
    clearTimeout(this.timer);
    this.timer = 0;
    if (!shown || awaited) return;
    const wanted = `${shown.in_fragment ? "#" : "?"}${new URLSearchParams(currentLink(shown))}`;
    if (wanted !== location.search + location.hash) history[how](OWN_ENTRY, "", location.pathname + wanted);
    else if (history.state !== OWN_ENTRY) history.replaceState(OWN_ENTRY, "");
  }
}

/** The fragment's fields if it has any, and else the query's. */
export function linkInAddress() {
  return Object.fromEntries(
    new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : location.search),
  );
}

/** @param {AddressData} data */
function currentLink({ link, seeks }) {
  const place = window.koudiPlace;
  if (link.page !== "replay" || place?.seeks !== seeks) return link;
  const fields = { ...link, step: String(place.step), line: place.line, seat: String(place.viewer || "") };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
}

/** @param {Event} event */
function isOnTable(event) {
  return event.composedPath().some((part) => part instanceof Element && part.matches(".koudi"));
}

export default component(Address);
