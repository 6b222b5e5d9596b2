// Reads a number as people type it, as lincore/book/questions/_numbers.py does, so that a short
// answer needs no Python. One table of examples tests both.
/** @import { Posed, ShortKind } from "./types" */

const LONGEST_ANSWER = 100;
// NFKC would turn 10² into 102, and 1½ into 11/2.
const RAISED_OR_MIXED = /[²³¹⁰-₟]|\d\s*[¼-¾⅐-⅞]/;
const NUMBER = /^([+-]?) ?([0-9.,' ]*[0-9][.,]?)(?:(?:e| ?[x×*] ?10\^)([+-]?[0-9]{1,3}))?$/;
/** Each way to write digits: its pattern, its mark between thousands and its decimal mark.
 * @type {[RegExp, string, string][]} */
const DIGIT_STYLES = [
  [/^[0-9]*\.?[0-9]*$/, "", "."],
  [/^[0-9]*,[0-9]+$/, "", ","],
  [/^[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?$/, ",", "."],
  [/^[1-9][0-9]{0,2}((\.[0-9]{3})+,[0-9]+|(\.[0-9]{3}){2,})$/, ".", ","],
  [/^[1-9][0-9]{0,2}( [0-9]{3})+([.,][0-9]+)?$/, " ", ","],
  [/^[1-9][0-9]{0,2}('[0-9]{3})+([.,][0-9]+)?$/, "'", ","],
];

/** Without the noise of rounding. @param {number} value */
export const tidyNumber = (value) => Number(value.toPrecision(12));

/** @param {string} text */
function plainNumber(text) {
  const [, sign, digits, exponent = "0"] = NUMBER.exec(text.trim()) ?? [];
  return DIGIT_STYLES.filter(([pattern]) => digits && pattern.test(digits)).map(
    ([, thousands, point]) =>
      Number(`${sign}${digits.replaceAll(thousands, "").replace(point, ".")}e${exponent}`),
  );
}

/** Every number that the text could mean: none, one, or two as for "1,250".
 * @param {string} typed @param {string} [unit] */
export function readNumber(typed, unit = "") {
  let text = typed.trim();
  const [sign] = /^[-+‐-―−]?/.exec(text) ?? [""];
  // The unit may come first, as in -$5.
  if (unit && text.startsWith(sign + unit)) text = sign + text.slice((sign + unit).length);
  else if (unit && text.endsWith(unit)) text = text.slice(0, -unit.length);
  if (text.length > LONGEST_ANSWER || RAISED_OR_MIXED.test(text)) return [];
  text = text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
  text = text
    .replace(/[‐-―−]/g, "-")
    .replaceAll("⁄", "/")
    .replaceAll("’", "'");
  const scale = text.endsWith("%") ? 100 : 1;
  const [top, ...bottom] = text.replace(/%$/, "").split("/");
  const divisors = bottom.length ? plainNumber(bottom.join("/")) : [1];
  const values = plainNumber(top).flatMap((a) => divisors.map((b) => a / b / scale));
  return [...new Set(values.filter(Number.isFinite))].sort((a, b) => a - b);
}

/** Why the text is not one clear answer, or "" if it is.
 * @param {ShortKind} kind @param {Posed} posed @param {string} text */
export function doubt(kind, posed, text) {
  const values = kind.readings(posed, text).map(tidyNumber);
  if (values.length > 1)
    return `That could mean ${values.join(" or ")}. Type the one that you mean.`;
  return values.length === 1 ? "" : kind.howToType(posed);
}

/** @param {string} id @param {ShortKind} kind @param {Posed} posed @param {string} text */
export function judgeText(id, kind, posed, text) {
  if (!text.trim()) return { status: `${id}: not attempted yet.`, outcome: "waiting" };
  const why = doubt(kind, posed, text);
  if (why) return { status: `${id}: not checked.\n${why}`, outcome: "unclear" };
  const [value] = kind.readings(posed, text);
  const [, , correct, hint] =
    posed.rules?.find(([low, high]) => low <= value && value <= high) ?? [];
  if (correct) return { status: `${id}: correct.`, outcome: "correct" };
  return { status: `${id}: not right yet.${hint ? `\nHint: ${hint}` : ""}`, outcome: "wrong" };
}
