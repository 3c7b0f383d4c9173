// How each kind of node is shown. An element is made once, and then only brought up to date.

/** @import { Node as Item, Tapped } from "../../messages.js" */
/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {HTMLElement} [inside] where its children go
 * @property {(node: Item) => void} update
 * @property {() => void} [destroy]
 * @typedef {(value: unknown, more?: Partial<Tapped>) => void} Report
 * @typedef {(report: Report) => View} Maker
 */
import { button, el, setChildren } from "../../viewer/web/elements.js";
import { wholeText } from "../../viewer/web/kept.js";
import { keepChildren, setText } from "../../viewer/web/keyed.js";

/**
 * @param {HTMLElement} parent
 * @param {Item} node
 */
function showLabel(parent, { label = [] }) {
  const [text, detail, mark] = label;
  if (parent.dataset.label === label.join()) return;
  parent.dataset.label = label.join();
  const parts = label.length > 1 ? [el("strong", "", text), " ", detail, " ", mark && el("em", "", mark)] : [text];
  setChildren(parent, el("p", "", parts));
}

/** @type {Maker} */
function box() {
  const root = el("div");
  return { root, inside: root, update: ({ looks }) => root.style.setProperty("--share", String(looks.share ?? "")) };
}

/** @type {Maker} */
function html() {
  const root = el("div");
  let shown = "";
  /** @param {Item} node its value comes from Koudi's own templates, which escape users' text */
  function update({ value }) {
    if (value !== shown) root.innerHTML = String(value);
    shown = String(value);
  }
  return { root, update };
}

/** @type {Maker} */
function fold(report) {
  const [summary, inside] = [el("summary"), el("div", "k-fold-body")];
  const root = el("details", "", summary, inside);
  /** @type {Item | undefined} */
  let shown;
  summary.onclick = (event) => {
    if (shown?.value === undefined) return;
    // Python makes such a fold's content only while it is open.
    event.preventDefault();
    report(!root.open);
  };
  /** @param {Item} node */
  function update(node) {
    if (node.value !== undefined) root.open = Boolean(node.value);
    else if (node.looks.expanded !== shown?.looks.expanded) root.open = Boolean(node.looks.expanded);
    shown = node;
    showLabel(summary, node);
  }
  return { root, inside, update };
}

/** @type {Maker} */
function menu() {
  const inside = el("div", "k-menu-body");
  const opener = el("button", "k-opener");
  inside.popover = "auto";
  opener.popoverTargetElement = inside;
  inside.onclick = ({ target }) => target instanceof Element && target.closest(".k-button") && inside.hidePopover();
  return { root: el("div", "", opener, inside), inside, update: (node) => showLabel(opener, node) };
}

/** @type {Maker} */
function press(report) {
  const control = button("", "", () => report(true));
  /** @param {Item} node its value is set while the press waits for Python */
  function update(node) {
    showLabel(control, node);
    control.disabled = Boolean(node.looks.disabled);
    control.ariaBusy = node.value ? "true" : null;
  }
  return { root: el("div", "", control), update };
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {(node: Item) => void} show
 * @returns {View}
 */
function captioned(control, show) {
  const caption = el("span", "k-caption");
  /** @param {Item} node */
  function update(node) {
    setText(caption, node.label?.[0] ?? "");
    show(node);
  }
  return { root: el("label", "", caption, control), update };
}

/** @type {Maker} */
function typed(report) {
  const input = el("input");
  let isLive = false;
  function send() {
    if (!input.dataset.unsent || !input.checkValidity()) return;
    delete input.dataset.unsent;
    report(wholeText(input));
  }
  input.oninput = () => {
    input.dataset.unsent = "yes";
    if (isLive) send();
  };
  input.onchange = send;
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) input.blur();
  };
  return captioned(input, ({ kind, looks, value }) => {
    isLive = Boolean(looks.live);
    const { placeholder, max_chars: maxlength, least: min, most: max = kind === "date" ? "9999-12-31" : null } = looks;
    const inputmode = looks.keyboard === "phone" || kind === "number" ? "numeric" : null;
    const attributes = { type: kind, autocomplete: "off", placeholder, maxlength, min, max, inputmode };
    for (const [name, given] of Object.entries(attributes)) {
      if (given === undefined || given === null) input.removeAttribute(name);
      else if (input.getAttribute(name) !== String(given)) input.setAttribute(name, String(given));
    }
    if (!input.dataset.unsent && input.value !== String(value ?? "")) input.value = String(value ?? "");
  });
}

