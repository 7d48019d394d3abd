import { t } from "../words";

export function PrintButton() {
  return (
    <button type="button" class="primary" onClick={() => print()}>
      {t("Print")}
    </button>
  );
}
