// What the marks in a text mean. It lists only those that are on the screen.

import type { SlotProps } from "../slots";
import { t } from "../words";

export function Key({ page }: SlotProps) {
  const texts = page.all("passage");
  const has = (mark: string, inLines = false) =>
    texts.some(
      ({ tokens, verdicts }) => !verdicts !== inLines && tokens.some((each) => each.mark === mark),
    );
  const repeats = texts.some(
    ({ cursor = "", laps }) => (page.figure(cursor, "cursor")?.laps ?? laps)?.spans.length,
  );
  return (
    <p class="key">
      {repeats && <span class="repeat">{t("repeated in a row")}</span>}
      {has("escape") && <span class="escape">{t("an escape")}</span>}
      {has("change") && <span class="change">{t("swapped by the penalty")}</span>}
      {has("harm") && (
        <span>
          <del>{t("word")}</del> {t("wanted, but never written")}
        </span>
      )}
      {has("harm", true) && (
        <span>
          <del class="gap">…</del> {t("needed, but never written")}
        </span>
      )}
      <span>{t("Tap any word to open it")}</span>
    </p>
  );
}
