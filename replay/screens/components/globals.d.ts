interface Window {
  /** Where the card table stands. A "koudi-move" event on the window follows every change. */
  koudiPlace?: { line: string; step: number; at: string; seeks: number; viewer: number };
}

interface WindowEventMap {
  "koudi-move": Event;
  /** Says whether a note is being written on a screen too short for the whole table. */
  "koudi-writing": CustomEvent<boolean>;
}
