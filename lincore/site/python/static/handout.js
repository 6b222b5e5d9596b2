// Reads the notebook that `lincore assign` writes, and puts answers into it. It may come from
// anyone, so nothing in it is trusted: here it is only data, and its code runs in the worker.
/** @import { Cell, Handout, HandoutQuestion, Notebook, Posed } from "./types" */
import { fromBase64, isNotebook, isUntouched, nameOf, Refusal, sourceOf } from "./notebook.js";

const HANDOUT_FORMAT = 2;
// A formatter may have moved the text onto a line of its own.
const PAYLOAD = /^check = checker\(\s*["']([A-Za-z0-9+/=]+)["'][\s,]*\)/m;
const FORMAT_1_PAYLOAD = /frozen="""([A-Za-z0-9+/=\s]*)"""[\s,]*\)/;
// Python writes NaN and Infinity into JSON. Only the worker needs those, and it unpacks for itself.
const STRING_OR_NOT_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN/g;
const MOST_UNPACKED_BYTES = 100e6;
const MOST_QUESTIONS = 200;

/** @param {Notebook} notebook @param {string} name */
export const cellNamed = ({ cells }, name) => cells.find((cell) => nameOf(cell) === name);

/** @param {string} packed JSON, compressed and then in base64. */
async function unpack(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) output.error(new Error("too large"));
      else output.enqueue(chunk);
    },
  });
  const stream = new Blob([fromBase64(packed)])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"));
  const text = await new Response(stream.pipeThrough(limit)).text();
  return JSON.parse(
    text.replace(STRING_OR_NOT_FINITE, (found) => (found[0] === '"' ? found : "null")),
  );
}

/** The first release kept the questions in the cells, and its payload held only their checks.
 * @param {Notebook} notebook @param {Record<string, any>} checks */
function fromFormat1(notebook, checks) {
  const prompts = notebook.cells.filter((cell) => nameOf(cell).endsWith("-prompt"));
  const questions = prompts.map((cell) => {
    const id = nameOf(cell).slice(0, -"-prompt".length);
    const [heading, effort, ...prompt] = sourceOf(cell).split("\n\n");
    const check = Object.hasOwn(checks, id) ? checks[id] : null;
    const answer = sourceOf(cellNamed(notebook, `${id}-answer`) ?? {});
    const signature = `def ${check?.function}(${check?.cases[0][1].join(", ")}):`;
    const stub = isUntouched(answer) ? answer : `${signature}\n    raise NotImplementedError()`;
    const question = {
      kind: check ? "code" : "written",
      title: heading.replace(/^## \d+\. /, ""),
      effort,
      needs: check?.files?.map(
        (/** @type {string} */ file) => `the file \`${file}\`, and so Jupyter or Colab`,
      ),
      function: check?.function,
      versions: [{ prompt: prompt.join("\n\n"), stub: check ? stub : "" }],
      check,
    };
    return [id, question];
  });
  const assignment = /^# (.+)/.exec(sourceOf(cellNamed(notebook, "instructions") ?? {}))?.[1];
  return {
    assignment: assignment ?? "homework",
    questions: Object.fromEntries(questions),
  };
}

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : "");

/** @param {[string, any]} entry @returns {HandoutQuestion} */
function cleanQuestion([id, { kind, title, effort, needs = [], versions, check, ...rest }]) {
  if (versions.length === 0) throw new Error("a question has no version");
  return {
    id,
    kind: asText(kind),
    title: asText(title),
    effort: asText(effort),
    needs: needs.map(asText),
    functionName: asText(rest.function),
    isChecked: Boolean(check),
    versions: versions.map(
      (/** @type {any} */ { prompt, figure, alt, options = [], unit, stub }) => ({
        prompt: asText(prompt),
        figure: asText(figure),
        alt: asText(alt),
        options: options.map(asText),
        unit: asText(unit),
        stub: asText(stub),
      }),
    ),
  };
}

