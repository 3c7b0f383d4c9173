// The screens that take taps while Python starts: this tab's last, or else those of a new tab.

/** @import { Screen, SiteData } from "../../messages.js" */
import { Kept } from "../../viewer/web/kept.js";

const lastScreen = new Kept("sessionStorage", "koudi.pocket.screen");
const firstScreens = new Kept("localStorage", "koudi.pocket.first-screens");
const version = document.querySelector("meta[name=koudi-version]")?.getAttribute("content");

/**
 * Another version's screens may not suit these scripts.
 * @param {Kept} kept
 */
function read(kept) {
  const found = /** @type {{ version: string, address: string, screens: Screen[] } | null} */ (kept.parsed());
  return found?.version === version ? found : null;
}

/**
 * @param {Kept} kept
 * @param {Screen[]} screens
 */
function write(kept, screens) {
  kept.keep(JSON.stringify({ version, address: location.href, screens }));
}

/** @param {Screen} screen */
export function keepLastScreen(screen) {
  write(lastScreen, [screen]);
}

/** @param {Screen[]} screens */
export function keepFirstScreens(screens) {
  write(firstScreens, screens);
}

export function screenBeforeReload() {
  const last = read(lastScreen);
  return last?.address === location.href ? last.screens[0] : undefined;
}

/**
 * @param {SiteData} site its screens are those of an empty library
 * @param {string} page
 * @param {string} language
 */
export function firstScreen(site, page, language) {
  const screens = [...(read(firstScreens)?.screens ?? []), ...site.stand_ins];
  return screens.find((screen) => screen.page === page && screen.language === language);
}
