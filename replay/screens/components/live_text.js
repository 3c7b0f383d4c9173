/** @import { LiveTextData, LiveTextMessages, LiveTyping } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { el } from "../../viewer/web/elements.js";
import { Kept, randomId, wholeText } from "../../viewer/web/kept.js";
import { beforeAnyPress, component } from "./mounting.js";

const REPORT_AFTER_MS = 400;
const RESEND_MS = 3000;

class LiveText {
  label = el("span");
  box = el("textarea");
  root = el("label", "", this.label, this.box);
  /** @type {Kept | undefined} */
  kept;
  /** @type {LiveTyping | null} */
  unstored = null;
  shownText = "";
  pause = 0;

  /**
   * @param {ParentNode} parent
   * @param {Send<LiveTextMessages>} send
   */
  constructor(parent, send) {
    this.send = send;
    this.box.oninput = () => this.edited();
    this.resend = setInterval(() => this.report(), RESEND_MS);
    this.stopWatching = beforeAnyPress((event) => {
      if (event.composedPath()[0] !== this.box && this.pause) this.report();
    });
    parent.append(this.root);
  }

  /** @param {LiveTextData} data */
  update({ name, label, text, rows, longest, stored }) {
    const isFirst = !this.kept;
    this.kept ??= new Kept("sessionStorage", `koudi.live.${name}`);
    const kept = /** @type {LiveTyping | null} */ (this.kept.parsed());
    this.keep(kept?.id === stored ? null : kept);
    this.shownText = this.unstored?.text ?? text;
    if (this.box.value !== this.shownText) this.box.value = this.shownText;
    this.label.textContent = label;
    this.box.rows = rows;
    if (longest) this.box.maxLength = longest;
    if (isFirst) this.report();
  }

  /** @param {LiveTyping | null} typing */
  keep(typing) {
    this.unstored = typing;
    this.kept?.keep(typing && JSON.stringify(typing));
  }

  edited() {
    this.keep({ id: randomId(), seen: this.unstored?.seen ?? this.shownText, text: wholeText(this.box) });
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.report(), REPORT_AFTER_MS);
  }

  report() {
    clearTimeout(this.pause);
    this.pause = 0;
    if (this.unstored) this.send("live", this.unstored);
  }

  destroy() {
    clearTimeout(this.pause);
    clearInterval(this.resend);
    this.stopWatching();
    this.root.remove();
  }
}

export default component(LiveText);
