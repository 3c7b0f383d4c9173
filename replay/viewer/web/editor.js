// The editor's screen: its pages, the slots of the open one, the referee's sentence, and the pad or a form.

/** @import { Action, EditorView, Question, Row } from "../../messages.js" */
/** @import { NumberedTap } from "./pad.js" */
import { button, el, setChildren } from "./elements.js";
import { keepChildren, setText } from "./keyed.js";
import { CardPad, cardKey, focusedIn, queuedTaps, Sheet } from "./pad.js";

const ASK = "ask:";
// With more cards than these, a slot's cards stand upright, and then take two lines.
const MOST_AT_EASE = 6;
const MOST_IN_A_LINE = 10;
// A longer question goes above its answers.
const LONGEST_BESIDE = { wide: 5, narrow: 14 };

export class EditorScreen {
  root = el("div", "koudi editor");
  tabs = el("nav", "tabs");
  prompt = el("div", "asking");
  queue = el("div", "queue");
  slots = el("div", "slots");
  board = el("div", "board", el("div", "board-head", this.prompt, this.queue), this.slots);
  said = el("span", "sentence");
  hint = el("span", "hint");
  standing = button("standing", this.said, () => this.press(`${ASK}referee`));
  form = el("div", "form");
  actions = el("div", "all-actions");
  /** @type {EditorView | undefined} */
  view;

  /**
   * @param {ParentNode} parent
   * @param {(tap: string) => void} onTap
   */
  constructor(parent, onTap) {
    this.onTap = onTap;
    this.pad = new CardPad(onTap);
    this.sheet = new Sheet(this.pad.root, this.form);
    this.prompt.ariaLive = this.said.ariaLive = "polite";
    this.standing.append(this.hint);
    const keys = el("div", "keys", this.pad.root, this.form, this.sheet.root);
    setChildren(this.root, this.tabs, this.board, this.standing, keys, this.actions);
    parent.append(this.root);
  }

  /**
   * @param {EditorView} view
   * @param {NumberedTap[]} waiting the taps that Python has not heard yet
   */
  show(view, waiting) {
    const hadFocus = this.root.contains(focusedIn(this.root));
    if (JSON.stringify(view.trumps) !== JSON.stringify(this.view?.trumps)) setChildren(this.slots);
    this.view = view;
    this.root.dataset.waiting = String(waiting.length);
    const taps = waiting.map(([, tap]) => tap);

    this.drawTabs(view, taps);
    this.board.hidden = !view.rows.length;
    setText(this.prompt, view.prompt);
    setChildren(this.queue, queuedTaps(waiting, view));
    this.drawSlots(view, taps);
    this.drawStanding(view);
    this.pad.root.hidden = !view.pad;
    if (view.pad) {
      this.pad.layOut(view.pad.rows, view);
      this.pad.restyle(view.pad, waiting);
    }
    this.drawForm(view.form, taps);
    this.drawActions(view.actions, waiting.length > 0);

    // The button that was pressed may have gone, and the keyboard must not be sent back to the top of the page.
    if (hadFocus && !this.root.contains(focusedIn(this.root))) {
      const fallback = this.slots.querySelector(".current .owner") ?? this.standing;
      /** @type {HTMLElement} */ (fallback).focus({ preventScroll: true });
    }
  }

  /** @param {string} tap */
  press(tap) {
    if (!tap.startsWith(ASK)) {
      this.sheet.close();
      this.onTap(tap);
      return;
    }
    const question = this.view?.folded[tap.slice(ASK.length)];
    if (!this.view || !question) return;
    const choices = question.answers.map(({ tap, label, chosen }) => ({ label, chosen, act: () => this.press(tap) }));
    this.sheet.ask(question.text, choices, this.view.labels.cancel, question.note);
    // A long form may have been scrolled past the place where the question opens.
    this.sheet.root.querySelector(".asked")?.scrollIntoView({ block: "nearest" });
  }

  /** A button whose tap is read when it is pressed, so that it can be changed in place. */
  key(className = "") {
    const node = button(className, null, () => this.press(node.dataset.tap ?? ""));
    return node;
  }

  /**
   * @param {EditorView} view
   * @param {string[]} taps
   */
  drawTabs({ tabs, labels }, taps) {
    const before = this.tabs.querySelector("[aria-current=true]");
    const tapped = latestOf(taps, tabs);
    this.tabs.ariaLabel = labels.pages;
    keepChildren(
      this.tabs,
      tabs,
      (tab) => tab.tap,
      () => this.key(),
      (node, tab) => {
        node.dataset.tap = tab.tap;
        setText(node, tab.label);
        node.ariaLabel = tab.faulty ? `${tab.name}, ${labels.faulty}` : tab.name;
        node.ariaCurrent = String(tapped ? tab === tapped : tab.current);
        node.classList.toggle("faulty", tab.faulty);
      },
    );
    const current = /** @type {HTMLElement | null} */ (this.tabs.querySelector("[aria-current=true]"));
    if (current && current !== before) {
      requestAnimationFrame(() => {
        this.tabs.scrollLeft = current.offsetLeft - (this.tabs.clientWidth - current.offsetWidth) / 2;
      });
    }
  }

