// The editor. A tap means something only where its own tab stands, so each tab keeps its unheard taps to itself.

/** @import { HandEditorData, HandEditorMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { EditorScreen } from "../../viewer/web/editor.js";
import { Kept } from "../../viewer/web/kept.js";
import { component } from "./mounting.js";
import { TapOutbox } from "./outbox.js";

const unheard = new Kept("sessionStorage", "koudi.editor.taps");

class HandEditor {
  /** @type {HandEditorData | undefined} */
  data;

  /**
   * @param {ParentNode} parent
   * @param {Send<HandEditorMessages>} send
   */
  constructor(parent, send) {
    this.screen = new EditorScreen(parent, (key) => this.outbox.tap(key));
    /** @type {TapOutbox} */
    this.outbox = new TapOutbox(unheard, send, this.screen.root, (waiting) => {
      if (this.data) this.screen.show(this.data.view, waiting);
    });
  }

  /** @param {HandEditorData} data */
  update(data) {
    this.data = data;
    this.outbox.update(data);
  }

  destroy() {
    this.outbox.destroy();
    this.screen.root.remove();
  }
}

export default component(HandEditor);
