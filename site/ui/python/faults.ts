// What can go wrong with Python or a download. The worker knows no language, so it sends an id.

import { t } from "../words";

export const FAULTS = {
  missing: t("A file is missing. Unpack the whole zip."),
  stalled: t("A download stalled."),
  network: t("The network failed."),
  refused: t("The server did not send a file."),
  damaged: t("A file arrived damaged or cut short."),
  crashed: t("It crashed."),
  silent: t("It stopped answering."),
  browser: t("This browser cannot run it."),
  unanswered: t("Python could not work that out. Try other settings."),
};

export type Fault = keyof typeof FAULTS;
