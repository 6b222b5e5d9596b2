// Turns what a reader types into Markdown that shows the same thing, and back.

// What opens or closes a formula, and the code, escapes and braces that must be stepped over.
const SIGN =
  /(?<code>^(?<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?^\k<fence>|(?<ticks>`+)[^\n]+?\k<ticks>)|\$\$?|\\(?:begin|end)\{[A-Za-z]+\*?\}|\\\\[()[\]]|\\[\\{}$]|[{}]|(?<gap>\n[ \t]*\n)/gm;
/** @type {Record<string, string>} */
const CLOSES = { $: "$", $$: "$$", "\\\\(": "\\\\)", "\\\\[": "\\\\]" };
// In "$5 or $6" and in "$5 if $x > 0$", the first sign opens no formula.
const PRICE_AND_NEXT_SIGN = /^\$\d[^$]*\s\$[A-Za-z0-9\\]$/;
export const STAND_IN = "\ufffc";

/** Each formula and piece of code, found as JupyterLab and the grader find them. @param {string} text */
export function* literalSpans(text) {
  /** @type {RegExpExecArray | undefined} */
  let opening;
  let [closer, depth] = ["", 0];
  for (const found of text.matchAll(SIGN)) {
    const [sign, end] = [found[0], found.index + found[0].length];
    if (found.groups?.gap) opening = undefined;
    else if (opening && sign === closer && depth === 0) {
      if (PRICE_AND_NEXT_SIGN.test(text.slice(opening.index, end + 1))) {
        opening = found;
        continue;
      }
      const isBare = !(opening[0] in CLOSES);
      const [from, to] = isBare
        ? [opening.index, end]
        : [opening.index + opening[0].length, found.index];
      const isDisplayed = !["$", "\\\\("].includes(opening[0]);
      yield { start: opening.index, end, tex: text.slice(from, to), isDisplayed };
      opening = undefined;
    } else if (opening) depth = Math.max(0, depth + Number(sign === "{") - Number(sign === "}"));
    else if (found.groups?.code) yield { start: found.index, end };
    else if (sign in CLOSES || sign.startsWith("\\begin")) {
      [opening, closer, depth] = [found, CLOSES[sign] ?? sign.replace("begin", "end"), 0];
    }
  }
}

/** @param {string} whole @param {(words: string) => string} rewrite */
function outsideMathsAndCode(whole, rewrite) {
  const text = whole.replaceAll(STAND_IN, "");
  const spans = [...literalSpans(text)];
  // A stand-in keeps each formula's place, so that a star between two of them is still a product.
  const words = [0, ...spans.map(({ end }) => end)].map((from, k) =>
    text.slice(from, spans[k]?.start),
  );
  const held = spans.map(({ start, end }) => text.slice(start, end));
  return rewrite(words.join(STAND_IN)).replaceAll(STAND_IN, () => held.shift() ?? "");
}

/** Markdown would take the stars of 2*a + 3*b for italics, a<b for a tag, and join the lines.
 * @param {string} text */
export function asMarkdown(text) {
  return outsideMathsAndCode(text, (words) =>
    words
      .replace(
        /(?<=[\p{L}\p{N})\]'%\ufffc])\*{1,2}(?=[\p{L}\p{N}([\ufffc]|[-−.][\p{L}\p{N}])/gu,
        (stars) => stars.replaceAll("*", "\\*"),
      )
      .replace(/<(?=[a-z/!?])/gi, "&lt;")
      .replace(/(?<=\S)\n(?=[^\n])/g, "  \n"),
  );
}

/** @param {string} markdown */
export function asTyped(markdown) {
  return outsideMathsAndCode(markdown, (words) =>
    words
      .replace(/(?<=[\p{L}\p{N})\]'%\ufffc])(\\\*){1,2}(?=\S)/gu, (stars) =>
        stars.replaceAll("\\", ""),
      )
      .replace(/&lt;(?=[a-z/!?])/gi, "<")
      .replace(/(?<=\S) {2}\n/g, "\n"),
  );
}
