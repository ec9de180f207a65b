// Keeps the site's files, so that it opens offline. It retires as soon as its host serves anything else in their place.

/** `write.js` fills this in. @type {{ version: string, files: string[] }} */
const SITE = { version: "", files: [] };

/** After so many milliseconds a host that has not answered is taken to be out of reach. */
const PATIENCE = 3000;
const KEPT_ONCE_USED = /\.(book|qtb)$/;
const OTHER_BROWSERS_MODULE = "Suspending" in WebAssembly ? "/engine-asyncify.wasm" : "/engine.wasm";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host share its caches.
const PREFIX = `qirkat ${scope} `;
const CACHE = PREFIX + SITE.version;

/** @param {string} file @returns {Promise<Response>} */
async function keep(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} cannot be loaded: error ${response.status}`);
  // Some hosts redirect index.html to its folder, and a browser opens no page that says it was redirected.
  const plain = new Response(response.body, { headers: response.headers });
  await (await caches.open(CACHE)).put(file, plain.clone());
  return plain;
}

async function install() {
  const isNeeded = (/** @type {string} */ file) => !KEPT_ONCE_USED.test(file) && !file.endsWith(OTHER_BROWSERS_MODULE);
  await Promise.all(SITE.files.filter(isNeeded).map(keep));
  await worker.skipWaiting();
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Whether the host answers with another site, or another version of this one. @returns {Promise<boolean>} */
async function isReplaced() {
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const response = await fetch("index.html", { cache: "no-store", mode: "no-cors", signal });
    return response.status < 500 && !(await response.text()).includes(SITE.version);
  } catch {
    return false;
  }
}

/** @param {Request} request @returns {Promise<Response>} */
async function respond(request) {
  if (request.mode === "navigate" && (await isReplaced())) {
    await Promise.all([caches.delete(CACHE), worker.registration.unregister()]);
    return fetch(request, { cache: "reload" });
  }
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  const file = address.startsWith(scope) ? address.slice(scope.length) || "index.html" : "";
  if (request.method !== "GET" || !SITE.files.includes(file)) return fetch(request);
  // A worker that has retired still serves the tabs that were open, and the browser's cache may hold its files too.
  if (!(await caches.has(CACHE))) return fetch(request, { cache: "reload" });
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? keep(file);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
