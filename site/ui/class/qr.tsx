import { encode } from "uqr";
import { t } from "../words";

export function QrCode({ link }: { link: string }) {
  if (link.length > 2000)
    return <p>{t("This link is too long for a QR code. Use “Copy link”.")}</p>;
  const { size, data } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const local = /^(file:|http:\/\/(localhost|127\.))/.test(link);
  return (
    <>
      <svg
        class="qr"
        viewBox={`0 0 ${size} ${size}`}
        role="img"
        aria-label={t("QR code of the link below")}
      >
        <path d={squares.join("")} />
      </svg>
      <p class="note" dir="ltr">
        {link}
      </p>
      {local && (
        <p>
          {t(
            "This address works only on this computer. To reach phones, use the published site, or serve with --host.",
          )}
        </p>
      )}
    </>
  );
}
