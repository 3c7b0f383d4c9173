/** @import { PuzzleTableData, PuzzleTableMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { REAL_LINE } from "../../viewer/web/place.js";
import { PuzzleBoard } from "../../viewer/web/puzzle_board.js";
import { component } from "./mounting.js";

class PuzzleTable {
  /** @type {PuzzleBoard | undefined} */
  board;
  shown = "";

  /**
   * @param {ParentNode} parent
   * @param {Send<PuzzleTableMessages>} send
   */
  constructor(parent, send) {
    this.parent = parent;
    this.send = send;
  }

  /** @param {PuzzleTableData} data */
  update({ view, puzzle, attempt, given }) {
    const shown = JSON.stringify([view, puzzle, attempt]);
    // The board may be ahead of Python. It is behind only if another tab has answered.
    const isUpToDate = given.every((cards, turn) => cards.join() === this.board?.given[turn]?.join());
    if (shown === this.shown && isUpToDate) return;
    this.shown = shown;
    this.destroy();
    const asked = { ...view, frames: view.table.lines[REAL_LINE].frames };
    this.board = new PuzzleBoard(this.parent, asked, (given) => this.send("answered", { puzzle, attempt, given }));
    this.board.resume(given);
    this.board.table.root.scrollIntoView({ block: "nearest" });
  }

  destroy() {
    this.board?.table.destroy();
  }
}

export default component(PuzzleTable);
