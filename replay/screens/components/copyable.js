/** @import { CopyableData } from "../../messages.js" */
import { copyFrom } from "../../viewer/web/copying.js";
import { button, el } from "../../viewer/web/elements.js";
import { component } from "./mounting.js";

const MOST_ROWS = 11;

class Copyable {
  box = el("textarea");
  copyButton = button("copy", "", () => {});
  status = el("span");
  root = el("div", "copyable", this.copyButton, this.status, this.box);
  /** @type {string | undefined} */
  text;

  /** @param {ParentNode} parent */
  constructor(parent) {
    this.box.readOnly = true;
    this.status.role = "status";
    parent.append(this.root);
  }

  /** @param {CopyableData} data */
  update({ text, label, copy, copied, refused }) {
    if (text !== this.text) {
      this.text = text;
      this.box.value = text;
      this.box.rows = text.split("\n", MOST_ROWS).length;
      this.status.textContent = "";
    }
    this.box.ariaLabel = label;
    this.copyButton.textContent = copy;
    this.copyButton.onclick = () => {
      this.status.textContent = copyFrom(this.box, this.copyButton) ? copied : refused;
    };
  }

  destroy() {
    this.root.remove();
  }
}

export default component(Copyable);
