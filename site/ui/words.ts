// Whole sentences with named blanks. playable/wording.py does the same for Python's.

type Blanks = Record<string, string | number>;

export const t = (sentence: string, blanks: Blanks = {}) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
