// Keeps one whole release on the device. A release is used only when all of it has arrived,
// and every file but the pages has its hash in its name, so two releases never mix.

/** Written above this script by the build: each file with its integrity hash. */
declare const RELEASE: { id: string; files: Record<string, string> };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Several copies of the site can share an origin, each under its own path.
const { scope } = self.registration;
const PREFIX = `playable ${scope} `;
const CURRENT = PREFIX + RELEASE.id;

async function install() {
  const responses = await Promise.all(
    Object.entries(RELEASE.files).map(async ([path, integrity]) => {
      const isPage = !/-[0-9A-Z]{8}\./.test(path);
      const kept = isPage ? undefined : await caches.match(path);
      const fresh = () => fetch(path, { integrity, cache: "reload" });
      const response = kept ?? (await (isPage ? fresh() : fetch(path, { integrity }).catch(fresh)));
      if (!response.ok) throw new Error(`${path} is missing`);
      // A copy forgets any redirect, which a browser would refuse to navigate to.
      return [path, new Response(response.body, response)] as const;
    }),
  );
  const existed = await caches.has(CURRENT);
  const cache = await caches.open(CURRENT);
  try {
    await Promise.all(responses.map(([path, response]) => cache.put(path, response)));
  } catch (error) {
    if (!existed) await caches.delete(CURRENT);
    throw error;
  }
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CURRENT);
  // The release before this one stays, for the tabs that still have it open.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request) {
  const path = request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  const options = request.mode === "navigate" ? { cacheName: CURRENT } : {};
  const find = (name: string) => caches.match(name, options).catch(() => undefined);
  return (await find(path)) ?? (await find(`${path}.html`)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});

export {};
