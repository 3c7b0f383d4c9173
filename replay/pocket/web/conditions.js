// Asks the browser to keep the hands and the site, and follows what it says.

/** @import { Conditions } from "../../messages.js" */

/**
 * @param {string} script the service worker's address
 * @param {(news: Partial<Conditions>) => void} report
 */
export function watchConditions(script, report) {
  // Both are missing over plain HTTP, and inside some chat programs.
  Promise.resolve(navigator.storage?.persist?.())
    .catch(() => false)
    .then((granted) => report({ is_persistent: Boolean(granted) }));
  keepOffline(script, report).catch(() => report({ offline: "impossible" }));
}

/**
 * @param {string} script
 * @param {(news: Partial<Conditions>) => void} report
 */
async function keepOffline(script, report) {
  const workers = navigator.serviceWorker;
  const version = document.querySelector("meta[name=koudi-version]")?.getAttribute("content");
  const askVersion = () => workers.ready.then(({ active }) => active?.postMessage(null));
  workers.onmessage = ({ data }) => report({ offline: "ready", has_update: data !== version });
  workers.oncontrollerchange = askVersion;
  askVersion();

  const register = async () => {
    const registration = await workers.register(script, { updateViaCache: "none" });
    const { installing, active } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !registration.active) report({ offline: "failed" });
    });
    if (active) await registration.update();
  };
  // Without a network there is no news, and the saved version goes on.
  const tryToRegister = () => register().catch(() => workers.controller || report({ offline: "failed" }));
  document.addEventListener("visibilitychange", () => document.hidden || tryToRegister());
  addEventListener("online", tryToRegister);
  await tryToRegister();
}
