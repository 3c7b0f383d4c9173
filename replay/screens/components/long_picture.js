/** @import { LongPictureData, LongPictureMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { drawPicture } from "../../report/web/picture.js";
import { button, el, setChildren } from "../../viewer/web/elements.js";
import { component } from "./mounting.js";

class LongPicture {
  pages = el("div");
  shownPicture = "";

  /**
   * @param {ParentNode} parent
   * @param {Send<LongPictureMessages>} send
   */
  constructor(parent, send) {
    this.make = button("make-picture", "", () => send("wanted", true));
    parent.append(this.make, this.pages);
  }

  /** @param {LongPictureData} data */
  update({ label, picture }) {
    this.make.textContent = label;
    const pictureText = JSON.stringify(picture);
    if (pictureText !== this.shownPicture) setChildren(this.pages, picture && drawPicture(picture));
    this.shownPicture = pictureText;
  }

  destroy() {
    this.make.remove();
    this.pages.remove();
  }
}

export default component(LongPicture);
