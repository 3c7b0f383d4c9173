// Keeps the page's elements in step with a screen's nodes.

/** @import { Node as Item, Tapped } from "../../messages.js" */
/** @import { Mounting } from "../../screens/components/mounting.js" */
/** @import { Report, View } from "./controls.js" */
import { default as address } from "../../screens/components/address.js";
import { default as card_table } from "../../screens/components/card_table.js";
import { default as copyable } from "../../screens/components/copyable.js";
import { default as draft_table } from "../../screens/components/draft_table.js";
import { default as hand_editor } from "../../screens/components/hand_editor.js";
import { default as long_picture } from "../../screens/components/long_picture.js";
import { default as paste_box } from "../../screens/components/paste_box.js";
import { default as recorder } from "../../screens/components/recorder.js";
import { default as trick_pad } from "../../screens/components/trick_pad.js";
import { el } from "../../viewer/web/elements.js";
import { CONTROLS } from "./controls.js";

/** @type {Record<string, (mounting: Mounting<never>) => () => void>} */
const COMPONENTS = {
  address,
  card_table,
  copyable,
  draft_table,
  hand_editor,
  long_picture,
  paste_box,
  recorder,
  trick_pad,
};
// These are for the stylesheets, as data-… attributes.
const LOOKS = [
  "type",
  "width",
  "wrap",
  "gap",
  "border",
  "horizontal",
  "horizontal_alignment",
  "vertical_alignment",
  "label_visibility",
];

/** @typedef {View & { children: Map<string, Shown> }} Shown */

export class Page {
  root = el("main");
  /** @type {Map<string, Shown>} */
  shown = new Map();
  /** @type {string[]} A control whose key has one of these takes no tap. */
  barred = [];

  /**
   * @param {Record<string, string>} styles the components' stylesheets, by name
   * @param {(tap: Tapped, node: Item) => void} onTap
   */
  constructor(styles, onTap) {
    this.styles = styles;
    this.onTap = onTap;
  }

  /**
   * @param {Item[]} nodes
   * @param {Tapped[]} unanswered they show in place of Python's values
   */
  show(nodes, unanswered) {
    const ahead = new Map(unanswered.filter((tap) => !tap.message).map((tap) => [tap.key, tap.value]));
    this.fill(this.root, this.shown, nodes, ahead);
  }

  /**
   * @param {HTMLElement} parent
   * @param {Map<string, Shown>} shown
   * @param {Item[]} nodes
   * @param {Map<string, unknown>} ahead
   */
  fill(parent, shown, nodes, ahead) {
    const wanted = byIdentity(nodes);
    for (const [identity, view] of shown) {
      if (wanted.has(identity)) continue;
      shown.delete(identity);
      takeDown(view);
      view.root.remove();
    }
    [...wanted].forEach(([identity, node], place) => {
      const view = shown.get(identity) ?? this.make(node);
      shown.set(identity, view);
      if (parent.children[place] !== view.root) parent.insertBefore(view.root, parent.children[place] ?? null);
      for (const name of LOOKS) {
        if (name in node.looks) view.root.setAttribute(`data-${name}`, String(node.looks[name]));
        else view.root.removeAttribute(`data-${name}`);
      }
      view.root.inert = this.barred.some((id) => node.key.includes(id));
      view.update(node.key && ahead.has(node.key) ? { ...node, value: ahead.get(node.key) } : node);
      if (view.inside) this.fill(view.inside, view.children, node.children ?? [], ahead);
    });
  }

  /**
   * @param {Item} node
   * @returns {Shown}
   */
  make(node) {
    const { kind, key, name } = node;
    /** @type {Report} */
    const report = (value, more) => this.onTap(/** @type {Tapped} */ ({ key, value, ...more }), node);
    const view = kind === "component" ? this.component(node, report) : CONTROLS[kind](report);
    view.root.classList.add(`k-${kind}`);
    if (name) view.root.classList.add(`st-key-${name.replace(/[^\w-]/g, "-")}`);
    return { ...view, children: new Map() };
  }

  /**
   * As Streamlit mounts it.
   * @param {Item} node
   * @param {Report} report
   * @returns {View}
   */
  component({ looks, options = [] }, report) {
    const root = el("div");
    const parentElement = root.attachShadow({ mode: "open" });
    parentElement.append(el("style", "", options.map((name) => this.styles[name]).join("\n")));
    const setStateValue = (/** @type {string} */ message, /** @type {unknown} */ value) => report(value, { message });
    let shownData = "";
    let cleanUp = () => {};
    /** @param {Item} node */
    function update({ value }) {
      const text = JSON.stringify(value);
      if (text === shownData) return;
      shownData = text;
      cleanUp = COMPONENTS[String(looks.script)]({ data: /** @type {never} */ (value), parentElement, setStateValue });
    }
    return { root, update, destroy: () => cleanUp() };
  }
}

/**
 * A node without a key is known by how many such nodes of its kind come before it.
 * @param {Item[]} nodes
 */
function byIdentity(nodes) {
  /** @type {Record<string, number>} */
  const counts = {};
  return new Map(
    nodes.map((node) => {
      if (!node.key) counts[node.kind] = (counts[node.kind] ?? 0) + 1;
      return [`${node.kind} ${node.key || counts[node.kind]}`, node];
    }),
  );
}

/** @param {Shown} view */
function takeDown(view) {
  view.children.forEach(takeDown);
  view.destroy?.();
}
