/** @import { DraftTableData } from "../../messages.js" */
import { REAL_LINE } from "../../viewer/web/place.js";
import { Player } from "../../viewer/web/player.js";
import { component } from "./mounting.js";

class DraftTable {
  /** @type {Player | undefined} */
  player;
  shownView = "";

  /** @param {ParentNode} parent */
  constructor(parent) {
    this.parent = parent;
  }

  /** @param {DraftTableData} data */
  update({ view }) {
    this.player ??= new Player(this.parent, view);
    const viewText = JSON.stringify(view);
    if (viewText !== this.shownView) this.player.load(view, { line: REAL_LINE, step: Infinity });
    this.shownView = viewText;
  }

  destroy() {
    this.player?.destroy();
  }
}

export default component(DraftTable);
