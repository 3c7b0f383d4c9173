export default function ({ data, parentElement }) {
  const shown = JSON.stringify(data);
  if (parentElement.shown === shown) return;
  parentElement.shown = shown;
  offerPicture(parentElement.querySelector("div") ?? parentElement.appendChild(document.createElement("div")), data);
}
