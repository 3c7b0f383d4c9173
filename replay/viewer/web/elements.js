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
