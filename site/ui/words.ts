// Whole sentences with named blanks. playable/wording.py does the same for Python's.

type Blanks = Record<string, string | number>;

/** The sentence must be a literal, because the build swaps it for the edition's own. */
export const t = (sentence: string, blanks: Blanks = {}) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));

/** With the language's own decimal mark. */
export const decimal = (value: number, places?: number) =>
  value.toLocaleString(`${LANGUAGE}-u-nu-latn`, {
    useGrouping: false,
    minimumFractionDigits: places,
    maximumFractionDigits: places ?? 6,
  });

/** The way up from a page to the files that all editions share. */
export const ROOT = LANGUAGE === "en" ? "./" : "../";

/** For `translate`: Preact sets the property, and the build writes the attribute. */
export const NEVER = (globalThis.document ? false : "no") as false;