  /**
   * @param {EditorView} view
   * @param {string[]} taps
   */
  drawSlots(view, taps) {
    const rows = view.rows.map((row) => ({ ...row, tap: `at:${row.slot}` }));
    const tapped = latestOf(taps, rows);
    keepChildren(
      this.slots,
      rows,
      (row) => row.slot,
      (row) => this.makeSlot(row.tap),
      (node, row) => this.drawSlot(node, { ...row, current: tapped ? row === tapped : row.current }, view),
    );
  }

  /** @param {string} tap */
  makeSlot(tap) {
    const owner = el("button", "owner", el("span", "name"), el("span", "marks"));
    owner.type = "button";
    const node = el("div", "slot", owner, el("div", "placed"), el("span", "outcome"));
    // The whole line takes a tap, apart from its cards.
    node.onclick = ({ target }) => {
      if (!(target instanceof Element && target.closest(".card"))) this.press(tap);
    };
    return node;
  }

  /**
   * @param {HTMLElement} node
   * @param {Row} row
   * @param {EditorView} view
   */
  drawSlot(node, row, view) {
    const [owner, placed, outcome] = /** @type {HTMLElement[]} */ ([...node.children]);
    const isCrowded = row.cards.length > MOST_IN_A_LINE;
    node.classList.toggle("current", row.current);
    node.classList.toggle("empty", !row.cards.length);
    node.classList.toggle("tight", row.cards.length > MOST_AT_EASE);
    node.classList.toggle("crowded", isCrowded);
    setText(owner.children[0], row.name);
    setText(owner.children[1], row.marks);
    setText(outcome, row.outcome);
    if (row.current && node.offsetTop + node.offsetHeight > this.board.scrollTop + this.board.clientHeight) {
      this.board.scrollTop = node.offsetTop;
    }
    owner.ariaPressed = String(row.current);
    // Cards that are too narrow for a finger wait until their slot is opened.
    placed.inert = isCrowded && !row.current;
    const pickedAt = row.cards.indexOf(row.picked ?? "");
    const cards = row.cards.map((card, place) => ({ card, place, copy: place - row.cards.indexOf(card) }));
    keepChildren(
      placed,
      cards,
      ({ card, copy }) => `${card} ${copy}`,
      ({ card }) => cardKey(card, view, () => this.press(`pick:${row.slot}:${card}`)),
      (face, { place }) => {
        face.classList.toggle("picked", place === pickedAt);
        face.ariaPressed = String(place === pickedAt);
      },
    );
  }

  /** @param {EditorView} view */
  drawStanding({ status, tone, folded, labels }) {
    setText(this.said, status);
    const hint = tone === "plain" ? labels.settle : labels.mend;
    setText(this.hint, folded.referee.answers.length ? hint : "");
    this.standing.classList.toggle("faulted", tone === "fault");
    this.standing.classList.toggle("refused", tone === "refused");
  }

  /**
   * @param {Question[]} questions
   * @param {string[]} taps
   */
  drawForm(questions, taps) {
    keepChildren(
      this.form,
      questions,
      (question) => question.text,
      () => el("div", "question", el("div", "asked"), el("div", "answers"), el("div", "aside")),
      (node, question) => this.drawQuestion(node, question, taps),
    );
  }

  /**
   * @param {HTMLElement} node
   * @param {Question} question
   * @param {string[]} taps
   */
  drawQuestion(node, { text, answers, note }, taps) {
    const [asked, keys, aside] = /** @type {HTMLElement[]} */ ([...node.children]);
    const tapped = latestOf(taps, answers);
    node.role = "group";
    node.ariaLabel = text;
    node.classList.toggle("wordy", text.length > LONGEST_BESIDE[/[\u4e00-\u9fff]/.test(text) ? "wide" : "narrow"]);
    setText(asked, text);
    setText(aside, note ?? "");
    aside.hidden = !note;
    keepChildren(
      keys,
      answers,
      (answer) => answer.tap,
      () => this.key(),
      (key, answer) => {
        key.dataset.tap = answer.tap;
        setText(key, answer.label);
        if (answer.chosen !== undefined) key.ariaPressed = String(tapped ? answer === tapped : answer.chosen);
      },
    );
  }

  /**
   * @param {Action[][]} lines
   * @param {boolean} isWaiting a tap on its way may make any of them possible
   */
  drawActions(lines, isWaiting) {
    /**
     * @param {HTMLButtonElement} key
     * @param {Action} action
     */
    const drawAction = (key, action) => {
      key.dataset.tap = action.tap;
      setText(key, action.label);
      key.disabled = !action.enabled && !isWaiting;
      key.classList.toggle("primary", action.primary);
    };
    keepChildren(
      this.actions,
      lines,
      (_, place) => String(place),
      () => el("div", "actions"),
      (line, actions) =>
        keepChildren(
          line,
          actions,
          (action) => action.name,
          (action) => this.key(action.name),
          drawAction,
        ),
    );
  }
}

/**
 * The one of these that was tapped last and is not yet heard. It is shown as chosen at once.
 * @template {{ tap: string }} Tappable
 * @param {string[]} taps
 * @param {Tappable[]} choices
 */
function latestOf(taps, choices) {
  const tapped = taps.flatMap((tap) => choices.filter((choice) => choice.tap === tap));
  return tapped[tapped.length - 1];
}
