// The only writer of the URL. Python says where the visitor is, and the table which step it has gone on to since.

/** @import { AddressData, AddressMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { randomId } from "../../viewer/web/kept.js";
import { beforeAnyPress, component } from "./mounting.js";

// Safari refuses a page that rewrites its address too often.
const WRITE_AFTER_MS = 300;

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
    const hasArrived = awaited !== undefined && awaited === data.arrival;
    if (hasArrived) awaited = undefined;
    const isNewScreen = before !== undefined && before.screen !== data.screen;
    this.write(isNewScreen && !hasArrived ? "pushState" : "replaceState");
    if (isNewScreen) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    document.documentElement.lang = data.link.lang === "zh" ? "zh-CN" : "en";
  }

  destroy() {
    clearTimeout(this.timer);
    removeEventListener("popstate", this.onBack);
    removeEventListener("koudi-move", this.writeSoon);
    this.stopWatching();
  }

  onBack = () => this.arrive(false);

  /** @param {boolean} is_restart */
  arrive(is_restart) {
    awaited = randomId();
    this.send("arrived", { id: awaited, is_restart, link: Object.fromEntries(new URLSearchParams(location.search)) });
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
    const search = `?${new URLSearchParams(currentLink(shown))}`;
    if (search !== location.search) history[how](null, "", search);
  }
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
