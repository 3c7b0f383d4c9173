// Hands Python what this browser holds and what is being typed, and tells it when the visitor or the network is back.

/** @import { BrowserData, BrowserMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { Kept } from "../../viewer/web/kept.js";
import { beforeAnyPress, component } from "./mounting.js";

// Releases of format 1 kept a draft and an evening here.
const oldDraft = new Kept("localStorage", "koudi.draft");
const oldEvening = new Kept("localStorage", "koudi.evening");
const copy = new Kept("localStorage", "koudi.copy");
const halfTyped = new Kept("sessionStorage", "koudi.half-typed");
const halfTypedVisit = new Kept("sessionStorage", "koudi.half-typed.visit");

const CONNECTION = "data-test-connection-state";

const TEXT_BOXES = ":is([data-testid=stTextInput], [data-testid=stTextArea], [data-testid=stNumberInput]) *";

/**
 * Streamlit's boxes report when they lose the focus, and on an iPhone a tap on a button leaves it where it is.
 * @param {Event} press
 */
function reportTyping(press) {
  const focused = document.activeElement;
  const isOnButton = press.composedPath().some((part) => part instanceof HTMLButtonElement);
  if (isOnButton && focused?.matches(TEXT_BOXES)) focused.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
}

/**
 * For the same reason the keyboard would stay up, over the answer or the notice that the press brings.
 * @param {Event} press
 */
function putKeyboardAway(press) {
  const isOnPageButton = press.type === "click" && press.target instanceof Element && press.target.closest("button");
  const focused = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
  const isTyping = focused instanceof HTMLTextAreaElement || focused?.matches(TEXT_BOXES);
  if (isOnPageButton && isTyping && focused instanceof HTMLElement) focused.blur();
}

class Browser {
  hasOffered = false;
  keptCopy = "";

  /**
   * @param {ParentNode} _parent
   * @param {Send<BrowserMessages>} send
   */
  constructor(_parent, send) {
    this.send = send;
    this.onVisible = () => {
      if (!document.hidden) send("returned", true);
    };
    document.addEventListener("visibilitychange", this.onVisible);
    // A server that has forgotten this tab would drop its first press, so the page is drawn again before there is one.
    this.connection = new MutationObserver(() => {
      if (document.querySelector(`[${CONNECTION}=CONNECTED]`)) send("returned", true);
    });
    this.connection.observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });
    this.stopWatching = beforeAnyPress((press) => {
      reportTyping(press);
      putKeyboardAway(press);
    });
  }

  /** @param {BrowserData} data */
  update({ has_taken, copy_to_keep, visit, half_typed }) {
    if (has_taken) {
      oldDraft.keep(null);
      oldEvening.keep(null);
      this.hasOffered = false; // a server that is restarted must be offered the copy again
    }
    const held = { draft: oldDraft.value, evening: oldEvening.value, own_copy: copy_to_keep ? copy.value : null };
    const holdsSomething = Object.values(held).some(Boolean);
    if (!has_taken && holdsSomething) {
      if (!this.hasOffered) this.send("held", held);
      this.hasOffered = true;
      return;
    }
    // Only news is written, so that an idle tab never undoes another's hands.
    const latest = JSON.stringify(copy_to_keep ?? {});
    if (latest !== "{}" && latest !== this.keptCopy) copy.keep(latest);
    this.keptCopy = latest;
    if (halfTyped.value && halfTypedVisit.value !== visit) this.send("half_typed", halfTyped.value);
    halfTyped.keep(half_typed);
    halfTypedVisit.keep(visit);
  }

  destroy() {
    document.removeEventListener("visibilitychange", this.onVisible);
    this.connection.disconnect();
    this.stopWatching();
  }
}

export default component(Browser);
