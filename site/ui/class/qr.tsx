import { useEffect, useState } from "preact/hooks";
import { t } from "../words";

export function QrCode({ link }: { link: string }) {
  const [loaded, setLoaded] = useState<typeof import("./squares")>();
  useEffect(() => void import("./squares").then(setLoaded, () => {}), []);
  if (link.length > 2000)
    return <p>{t("This link is too long for a QR code. Use “Copy link”.")}</p>;
  const code = loaded?.squares(link);
  const local = /^(file:|http:\/\/(localhost|127\.))/.test(link);
  return (
    <>
      {code && (
        <svg
          class="qr"
          viewBox={`0 0 ${code.size} ${code.size}`}
          role="img"
          aria-label={t("QR code of the link below")}
        >
          <path d={code.path} />
        </svg>
      )}
      <p class="note" dir="ltr">
        {link}
      </p>
      {local && (
        <p>
          {t(
            "This address works only on this computer. To reach phones, use the published site, or serve with {flag}.",
            { flag: "--host" },
          )}
        </p>
      )}
    </>
  );
}
