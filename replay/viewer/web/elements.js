// Makes elements. Text is only ever added as text nodes, so nothing that a user wrote is read as markup.

/** @typedef {Node | string | false | null | undefined | 0} Child  Anything empty is left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Child | Child[])[]} children
 */
export function el(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  setChildren(node, ...children);
  return node;
}

/**
 * @param {ParentNode} parent
 * @param {(Child | Child[])[]} children
 */
export function setChildren(parent, ...children) {
  parent.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} className
 * @param {Child} label
 * @param {() => void} onClick
 * @param {string} [title] names a button whose label is only a sign
 */
export function button(className, label, onClick, title) {
  const node = el("button", className, label);
  node.type = "button";
  node.onclick = onClick;
  if (title) {
    node.title = title;
    node.ariaLabel = title;
  }
  return node;
}

/**
 * Fills blanks such as {name}.
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Things that a screen reader names together.
 * @param {string} className
 * @param {string} name
 * @param {(Child | Child[])[]} children
 */
export function group(className, name, ...children) {
  const node = el("div", className, ...children);
  node.role = "group";
  node.ariaLabel = name;
  return node;
}

/**
 * Names a control, so that `keepingFocus` can find the one that takes its place.
 * @template {HTMLElement} Control
 * @param {Control} control
 * @param {string} key
 */
export function keyed(control, key) {
  control.dataset.key = key;
  return control;
}

/**
 * Redraws, and gives the focus to the control with the same key as the one that had it, or else to `fallback`.
 * @param {HTMLElement} root
 * @param {HTMLElement} fallback
 * @param {() => void} redraw
 */
export function keepingFocus(root, fallback, redraw) {
  const focused = root.querySelector(":focus");
  redraw();
  if (!(focused instanceof HTMLElement) || focused.matches(":focus:not(:disabled, [hidden], [hidden] *)")) return;
  const successor = root.querySelector(`[data-key="${focused.dataset.key}"]:not(:disabled)`);
  (successor instanceof HTMLElement ? successor : fallback).focus({ preventScroll: true });
}
