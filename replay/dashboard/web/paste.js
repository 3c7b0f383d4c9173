// A text area that reports as one types. Errors name their lines, so an unseen copy of the text numbers them.

const TEXT_KEY = "koudi.pasted";
const STATE_KEY = "koudi.pasted.state";
const REPORT_AFTER_MS = 350;

function keep(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    sessionStorage.removeItem(key); // too large to keep, and an older copy would come back in its place
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
  const { state } = data;
  let box = parentElement.querySelector("textarea");
  if (!box) {
    box = make("textarea", { spellcheck: false, autocapitalize: "off" });
    box.value = sessionStorage.getItem(TEXT_KEY) ?? state.text;
    const frame = make("div", { className: "frame" });
    frame.append(make("ol", { ariaHidden: true }), box);
    parentElement.append(frame);
  }
  // With the time, the same text reported twice is still heard twice.
  const report = (name, more) => setStateValue(name, { text: box.value, time: Date.now(), ...more });
  if (data.is_new) {
    // The server has not heard from this tab, as after a reload.
    report("restored", { state: sessionStorage.getItem(STATE_KEY) });
  } else {
    const seen = JSON.parse(sessionStorage.getItem(STATE_KEY) ?? "{}").loads ?? 0;
    if (state.loads !== seen) box.value = state.text;
    keep(TEXT_KEY, box.value);
    keep(STATE_KEY, JSON.stringify({ ...state, text: "" }));
    if (box.value !== state.text && !box.timer) report("typed");
  }
  const number = () => {
    const lines = document.createDocumentFragment();
    for (const line of box.value ? box.value.split("\n") : []) lines.append(make("li", { textContent: `${line} ` }));
    box.previousSibling.replaceChildren(lines);
  };
  number();
  box.placeholder = data.example;
  box.ariaLabel = data.label;
  box.parentElement.classList.toggle("filled", Boolean(box.value));
  box.oninput = () => {
    number();
    keep(TEXT_KEY, box.value);
    clearTimeout(box.timer);
    box.timer = setTimeout(() => {
      box.timer = null;
      report("typed");
    }, REPORT_AFTER_MS);
  };
}
