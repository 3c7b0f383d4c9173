// Downloads and starts Python, inside the worker.

/** @import { SiteData } from "../../messages.js" */

const ARCHIVES = ["lock.bin", "glue.bin", "python.bin", "library.bin", "native.bin", "koudi.bin"];
// The share of the progress bar that each stage has reached when it ends.
const DOWNLOADED = 0.6;
const BOOTED = 0.75;

export class DownloadError extends Error {}

/**
 * @param {SiteData["assets"]} assets
 * @param {string} site the page's address
 * @param {(share: number) => void} report
 */
export async function startPython(assets, site, report) {
  const urlOf = (/** @type {string} */ name) => new URL(assets[name].url, site).href;
  const total = ARCHIVES.reduce((sum, name) => sum + assets[name].size, 0);
  let received = 0;
  const count = (/** @type {number} */ bytes) => {
    received += bytes;
    report((DOWNLOADED * received) / total);
  };
  const [loader, unzstd] = ["loader.js", "unzstd.js"].map((name) => downloading(import(urlOf(name))));
  const unpacked = async (/** @type {string} */ name) => {
    const packed = await download(urlOf(name), count);
    return (await unzstd).decompress(new Uint8Array(packed));
  };
  const archives = ARCHIVES.map((name) => downloading(unpacked(name)));
  // Python boots while the last two are still on their way.
  const packages = Promise.all(archives.splice(-2));
  packages.catch(() => {}); // it is awaited below
  const [{ loadPyodide }, lock, glueScript, python, library] = await Promise.all([loader, ...archives]);
  const glue = await import(URL.createObjectURL(new Blob([glueScript], { type: "text/javascript" })));

  // Pyodide asks for its two files by address. From here on, nothing in the worker reaches the network.
  self.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? python : library, { headers: { "Content-Type": "application/wasm" } });
  const lockFileContents = new TextDecoder().decode(lock);
  const pyodide = await failingLoudly(() =>
    loadPyodide({ indexURL: site, packageBaseUrl: site, lockFileContents, createPyodideModule: glue.default }),
  );
  for (const archive of await packages) pyodide.unpackArchive(archive, "zip");
  report(BOOTED);
  return pyodide;
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} count
 */
async function download(url, count) {
  const { ok, body } = await fetch(url);
  if (!ok || !body) throw new Error(`${url} is missing`);
  const counting = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counting)).arrayBuffer();
}

/**
 * @template Result
 * @param {Promise<Result>} result
 */
function downloading(result) {
  return result.catch((cause) => {
    throw cause instanceof SyntaxError ? cause : new DownloadError(String(cause));
  });
}

/**
 * If the browser cannot compile Python, Pyodide only logs that, and waits for ever.
 * @template Result
 * @param {() => Promise<Result>} load
 * @returns {Promise<Result>}
 */
function failingLoudly(load) {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
    load().then(resolve, reject);
  });
}
