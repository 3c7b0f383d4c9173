// The service worker. It keeps one whole version of the site, and answers from that.

/** @import { Asset } from "../../messages.js" */
/** @typedef {{ version: string, assets: Asset[], manifest: string }} Version */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `koudi ${scope} `;
// A page of the version before may still be starting.
const VERSIONS_KEPT = 2;

/** @param {Version} site */
export function serve(site) {
  const cacheName = PREFIX + site.version;
  worker.addEventListener("install", (event) => event.waitUntil(install(site, cacheName)));
  worker.addEventListener("activate", (event) => event.waitUntil(takeOver(cacheName)));
  worker.addEventListener("message", (event) => event.source?.postMessage(site.version));
  worker.addEventListener("fetch", (event) => {
    const address = event.request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
    if (event.request.method === "GET") event.respondWith(respond(event.request, address, cacheName));
  });
}

/**
 * It fails, and the version before stays, unless every file is there and belongs to this one.
 * @param {Version} site
 * @param {string} cacheName
 */
async function install({ version, assets, manifest }, cacheName) {
  const [page, description, ...files] = await Promise.all([
    download(scope, { cache: "no-cache" }).catch(() => download("index.html", { cache: "no-cache" })),
    download(manifest, { cache: "no-cache" }),
    ...assets.map(async ({ url, integrity }) => (await caches.match(url)) ?? download(url, { integrity })),
  ]);
  const text = await page.text();
  if (!text.includes(version)) throw new Error("The page is of another version.");
  const cache = await caches.open(cacheName);
  await Promise.all([
    cache.put(manifest, description),
    ...assets.map(({ url }, place) => cache.put(url, files[place])),
  ]);
  await cache.put(scope, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url} is missing`);
  // Read to its end, or an unread body would hold one of the browser's few connections.
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
}

/** @param {string} cacheName */
async function takeOver(cacheName) {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(others.slice(0, 1 - VERSIONS_KEPT).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} address
 * @param {string} cacheName
 */
async function respond(request, address, cacheName) {
  const options = { ignoreVary: true };
  const ours = await caches.match(address, { ...options, cacheName });
  return ours ?? (address !== scope ? await caches.match(address, options) : undefined) ?? fetch(request);
}
