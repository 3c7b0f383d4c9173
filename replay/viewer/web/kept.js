// What the browser keeps for a page.

/** A text that outlasts its component, and a reload too unless the browser blocks its storage. */
export class Kept {
  /** @type {string | null} What was kept last, for when the storage cannot take it. */
  inMemory = null;
  isStored = true;

  /**
   * @param {"sessionStorage" | "localStorage"} storage  the first is one tab's, and the second is shared by all
   * @param {string} key
   */
  constructor(storage, key) {
    this.storage = storage;
    this.key = key;
  }

  get value() {
    try {
      return this.isStored ? window[this.storage].getItem(this.key) : this.inMemory;
    } catch {
      return this.inMemory; // storage is blocked
    }
  }

  /** @param {string | null} value */
  keep(value) {
    this.inMemory = value;
    try {
      window[this.storage].removeItem(this.key); // if the new value is too large, the old one must not come back
      if (value !== null) window[this.storage].setItem(this.key, value);
      this.isStored = true;
    } catch {
      this.isStored = false; // storage is blocked or full
    }
  }

  /** @returns {unknown} null if nothing is kept, or it is not JSON */
  parsed() {
    try {
      return JSON.parse(this.value ?? "null");
    } catch {
      return null;
    }
  }

  /** @returns {unknown[]} */
  list() {
    const parsed = this.parsed();
    return Array.isArray(parsed) ? parsed : [];
  }
}

/** Unique enough to tell one page's messages from another's. `crypto.randomUUID` is missing over plain HTTP. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (number) => number.toString(36)).join("");
}

/**
 * Half an emoji, as a cut can leave, is not text that Python would take.
 * @param {{ value: string | null }} box
 */
export function wholeText(box) {
  return (box.value ?? "").replace(/\p{Surrogate}/gu, "\ufffd");
}
