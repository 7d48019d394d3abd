// Follows the site's own links by swapping the page in place, so that Python starts once a visit.
// Every page is still a whole file, and whenever a swap cannot be done the browser loads it.

import { writeHistory } from "./address";
import type { Components } from "./slots";

/** Shows the page that is now in the document, and gives the way to take it down. */
type Mount = (components: Components, isNew: boolean) => () => void;

/** What a page cannot change without being loaded afresh: its policy and its release. */
const FIXED = "meta[http-equiv], meta[name=release]";
const fixed = (page: Document) =>
  [...page.querySelectorAll(FIXED)].map((each) => each.outerHTML).join();
/** A phone's Share button reads these, so they must follow the page. */
const unfurling = (page: Document) =>
  page.querySelectorAll("[rel=canonical], [rel=alternate], meta[property]");
const pathOf = ({ pathname }: URL | Location) => pathname.replace(/(index)?(\.html)?$/, "");

let visit = (url: string) => location.assign(url);

/** Go to another page of the site. */
export const goTo = (url: string) => visit(url);

/** Add the styles that another page needs. They stay for the visit, and `rtl.css` stays last. */
function addStyles(page: Document): Promise<unknown>[] {
  const sheets = (of: Document) => [...of.querySelectorAll<HTMLLinkElement>("[rel=stylesheet]")];
  const loaded = sheets(document).flatMap((link) => (link.sheet ? link.getAttribute("href") : []));
  return sheets(page)
    .filter((link) => !loaded.includes(link.getAttribute("href")))
    .map(
      (link) =>
        new Promise((onload, onerror) =>
          sheets(document)[0]?.after(Object.assign(link, { onload, onerror })),
        ),
    );
}

async function load(url: URL) {
  const response = await fetch(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const script = page.querySelector("script[data-entry]")?.getAttribute("src");
  if (!response.ok || !script || fixed(page) !== fixed(document)) throw new Error("Load it afresh");
  const [{ components }] = await Promise.all([
    import(new URL(script, url).href),
    ...addStyles(page),
  ]);
  return { page, components };
}

export function navigateInPlace(mount: Mount, unmount: () => void) {
  const root = document.documentElement;
  const scrolls = new Map<number, number>();
  // Each entry of the history gets a key, under which its scroll position is remembered.
  const key = (): number => {
    if (!history.state?.key) writeHistory("replaceState", { key: Math.random() });
    return history.state?.key;
  };
  let [path, entry, latest] = [pathOf(location), key(), 0];

  async function swap(url: URL, isNew: boolean) {
    const turn = ++latest;
    root.dataset.leaving = "";
    const next = await load(url).catch(() => undefined);
    if (turn !== latest) return;
    delete root.dataset.leaving;
    if (!next) return isNew ? location.assign(url) : location.reload();
    if (isNew) {
      scrolls.set(entry, scrollY);
      if (!writeHistory("pushState", null, url.href)) return location.assign(url);
    }
    unmount();
    [path, entry] = [pathOf(location), key()];
    document.title = next.page.title;
    for (const tag of unfurling(document)) tag.remove();
    document.head.append(...unfurling(next.page));
    document.body.replaceWith(next.page.body);
    scrollTo(0, 0);
    document.querySelector("h1")?.focus({ preventScroll: true });
    unmount = mount(next.components, isNew);
    if (!isNew) scrollTo(0, scrolls.get(entry) ?? 0);
  }

  visit = (url) => void swap(new URL(url), true);
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const special = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || link.target || link.hreflang || special || event.defaultPrevented) return;
    const url = new URL(link.href);
    const isOurs = link.href.startsWith(new URL(".", location.href).href);
    if (!isOurs || /\.(?!html$)\w+$/.test(url.pathname) || (pathOf(url) === path && url.hash))
      return;
    event.preventDefault();
    visit(link.href);
  });
  addEventListener("popstate", () => {
    scrolls.set(entry, scrollY);
    if (pathOf(location) !== path) return swap(new URL(location.href), false);
    entry = key();
    latest++;
    delete root.dataset.leaving;
  });
}
