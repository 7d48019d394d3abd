// A page's Markdown leaves slots, such as <div data-slot="control" data-name="penalty">.
// A kit says which component fills each kind of slot, and which draws each kind of figure.

import type { ComponentType } from "preact";
import type { Page } from "./state/page";

export interface SlotProps {
  page: Page;
  name: string;
}

export interface Kit {
  widgets: Record<string, ComponentType<SlotProps>>;
  // biome-ignore lint/suspicious/noExplicitAny: Python chooses the kind, and with it the fields.
  figures: Record<string, ComponentType<any>>;
}

export function Slot({ kit, slot, page, name }: SlotProps & { kit: Kit; slot: string }) {
  if (slot !== "figure") {
    const Widget = kit.widgets[slot];
    if (!Widget) throw new Error(`This page's script has no widget called ${slot}`);
    return <Widget page={page} name={name} />;
  }
  const figure = page.figure(name);
  const Drawing = figure.kind ? kit.figures[figure.kind] : undefined;
  return Drawing ? <Drawing {...figure} page={page} /> : null;
}

export function extend(kit: Kit, more: Partial<Kit>): Kit {
  return {
    widgets: { ...kit.widgets, ...more.widgets },
    figures: { ...kit.figures, ...more.figures },
  };
}
