// What is typed belongs to the step that the table showed at that moment, and is kept until Python has stored it.

/** @import { StepTextData, StepTextMessages, Stretch } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { el } from "../../viewer/web/elements.js";
import { Kept, randomId, wholeText } from "../../viewer/web/kept.js";
import { beforeAnyPress, component } from "./mounting.js";

const REPORT_AFTER_MS = 400;
const RESEND_MS = 3000;
// With less than this in sight, a keyboard is up, and the whole table no longer fits above the box.
const LEAST_HEIGHT_FOR_TABLE = 700;

/** @type {Map<string, Kept>} By field. */
const outboxes = new Map();

class StepText {
  label = el("span");
  box = el("textarea");
  root = el("label", "", this.label, this.box);
  /** @type {StepTextData | undefined} */
  data;
  /** @type {Stretch[]} Those that Python has not stored. */
  stretches = [];
  /** @type {Stretch | undefined} The one that is being typed. */
  current;
  shownText = "";
  pause = 0;
  hasMadeRoom = false;

  /**
   * @param {ParentNode} parent
   * @param {Send<StepTextMessages>} send
   */
  constructor(parent, send) {
    this.send = send;
    this.box.oninput = () => this.edited();
    this.box.onblur = () => this.endStretch();
    // Not as the focus comes or goes, which is in the middle of a tap: the page would move under the finger.
    this.makeRoomSoon = () => setTimeout(() => this.makeRoom());
    for (const type of ["click", "keyup"]) addEventListener(type, this.makeRoomSoon, true);
    this.screenResized = () => this.makeRoom(true);
    visualViewport?.addEventListener("resize", this.screenResized);
    this.followTable = () => this.show();
    addEventListener("koudi-move", this.followTable);
    this.resend = setInterval(() => this.report(), RESEND_MS);
    this.stopWatching = beforeAnyPress((event) => {
      if (event.composedPath()[0] !== this.box && this.pause) this.report();
    });
    parent.append(this.root);
  }

  /** @param {StepTextData} data */
  update(data) {
    const isFirst = !this.data;
    this.data = data;
    if (isFirst) this.stretches = /** @type {Stretch[]} */ (this.outbox(data).list());
    const stored = this.stretches.filter(
      ({ id, version }) => data.heard[id]?.taken && data.heard[id].version >= version,
    );
    for (const stretch of stored) stretch.seen = stretch.text;
    this.stretches = this.stretches.filter((stretch) => !stored.includes(stretch));
    this.keep();
    this.label.textContent = data.label;
    this.root.dataset.field = data.field;
    this.box.placeholder = data.placeholder;
    this.box.rows = data.rows;
    this.box.maxLength = data.longest;
    this.show();
    if (isFirst) this.report();
  }

  destroy() {
    clearTimeout(this.pause);
    clearInterval(this.resend);
    removeEventListener("koudi-move", this.followTable);
    this.stopWatching();
    for (const type of ["click", "keyup"]) removeEventListener(type, this.makeRoomSoon, true);
    visualViewport?.removeEventListener("resize", this.screenResized);
    this.root.remove();
    this.makeRoom();
  }

  /**
   * While a note is typed on a short screen, the table leaves out its buttons and commentary.
   * @param {boolean} isResized
   */
  makeRoom(isResized = false) {
    const isShort = (visualViewport?.height ?? innerHeight) < LEAST_HEIGHT_FOR_TABLE;
    const isUnderTable = matchMedia("(max-width: 1000px)").matches;
    const needsRoom = this.data?.field === "note" && this.box.matches(":focus") && isShort && isUnderTable;
    const hasChanged = needsRoom !== this.hasMadeRoom;
    this.hasMadeRoom = needsRoom;
    if (hasChanged) dispatchEvent(new CustomEvent("koudi-writing", { detail: needsRoom }));
    if (needsRoom && (hasChanged || isResized)) this.box.scrollIntoView({ block: "end" });
  }

  /** @param {StepTextData} data */
  outbox({ field }) {
    const outbox = outboxes.get(field) ?? new Kept("sessionStorage", `koudi.typing.${field}`);
    outboxes.set(field, outbox);
    return outbox;
  }

  keep() {
    if (this.data) this.outbox(this.data).keep(JSON.stringify(this.stretches));
  }

  /** @param {StepTextData} data */
  place(data) {
    const { line, at } = window.koudiPlace?.seeks === data.seeks ? window.koudiPlace : data;
    return { hand: data.hand, line, at };
  }

  show() {
    if (!this.data) return;
    const { hand, line, at } = this.place(this.data);
    const isHere = (/** @type {{ line: string, at: string }} */ text) => text.line === line && text.at === at;
    if (this.current) {
      if (this.current.hand === hand && isHere(this.current)) return;
      this.endStretch();
    }
    const unstored = this.stretches.find((stretch) => stretch.hand === hand && isHere(stretch));
    this.shownText = (unstored ?? this.data.texts.find(isHere))?.text ?? "";
    if (this.box.value !== this.shownText) this.box.value = this.shownText;
  }

  edited() {
    if (!this.data) return;
    const place = this.place(this.data);
    // Text that Python has not stored goes on as the same stretch, since it began from the same stored text.
    this.current ??= this.stretches.find(
      ({ hand, line, at }) => hand === place.hand && line === place.line && at === place.at,
    ) ?? { ...place, id: randomId(), version: 0, seen: this.shownText, text: "" };
    this.current.text = wholeText(this.box);
    this.current.version += 1;
    this.shownText = this.current.text;
    if (!this.stretches.includes(this.current)) this.stretches.push(this.current);
    this.keep();
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.report(), REPORT_AFTER_MS);
  }

  endStretch() {
    this.current = undefined;
    if (this.pause) this.report();
  }

  report() {
    clearTimeout(this.pause);
    this.pause = 0;
    const { data } = this;
    const stretches = this.stretches.filter(
      ({ id, hand, version }) => hand === data?.hand && version > (data.heard[id]?.version ?? 0),
    );
    if (stretches.length > 0) this.send("typed", { stretches });
  }
}

export default component(StepText);
