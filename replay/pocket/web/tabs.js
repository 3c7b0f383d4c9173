// What this tab keeps for itself, and how it gets on with the others.

/** @import { TabState } from "../../messages.js" */
import { Kept } from "../../viewer/web/kept.js";

const ownState = new Kept("sessionStorage", "koudi.pocket.tab");
// A phone may close the page behind a locked screen, and open a new one.
const latestState = new Kept("localStorage", "koudi.pocket.tab");
const OPEN_TAB = "koudi open tab";
const channel = self.BroadcastChannel && new BroadcastChannel("koudi");

/** @param {TabState} state */
export function keepTabState(state) {
  for (const kept of [ownState, latestState]) kept.keep(JSON.stringify(state));
}

export function tabState() {
  return /** @type {TabState | null} */ (ownState.parsed());
}

/** A new tab goes on from the last, unless that is still open and the same figures could be scored in both. */
export async function joinOtherTabs() {
  const { held = [] } = await navigator.locks.query();
  const isAlone = !held.some(({ name }) => name === OPEN_TAB);
  if (isAlone && !ownState.value) ownState.keep(latestState.value);
  await navigator.locks.request(OPEN_TAB, { mode: "shared" }, () => new Promise(() => {}));
}

export function tellOtherTabs() {
  channel?.postMessage(null);
}

/** @param {() => void} callback for when another tab may have changed the library */
export function whenOthersHaveNews(callback) {
  channel?.addEventListener("message", () => document.hidden || callback());
  document.addEventListener("visibilitychange", () => document.hidden || callback());
}
