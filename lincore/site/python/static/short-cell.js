// The cell of a handout that holds a short answer. It is read as the grader reads it, in
// lincore/book/questions/_typed_work.py.
/** @import { Cell, Notebook } from "./types" */
import { answerCell } from "./handout.js";
import { nameOf, setCode, sourceOf } from "./notebook.js";

const CALL = /check\(\s*["']([^"'\n]*)["']\s*,\s*(.{0,200}),\s*student_id/;
const ANSWERED_AS = /,\s*answered_as\s*=\s*("(?:[^"\\\n]|\\.)*")/;
const WHOLE_CALL = new RegExp(`${CALL.source}(?:\\s*${ANSWERED_AS.source})?[^)]*\\)`);
const QUOTES = /^["'“”‘’„]+|["'“”‘’„]+$/g;
const SEEN = "these are the numbers for the id";
const READ = "your answer is read as";

/** @param {string} text */
function parsedString(text) {
  try {
    return `${JSON.parse(text)}`;
  } catch {
    return text.slice(1, -1);
  }
}

/** The text that a student meant by a piece of code, with or without proper quotes. @param {string} code */
function unquoted(code) {
  const [, string] = /^("(?:[^"\\]|\\.)*"|'[^'\\]*')\s*(?:#|$)/.exec(code) ?? [];
  return (string ? parsedString(string) : code.split("#")[0].trim().replace(QUOTES, "")).trim();
}

/** @param {string} source @param {string} name */
const lastAssignment = (source, name) =>
  [...source.matchAll(new RegExp(`^([ \\t]*)${name}[ \\t]*=(.*)`, "gm"))].at(-1);

/** What the last line that sets a variable has after its `=`. @param {Cell} cell @param {string} name */
const assigned = (cell, name) => lastAssignment(sourceOf(cell), name)?.[2].trim() ?? "";

/** The code, with this text assigned to the name. @param {string} source @param {string} name @param {string} text */
export function assigning(source, name, text) {
  const [line, found] = [`${name} = ${JSON.stringify(text)}`, lastAssignment(source, name)];
  if (!found) return `${line}\n${source}`;
  const after = source.slice(found.index + found[0].length);
  return source.slice(0, found.index) + found[1] + line + after;
}

/** @param {Notebook} notebook */
export const enteredId = ({ cells }) =>
  cells.map((cell) => unquoted(assigned(cell, "student_id"))).findLast(Boolean) ?? "";

/** The code that gives the answer, which may stand in the call of `check` itself. @param {Cell} cell */
function answerCode(cell) {
  const argument = CALL.exec(sourceOf(cell))?.[2].trim() ?? "answer";
  return argument === "answer" ? assigned(cell, "answer") : argument;
}

/** The question's cell, and any copies of it. @param {Notebook} notebook @param {string} id */
const cellsOf = ({ cells }, id) =>
  cells.filter((cell) => nameOf(cell) === `${id}-answer` || CALL.exec(sourceOf(cell))?.[1] === id);

/** @param {Cell} cell */
const isAnswered = (cell) => unquoted(answerCode(cell)) !== "";

/** Of copies of the cell, the last that is answered. @param {Notebook} notebook @param {string} id */
const cellOf = (notebook, id) =>
  cellsOf(notebook, id).findLast(isAnswered) ?? cellsOf(notebook, id)[0];

/** What the cell printed after these words when it last ran. @param {Cell} cell @param {string} words */
function printedAfter({ outputs = [] }, words) {
  const lines = outputs.map((output) => sourceOf({ source: output?.text })).join("");
  const line = lines.split("\n").findLast((one) => one.startsWith(`${words} `));
  return line?.slice(words.length + 1) ?? "";
}

/**
 * The answer, the id whose numbers it was given for, and the `value` that an expression came to.
 * @param {Notebook} notebook @param {string} id
 */
export function readShortCell(notebook, id) {
  const cell = cellOf(notebook, id) ?? { cell_type: "code", source: "" };
  const code = answerCode(cell);
  const seen = ANSWERED_AS.exec(sourceOf(cell))?.[1] ?? printedAfter(cell, `${id}: ${SEEN}`);
  return {
    text: unquoted(code),
    value: code.search(QUOTES) === 0 ? "" : printedAfter(cell, `${id}: ${READ}`),
    student: parsedString(seen).trim() || enteredId(notebook),
  };
}

/**
 * The id goes into the call, so the answer keeps its numbers however often the notebook is run.
 * @param {Notebook} notebook @param {string} id
 * @param {{text: string, student: string, isNew: boolean}} answer One that is not new stays as typed.
 */
export function writeShortCell(notebook, id, { text, student, isNew }) {
  if (!isNew && !text) return;
  const shown = cellOf(notebook, id) ?? answerCell(notebook, id, "code");
  const copies = cellsOf(notebook, id).filter((cell) => cell !== shown && isAnswered(cell));
  write(shown, id, { text, student, isNew });
  // What is handed in is what the page shows, so no copy keeps another answer.
  for (const copy of copies) write(copy, id, { text, student, isNew: true });
}

/** @param {Cell} cell @param {string} id @param {{text: string, student: string, isNew: boolean}} answer */
function write(cell, id, { text, student, isNew }) {
  const source = isNew ? assigning(sourceOf(cell), "answer", text) : sourceOf(cell);
  const argument = isNew ? "answer" : (CALL.exec(source)?.[2].trim() ?? "answer");
  const answeredAs = text && student ? `, answered_as=${JSON.stringify(student)}` : "";
  const call = `check(${JSON.stringify(id)}, ${argument}, student_id${answeredAs})`;
  const code = WHOLE_CALL.test(source)
    ? source.replace(WHOLE_CALL, () => call)
    : `${source}\n${call}`;
  if (isNew) setCode(cell, code);
  else cell.source = code;
}
