// Keeps the draft and its numbered taps in the browser, and sends them all until Python has heard the last.

const STORAGE_KEY = "koudi.draft";
const RESEND_MS = 1500;

function storedDraft(fallback) {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? fallback;
  } catch {
    return fallback; // storage is off; the draft then lasts as long as the page
  }
}

class Queue {
  constructor(parent) {
    this.draft = storedDraft({ id: null, start: null, taps: [] });
    this.keypad = new Keypad(parent, (tap) => this.tap(tap));
    this.timer = setInterval(() => this.send(), RESEND_MS);
    // Another tab may be tapping into the same draft.
    this.onStorage = () => { this.draft = storedDraft(this.draft); this.refresh(); };
    addEventListener("storage", this.onStorage);
  }

  keep(draft) {
    this.draft = draft;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(draft));
    } catch { /* as above */ }
  }

  tap(tap) {
    this.keep({ ...this.draft, taps: [...this.draft.taps, tap] });
    this.refresh();
  }

  update(data, setStateValue) {
    Object.assign(this, { data, setStateValue });
    const { order } = data;
    if (order && order.id !== this.adopted && order.id !== this.draft.id) {
      this.adopted = order.id;
      this.keep({ ...order, latest: order.start ?? this.draft.latest });
      document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    }
    this.inFlight = false;
    this.refresh();
  }

  refresh() {
    const { heard, view, labels } = this.data;
    const ours = heard && heard.id === this.draft.id;
    const waiting = this.draft.taps.map((tap, index) => [index + 1, tap]).slice(ours ? heard.taps : 0);
    this.keypad.show(labels, ours && view, waiting);
    if (!this.inFlight) this.send();
  }

  send() {
    const { heard, order } = this.data;
    if (heard && !order && heard.id === this.draft.id && heard.taps === this.draft.taps.length) return;
    this.inFlight = true;
    // The time makes a resend differ from the message that was lost.
    this.setStateValue("draft", { ...this.draft, sent: Date.now() });
  }

  destroy() {
    clearInterval(this.timer);
    removeEventListener("storage", this.onStorage);
    this.keypad.root.remove();
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const queue = (parentElement.queue ??= new Queue(parentElement));
  queue.update(data, setStateValue);
  return () => {
    queue.destroy();
    delete parentElement.queue;
  };
}