/**
 * Reports whatever is typed and not yet sent. False if a box holds what it cannot take, and has said so.
 * @param {ParentNode} page
 */
export function sendTyping(page) {
  for (const input of page.querySelectorAll("input")) {
    if (input.dataset.unsent && input.offsetParent && !input.reportValidity()) return false;
    if (input.dataset.unsent) input.dispatchEvent(new Event("change"));
  }
  return true;
}

/** @type {Maker} */
function toggle(report) {
  const input = Object.assign(el("input"), { type: "checkbox", role: "switch" });
  input.onchange = () => report(input.checked);
  return captioned(input, ({ value }) => {
    input.checked = Boolean(value);
  });
}

/** @type {Maker} */
function upload(report) {
  const input = Object.assign(el("input"), { type: "file" });
  input.onchange = () => {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => report([file.name, String(reader.result).split(";base64,")[1] ?? ""]);
    reader.onloadend = () => {
      input.value = "";
    };
    reader.readAsDataURL(file);
  };
  return captioned(input, ({ looks }) => {
    input.accept = looks.suffix ? `.${looks.suffix}` : "";
  });
}

/** @type {Maker} */
function choice(report) {
  const [caption, group] = [el("span", "k-caption"), el("div")];
  /** @param {Item} node */
  function update({ label = [], looks, value, options = [] }) {
    const chosen = /** @type {number[]} */ (value);
    setText(caption, label[0]);
    group.role = looks.several ? "group" : "radiogroup";
    group.ariaLabel = label[0];
    /** @param {number} place */
    function after(place) {
      if (!chosen.includes(place)) return looks.several ? [...chosen, place] : [place];
      return looks.required ? chosen : chosen.filter((other) => other !== place);
    }
    keepChildren(
      group,
      [...options.keys()],
      String,
      () => el("button"),
      (pill, place) => {
        const wasChosen = pill.ariaChecked === "true";
        showLabel(pill, /** @type {Item} */ ({ label: [options[place]] }));
        pill.role = looks.several ? "checkbox" : "radio";
        pill.ariaChecked = String(chosen.includes(place));
        pill.onclick = () => report(after(place), { options });
        if (!wasChosen && chosen.includes(place) && looks.wrap === false) requestAnimationFrame(() => reveal(pill));
      },
    );
  }
  /** @param {HTMLElement} pill */
  function reveal({ offsetLeft, offsetWidth }) {
    const isInSight =
      offsetLeft >= group.scrollLeft && offsetLeft + offsetWidth <= group.scrollLeft + group.clientWidth;
    if (!isInSight) group.scrollLeft = offsetLeft - (group.clientWidth - offsetWidth) / 2;
  }
  return { root: el("div", "", caption, group), update };
}

/** @type {Maker} */
function list(report) {
  const select = el("select");
  let listed = "";
  return captioned(select, ({ looks, value, options = [] }) => {
    const [place] = /** @type {number[]} */ (value);
    const entries = options.map((text, index) => new Option(text, String(index)));
    if (!looks.required || place === undefined) entries.unshift(new Option(String(looks.placeholder ?? ""), ""));
    const texts = JSON.stringify(entries.map(({ text }) => text));
    // Replacing them would close a list that is open.
    if (texts !== listed) select.replaceChildren(...entries);
    listed = texts;
    select.value = String(place ?? "");
    select.onchange = () => report(select.value ? [Number(select.value)] : [], { options });
  });
}

export const CONTROLS = {
  box,
  columns: box,
  column: box,
  html,
  fold,
  menu,
  button: press,
  download: press,
  upload,
  text: typed,
  number: typed,
  date: typed,
  toggle,
  choice,
  list,
};
