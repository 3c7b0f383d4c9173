// The engine's values for the choices at a step: on the cards themselves, and as a list of plays.

/** @import { PlayValue, StepValues, TableView } from "../../messages.js" */
import { cardList, cardName } from "./cards.js";
import { el } from "./elements.js";

/**
 * In place of any that it had, since a hand is drawn again only when its cards change.
 * @param {Element} hand
 * @param {StepValues | undefined} values
 */
export function putValuesOn(hand, values) {
  for (const face of hand.querySelectorAll(".valued")) {
    face.classList.remove("valued", "good", "doubtful", "mistake");
    face.querySelector(".value")?.remove();
    face.ariaDescription = null;
  }
  for (const { cards, text, tone } of values?.cards ?? []) {
    for (const face of hand.querySelectorAll(`[data-card="${cards}"]`)) {
      face.classList.add("valued", tone);
      face.append(el("span", "value", text));
      face.ariaDescription = text;
    }
  }
}

/**
 * @param {TableView} view
 * @param {StepValues} values
 */
export function drawValues({ labels }, { label, plays }) {
  const drawPlay = (/** @type {PlayValue} */ { cards, text, tone }) => {
    const names = cardList(cards).map((card) => cardName(card, labels));
    return el("span", `play-value ${tone}`, `${names.join(" ")} `, el("b", "", text));
  };
  return el("p", "values", el("span", "whose", label), plays.map(drawPlay));
}
