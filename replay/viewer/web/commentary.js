// What is said about one step. Its box keeps one height, so that nothing on the page moves from step to step.

/** @import { Frame, StepAdvice, TableView } from "../../messages.js" */
/** @import { Child } from "./elements.js" */
import { cardList } from "./cards.js";
import { button, el, fill, setChildren } from "./elements.js";
import { drawSuit } from "./hands.js";

const COUNTER_ROWS = ["trumps_out", "points_out", "tops_out"];

export class Commentary {
  text = el("div", "remarks");
  content = el("div", "lines");
  /** Buttons, which stay in sight while the text scrolls. */
  ways = el("div", "ways");
  moreButton = button("read_more", "", () => this.expand(!this.root.classList.contains("expanded")));
  root = el("div", "commentary", el("div", "reading", this.text, this.moreButton), this.ways);
  /** @type {Record<string, string>} */
  labels = {};

  constructor() {
    this.text.append(this.content);
    this.text.role = "status";
    this.text.tabIndex = 0;
    this.moreButton.hidden = true;
    this.sizes = new ResizeObserver(() => this.offerMore());
    this.sizes.observe(this.text);
    this.sizes.observe(this.content);
  }

  destroy() {
    this.sizes.disconnect();
  }

  /** @param {TableView} view */
  relabel({ labels }) {
    this.labels = labels;
    this.text.ariaLabel = labels.commentary;
    this.expand(this.root.classList.contains("expanded"));
  }

  /**
   * @param {(Child | Child[])[]} remarks
   * @param {(Child | Child[])[]} ways
   */
  show(remarks, ways) {
    const before = this.content.textContent;
    setChildren(this.content, ...remarks);
    // A tap on a card redraws the same words, which need not be read out again.
    this.text.ariaLive = this.content.textContent === before ? "off" : "polite";
    setChildren(this.ways, ...ways);
  }

  /** For a new step. */
  rewind() {
    if (this.moreButton.hidden) return;
    this.text.scrollTop = 0;
    this.expand(false);
  }

  /** @param {boolean} isExpanded */
  expand(isExpanded) {
    this.root.classList.toggle("expanded", isExpanded);
    this.moreButton.textContent = isExpanded ? this.labels.read_less : this.labels.read_more;
    this.moreButton.ariaExpanded = String(isExpanded);
  }

  offerMore() {
    const isCutShort = this.text.scrollHeight > this.text.clientHeight + 2;
    this.moreButton.hidden = !isCutShort && !this.root.classList.contains("expanded");
  }
}

/** @param {Frame} frame */
export function drawCaption(frame) {
  return el(
    "div",
    "caption",
    frame.result && el("p", "result", frame.result),
    frame.text && el("p", "said-now", frame.text, frame.kept && ` ${frame.kept[1]}`),
    frame.faults?.map((fault) => el("p", "fault", fault.text)),
  );
}

/**
 * @param {TableView} view
 * @param {StepAdvice} advice
 */
export function drawAdvice({ labels }, { text, tone }) {
  return el("p", `advice ${tone}`, el("b", "", labels[`advice_${tone}`]), text);
}

/** @param {Frame} frame */
export function drawNotes(frame) {
  const spoken = (frame.notes ?? []).filter(({ mark, text }) => mark || text);
  return spoken.map(({ mark, meaning, text, by }) => {
    const judged = mark && el("b", mark.startsWith("?") ? "mark bad" : "mark", `${mark} ${meaning}`);
    return el("p", "note", judged, text, signature(by));
  });
}

/** @param {string} author */
export function signature(author) {
  return author && el("span", "by", `— ${author}`);
}

/**
 * A variation's name has its marks, and its result tells the real one, so a veiled view shows neither.
 * @param {TableView} view
 * @param {string} line
 * @param {boolean} isVeiled
 */
export function drawVariation({ labels, lines }, line, isVeiled) {
  if (isVeiled) return el("p", "off-line", el("b", "", labels.variation));
  return el("p", "off-line", el("b", "", `${labels.variation} ${lines[line].label}`), lines[line].result);
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {number} seat
 */
export function drawCounter(view, frame, seat) {
  const { labels } = view;
  const title = el("b", "", fill(labels.counter_of, { name: view.players[seat - 1] }));
  if (!frame.counter) {
    const isInPlay = frame.next !== undefined;
    return el("div", "counter", title, el("p", "", isInPlay ? labels.counter_left_out : labels.counter_later));
  }
  const rows = frame.counter.out[seat - 1].map((cards, index) => {
    const heading = fill(labels[COUNTER_ROWS[index]], { count: cardList(cards).length });
    return el("div", "", heading, cards && drawSuit("", cardList(cards), view));
  });
  const remarks = frame.counter.shown.map((text) => el("p", "", text));
  return el("div", "counter", title, rows, remarks);
}
