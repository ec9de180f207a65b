// Keeps every file of the site, so that it opens offline. A new version takes over once the old one's tabs are closed.

/** `write.js` fills this in. @type {{ version: string, files: string[] }} */
const SITE = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host share its caches.
const PREFIX = `qirkat ${scope} `;
const CACHE = PREFIX + SITE.version;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ file) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} cannot be loaded: error ${response.status}`);
    // Some hosts redirect index.html to its folder, and a browser opens no page that says it was redirected.
    await cache.put(file, new Response(response.body, { headers: response.headers }));
  };
  await Promise.all(SITE.files.map(keep));
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @returns {Promise<Response>} */
async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname === scope ? "index.html" : origin + pathname;
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
