// Runs Python away from the page, and stores what each turn has changed before it answers.

/** @import { Reply, Asking, SiteData, Turn, TurnTaken } from "../../messages.js" */
/** @typedef {{ assets: SiteData["assets"], site: string } | { asking: Asking } | { will_paste: true }} ToWorker */
/** @typedef {{ progress: number } | { ready: true } | { answer: Reply } | { trouble: string }} FromWorker */
import { Database } from "./database.js";
import { DownloadError, startPython } from "./python.js";

// Long enough for the next of a run of taps to come first.
const WARM_UP_AFTER_MS = 400;

const database = new Database();
/** @type {{ take_turn(turn: string): string, mark_saved(): void }} */
let pocket;
/** @type {Iterator<void>} */
let warmingUp;
let warmTheReader = () => {};
let warmUpTimer = 0;
/** @type {Turn["failure"]} */
let failure = null;

/** @param {FromWorker} message */
function tell(message) {
  self.postMessage(message);
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = async ({ data }) => {
  try {
    if ("asking" in data) {
      clearTimeout(warmUpTimer);
      tell({ answer: await answer(data.asking) });
      warmUpTimer = setTimeout(warmUp, WARM_UP_AFTER_MS);
    } else if ("will_paste" in data) {
      warmTheReader();
    } else {
      await start(data.assets, data.site);
      tell({ ready: true });
    }
  } catch (error) {
    console.error(error);
    tell({ trouble: pocket ? "stopped" : error instanceof DownloadError ? "cannot_load" : "cannot_run" });
  }
};

/**
 * @param {SiteData["assets"]} assets
 * @param {string} site
 */
async function start(assets, site) {
  const pyodide = await startPython(assets, site, (progress) => tell({ progress }));
  // All that is imported stays, so looking for garbage in it only slows the start, and every pause after.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  const turns = pyodide.pyimport("replay.pocket.turns");
  const rehearsing = pyodide.pyimport("replay.pocket.rehearsing");
  warmingUp = rehearsing.warming_up();
  warmTheReader = rehearsing.warm_the_reader;
  gc.freeze();
  gc.enable();
  pocket = turns.Pocket();
}

function warmUp() {
  if (!warmingUp.next().done) warmUpTimer = setTimeout(warmUp);
}

/** @param {Asking} asking */
async function answer(asking) {
  const failureBefore = failure;
  const first = await takeTurn(asking);
  if (failure === failureBefore) return first;
  // The screen was drawn before it was known whether the files could be stored.
  return { ...(await takeTurn({ ...asking, taps: [] })), downloads: first.downloads };
}

/** @param {Asking} asking */
async function takeTurn(asking) {
  /** @type {TurnTaken[]} */
  const taken = [];
  failure = await database.inTurn((news) => {
    taken.push(JSON.parse(pocket.take_turn(JSON.stringify({ asking, failure, ...news }))));
    return taken[0].unsaved;
  });
  if (!failure) pocket.mark_saved();
  return taken[0].answer;
}
