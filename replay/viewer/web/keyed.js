// Keeps a list of elements up to date without replacing them, so that none goes from under a finger or the focus.

/**
 * @template Item
 * @template {HTMLElement} Made
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item, place: number) => string} keyOf
 * @param {(item: Item) => Made} make
 * @param {(node: Made, item: Item) => void} update
 */
export function keepChildren(parent, items, keyOf, make, update) {
  const children = /** @type {Made[]} */ ([...parent.children]);
  const keys = items.map(keyOf);
  const kept = new Map(children.map((child) => [child.dataset.key, child]));
  for (const child of children) {
    if (!keys.includes(child.dataset.key ?? "")) child.remove();
  }
  items.forEach((item, place) => {
    const node = kept.get(keys[place]) ?? make(item);
    node.dataset.key = keys[place];
    update(node, item);
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  });
}

/**
 * A screen reader says a live region again whenever its text is set.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
