// The step buttons, the picker of views, and the drawer of things that are needed less often.
// They are made once and only relabelled, so that a press is never lost to a redraw.

/** @import { Frame, TableView } from "../../messages.js" */
/** @import { Sight } from "./secrets.js" */
import { button, el, fill, keyed, setChildren } from "./elements.js";
import { seenFrom } from "./secrets.js";
import { drawTricks } from "./tricks.js";

/**
 * @typedef {object} Actions
 * @property {(step: number) => void} stepTo
 * @property {(steps: number) => void} stepBy
 * @property {(direction: number) => void} stepByTrick
 * @property {(viewer: number) => void} lookFrom
 * @property {() => void} toggleAutoplay
 * @property {() => void} toggleCounter
 */

// Outlines in a square of 24. Fonts draw the arrow characters unevenly, or not at all.
const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  first: "M6 5v14M18 5l-7 7 7 7",
  previous_trick: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  previous: "M15 4l-8 8 8 8",
  next: "M9 4l8 8-8 8",
  next_trick: "M12 6l6 6-6 6M5 6l6 6-6 6",
  last: "M18 5v14M6 5l7 7-7 7",
};
const SVG = "http://www.w3.org/2000/svg";

export class Controls {
  slider = el("input", "slider");
  viewPicker = el("select", "viewer");
  shortcuts = el("div", "shortcuts");
  tricks = el("div", "tricks");
  isDrawerOpen = false;
  /** @type {unknown[]} What the list of tricks was drawn from. */
  listed = [];

  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
    this.buttons = {
      menu: iconButton("menu", () => this.openDrawer(!this.isDrawerOpen)),
      first: iconButton("first", () => actions.stepTo(0)),
      previous_trick: iconButton("previous_trick", () => actions.stepByTrick(-1)),
      previous: iconButton("previous", () => actions.stepBy(-1)),
      next: iconButton("next", () => actions.stepBy(1)),
      next_trick: iconButton("next_trick", () => actions.stepByTrick(1)),
      last: iconButton("last", () => actions.stepTo(Infinity)),
    };
    this.bar = el("div", "controls", Object.values(this.buttons));
    this.autoplayButton = button("autoplay", "", () => actions.toggleAutoplay());
    this.counterButton = button("show_counter", "", () => actions.toggleCounter());
    const tools = el("div", "tools", this.autoplayButton, this.counterButton, this.shortcuts);
    this.drawer = el("div", "drawer", this.slider, tools, this.tricks);
    // On a phone the drawer covers the commentary, which is what its buttons lead to.
    this.drawer.onclick = ({ target }) => target !== this.slider && this.openDrawer(false);
    this.slider.type = "range";
    this.slider.oninput = () => actions.stepTo(Number(this.slider.value));
    this.viewPicker.onchange = () => actions.lookFrom(Number(this.viewPicker.value));
    this.openDrawer(false);
  }

  /** @param {boolean} isOpen */
  openDrawer(isOpen) {
    const hadFocus = this.drawer.matches(":focus-within");
    this.isDrawerOpen = isOpen;
    this.drawer.classList.toggle("open", isOpen);
    this.buttons.menu.ariaExpanded = String(isOpen);
    if (isOpen) this.centreTrick();
    else if (hadFocus && !this.drawer.offsetParent) this.buttons.menu.focus({ preventScroll: true });
  }

  /** @param {TableView} view */
  relabel({ labels, players }) {
    for (const [name, control] of Object.entries(this.buttons)) {
      control.title = labels[name];
      control.ariaLabel = labels[name];
    }
    const views = [labels.all_hands, ...players.map((name) => fill(labels.view_of, { name }))];
    for (const [seat, text] of views.entries()) {
      this.viewPicker.options[seat] ??= new Option("", String(seat));
      this.viewPicker.options[seat].text = text;
    }
    this.viewPicker.ariaLabel = labels.view;
    this.slider.ariaLabel = labels.step;
    this.counterButton.textContent = labels.counter;
  }

  /**
   * A veiled view has no slider and lists only the tricks so far, since the rest would tell what is to come.
   * @param {TableView} view
   * @param {Frame[]} frames
   * @param {number} step
   * @param {Sight} sight
   */
  showProgress(view, frames, step, sight) {
    const count = sight.isVeiled ? step + 1 : frames.length;
    this.slider.hidden = sight.isVeiled;
    this.slider.max = String(count - 1);
    this.slider.value = String(step);
    const listed = [frames, count, sight.viewer, sight.isVeiled];
    if (listed.some((value, index) => value !== this.listed[index])) {
      const seen = frames.slice(0, count).map((frame) => seenFrom(frame, sight));
      const chips = drawTricks(view, seen, (picked) => this.actions.stepTo(picked));
      setChildren(this.tricks, chips);
      this.listed = listed;
    }
    for (const chip of this.tricks.querySelectorAll("button")) {
      chip.classList.toggle("now", Number(chip.dataset.trick) === frames[step].trick);
    }
    if (this.isDrawerOpen) this.centreTrick();
  }

  centreTrick() {
    const chip = this.tricks.querySelector("button.now");
    if (chip instanceof HTMLElement) this.tricks.scrollLeft = chip.offsetLeft - this.tricks.clientWidth / 2;
  }
}

/**
 * @param {keyof typeof ICONS} name
 * @param {() => void} onClick
 */
export function iconButton(name, onClick) {
  const [icon, outline] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.ariaHidden = "true";
  outline.setAttribute("d", ICONS[name]);
  icon.append(outline);
  return keyed(button(name, icon, onClick), name);
}
