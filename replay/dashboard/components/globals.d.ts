interface Window {
  /** Where the card table stands. A "koudi-move" event on the window follows every change. */
  koudiPlace?: { line: string; at: string; seeks: number };
}

interface WindowEventMap {
  "koudi-move": Event;
}
