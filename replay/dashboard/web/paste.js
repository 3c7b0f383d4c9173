// A text area that reports as one types. Errors name their lines, so an unseen copy of the text numbers them.

export default function ({ data, parentElement, setStateValue }) {
  const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
  let box = parentElement.querySelector("textarea");
  if (!box) {
    box = make("textarea", { spellcheck: false, autocapitalize: "off" });
    box.value = data.text || sessionStorage.getItem("koudi.pasted") || "";
    const frame = make("div", { className: "frame" });
    frame.append(make("ol", { ariaHidden: true }), box);
    parentElement.append(frame);
    if (box.value !== data.text) setStateValue("text", box.value);
  }
  const number = () => {
    const lines = document.createDocumentFragment();
    for (const line of box.value ? box.value.split("\n") : []) lines.append(make("li", { textContent: `${line} ` }));
    box.previousSibling.replaceChildren(lines);
  };
  number();
  box.placeholder = data.example;
  box.ariaLabel = data.label;
  box.oninput = () => {
    number();
    sessionStorage.setItem("koudi.pasted", box.value);
    clearTimeout(box.timer);
    box.timer = setTimeout(() => setStateValue("text", box.value), 350);
  };
}
