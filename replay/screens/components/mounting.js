// The browser's half of mounting.py.

/**
 * @template Messages
 * @typedef {<Name extends keyof Messages & string>(name: Name, body: Messages[Name]) => void} Send
 */

/**
 * @template Data
 * @typedef {{ update(data: Data): void, destroy?(): void }} Part
 */

/**
 * What a front end gives a component's function.
 * @template Data
 * @typedef {{ data: Data, parentElement: ParentNode, setStateValue(name: string, value: unknown): void }} Mounting
 */

const PRESSES = ["pointerup", "keydown", "click"];
let messagesSent = 0;

/**
 * A front end calls a component's function again, without its clean-up, whenever the data changes.
 * This makes one part for each place on the page, and gives it each version of the data.
 * @template Data, Messages
 * @param {new (parent: ParentNode, send: Send<Messages>) => Part<Data>} PartClass
 */
export function component(PartClass) {
  /** @type {WeakMap<ParentNode, Part<Data>>} */
  const parts = new WeakMap();

  return (/** @type {Mounting<Data>} */ { data, parentElement, setStateValue }) => {
    // A state, unlike a trigger, outlasts a rerun that is cut short. The id tells a new message from an old one.
    /** @type {Send<Messages>} */
    const send = (name, body) => setStateValue(name, { id: `${Date.now()}-${++messagesSent}`, body });
    const part = parts.get(parentElement) ?? new PartClass(parentElement, send);
    parts.set(parentElement, part);
    part.update(data);
    return () => {
      parts.delete(parentElement);
      part.destroy?.();
    };
  };
}

/**
 * Calls back just before a press reaches any widget, so that a message sent then arrives no later than the press.
 * Losing the focus would not do: on a phone, a tap on a button need not take it.
 * @param {(event: Event) => void} callback
 * @returns {() => void} stops the calls
 */
export function beforeAnyPress(callback) {
  for (const type of PRESSES) addEventListener(type, callback, true);
  return () => {
    for (const type of PRESSES) removeEventListener(type, callback, true);
  };
}

/** Streamlit scrolls a part of the page, and the pocket referee the whole. */
export function scrollToTop() {
  (document.querySelector("[data-testid=stMain]") ?? window).scrollTo(0, 0);
}
