let asked = false;

/** Start the service worker. This waits for Python, so that nothing is downloaded twice. */
export function keepForOffline() {
  if (asked) return;
  asked = true;
  try {
    const workers = navigator.serviceWorker;
    if (workers.controller) {
      workers.oncontrollerchange = () =>
        document.getElementById("update")?.removeAttribute("hidden");
      document.querySelector("#update button")?.addEventListener("click", () => location.reload());
    }
    workers
      .register("sw.js")
      .then((worker) => worker.update())
      .catch(() => {});
  } catch {
    // No service workers here, as on a teacher's plain-HTTP address. The site works without.
  }
}
