// Shrinks the presenter's type until the toy fits the screen, whatever its text and wording.

const STEP = 0.96;
const SMALLEST = 0.5;
const SMALLEST_IN_LINES = 0.7; // below this, a poem reads better with its lines run together

/** Keeps the page fitted until the function that it returns is called. */
export function keepFitted() {
  const root = document.documentElement;
  let size = 1;
  let isHandled = false;
  const shrink = (smallest: number) => {
    for (size = isHandled ? size : 1; ; size *= STEP) {
      root.style.setProperty("--fit", String(size));
      const fits = root.offsetHeight < innerHeight && root.scrollWidth <= innerWidth;
      if (fits || size * STEP < smallest) return fits;
    }
  };
  const fit = () => {
    if (!isHandled) root.classList.remove("crowded");
    if (shrink(SMALLEST_IN_LINES)) return;
    root.classList.add("crowded");
    shrink(SMALLEST);
  };
  const stop = new AbortController();
  const changes = new MutationObserver(fit);
  changes.observe(document.body, { subtree: true, childList: true, characterData: true });
  document.fonts.addEventListener("loadingdone", fit, stop);
  // Once a control has moved, the type only shrinks, so that a slider stays under the hand.
  addEventListener("input", () => (isHandled = true), stop);
  const refit = () => {
    isHandled = false;
    fit();
  };
  addEventListener("resize", refit, stop);
  fit();
  return () => {
    changes.disconnect();
    stop.abort();
  };
}
