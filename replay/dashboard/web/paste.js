// A text area that reports as one types.

export default function ({ data, parentElement, setStateValue }) {
  let box = parentElement.querySelector("textarea");
  if (!box) {
    box = Object.assign(document.createElement("textarea"), { spellcheck: false, autocapitalize: "off" });
    box.value = data.text || sessionStorage.getItem("koudi.pasted") || "";
    parentElement.append(box);
    if (box.value !== data.text) setStateValue("text", box.value);
  }
  box.placeholder = data.example;
  box.ariaLabel = data.label;
  box.oninput = () => {
    sessionStorage.setItem("koudi.pasted", box.value);
    clearTimeout(box.timer);
    box.timer = setTimeout(() => setStateValue("text", box.value), 350);
  };
}
