// Errors name their lines, so an unseen copy of the text numbers them.

/** @import { PasteBoxData, PasteBoxMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { el } from "../../viewer/web/elements.js";
import { Kept, wholeText } from "../../viewer/web/kept.js";
import { beforeAnyPress, component } from "./mounting.js";

const REPORT_AFTER_MS = 350;

const keptText = new Kept("sessionStorage", "koudi.pasted");
const keptRest = new Kept("sessionStorage", "koudi.pasted.state");

class PasteBox {
  box = el("textarea");
  numbers = el("ol");
  root = el("div", "frame", this.numbers, this.box);
  loads = keptLoads();
  timer = 0;

  /**
   * @param {ParentNode} parent
   * @param {Send<PasteBoxMessages>} send
   */
  constructor(parent, send) {
    this.send = send;
    this.numbers.ariaHidden = "true";
    this.box.spellcheck = false;
    this.box.autocapitalize = "off";
    this.box.value = keptText.value ?? "";
    this.box.oninput = (event) => {
      this.edited();
      // After a paste there is no more typing to wait for.
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.report();
    };
    this.stopWatching = beforeAnyPress((event) => {
      if (this.timer && event.composedPath()[0] !== this.box) this.report();
    });
    parent.append(this.root);
  }

  /** @param {PasteBoxData} data */
  update({ pasted, label, example }) {
    if (pasted) {
      if (pasted.loads !== this.loads || keptText.value === null) this.box.value = pasted.text;
      this.loads = pasted.loads;
      keptText.keep(this.box.value);
      keptRest.keep(JSON.stringify({ ...pasted, text: "" }));
      if (this.text !== pasted.text && !this.timer) this.report();
    } else {
      this.send("restored", { ...keptPaste(), text: this.text });
    }
    this.numberLines();
    this.box.placeholder = example;
    this.box.ariaLabel = label;
    this.root.classList.toggle("filled", Boolean(this.box.value));
  }

  destroy() {
    clearTimeout(this.timer);
    this.stopWatching();
    this.root.remove();
  }

  get text() {
    return wholeText(this.box);
  }

  edited() {
    this.numberLines();
    keptText.keep(this.box.value);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.report(), REPORT_AFTER_MS);
  }

  report() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.send("typed", { text: this.text, loads: this.loads });
  }

  numberLines() {
    const items = document.createDocumentFragment();
    for (const line of this.box.value ? this.box.value.split("\n") : []) items.append(el("li", "", `${line} `));
    this.numbers.replaceChildren(items);
  }
}

/** What this tab had in the box. */
export function keptPaste() {
  return { text: wholeText(keptText), rest: keptRest.value ?? "{}" };
}

/** @returns {number} */
function keptLoads() {
  try {
    return JSON.parse(keptRest.value ?? "{}").loads ?? 0;
  } catch {
    return 0;
  }
}

export default component(PasteBox);