/** Return undefined if this is no handout. @param {unknown} notebook @returns {Promise<Handout | undefined>} */
export async function readHandout(notebook) {
  if (!isNotebook(notebook)) return undefined;
  const code = notebook.cells
    .map(sourceOf)
    .filter((source) => source.includes("checker("))
    .join("\n");
  const [packed, oldPacked] = [PAYLOAD.exec(code)?.[1], FORMAT_1_PAYLOAD.exec(code)?.[1]];
  if (packed === undefined && oldPacked === undefined) {
    if (!notebook.cells.some((cell) => cell.metadata?.nbgrader)) return undefined;
    throw new Refusal(
      "This notebook lacks the first code cell of a handout of this book, so it cannot be opened " +
        "here. Open it in Jupyter or Colab, or get the handout again from your course.",
    );
  }
  const payload = packed
    ? await unpack(packed)
    : fromFormat1(notebook, oldPacked?.trim() ? await unpack(oldPacked) : {});
  if (payload.format > HANDOUT_FORMAT) {
    throw new Refusal(
      "This handout is newer than this copy of the book. Open it in Jupyter or Colab.",
    );
  }
  const entries = Object.entries(payload.questions);
  if (entries.length === 0 || entries.length > MOST_QUESTIONS) {
    throw new Refusal(
      `A handout has from 1 to ${MOST_QUESTIONS} questions, and this has ${entries.length}.`,
    );
  }
  const questions = entries.map(cleanQuestion);
  return {
    notebook,
    assignment: asText(payload.assignment),
    questions,
    files: Object.entries(payload.files ?? {}).map(([name, content]) => [name, asText(content)]),
    packed: packed ?? oldPacked ?? "",
  };
}

/** @param {string} student */
export const plainId = (student) => student.normalize("NFKC").replace(/\s/g, "").toLowerCase();

/** The version that is this student's, as questions/_student_id.py chooses it.
 * @param {HandoutQuestion} question @param {string} student @returns {Posed} */
export function ownVersion({ id, versions }, student) {
  let mixed = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(`${plainId(student)}:${id}`))
    mixed = Math.imul(mixed ^ byte, 0x01000193);
  return versions[(mixed >>> 8) % versions.length];
}

/** The cell that holds an answer. One that was deleted is made again.
 * @param {Notebook} notebook @param {string} id @param {string} cellType */
export function answerCell(notebook, id, cellType) {
  const found = cellNamed(notebook, `${id}-answer`);
  if (found) return found;
  /** @type {Cell} */
  const cell = { id: `${id}-answer`, cell_type: cellType, metadata: {}, source: "" };
  const prompt = notebook.cells.findIndex((one) => nameOf(one) === `${id}-prompt`);
  notebook.cells.splice(prompt < 0 ? notebook.cells.length : prompt + 1, 0, cell);
  return cell;
}

/** The cells that a student added in another editor, by the question that they follow.
 * @param {Handout} handout @returns {Map<string, Cell[]>} Those before the first are under "". */
export function addedCells({ notebook, questions }) {
  const added = new Map([["", /** @type {Cell[]} */ ([])]]);
  let current = "";
  for (const cell of notebook.cells) {
    const [, id, role] = /^(.*)-(prompt|answer|check)$/.exec(nameOf(cell)) ?? [];
    const isOurs = ["instructions", "setup", "student-id"].includes(nameOf(cell));
    const isOfQuestion = role && questions.some((question) => question.id === id);
    // A copy of a cell has the same name, and counts as added.
    if (isOfQuestion && cell === cellNamed(notebook, nameOf(cell))) current = id;
    else if (
      !isOurs &&
      sourceOf(cell)
        .replace(/^# Draw your plot here.*/, "")
        .trim()
    ) {
      added.set(current, [...(added.get(current) ?? []), cell]);
    }
  }
  return added;
}
