// Each kind of question on the homework page: its box, and how its answer lies in the notebook.
/** @import { Answer } from "./answer.js" */
/** @import { Content, Handout, HandoutQuestion, Notebook } from "./types" */
import { button, html } from "../../../book/figures/static/dom.js";
import { AS_TYPED } from "./answer.js";
import { connectExercise } from "./exercise.js";
import { keepFile, recallFile } from "./files.js";
import { answerCell, cellNamed, ownVersion } from "./handout.js";
import { asMarkdown, asTyped } from "./markdown.js";
import { isUntouched, Refusal, setCode, sourceOf } from "./notebook.js";
import { offerPhotos, PHOTO, photoName } from "./photos.js";
import { posedPrompt, shortAnswer } from "./question.js";
import { readShortCell, writeShortCell } from "./short-cell.js";
import { SHORT_KINDS } from "./short-kinds.js";
import { isSameAnswer } from "./store.js";
import { doubt } from "./typed.js";
import { writtenAnswer } from "./written.js";

/**
 * @typedef {object} Setting
 * @property {Handout} handout
 * @property {HandoutQuestion} question
 * @property {HTMLElement} task Where the question's words go.
 * @property {HTMLElement} element Where the answer goes.
 * @property {Answer} student The id that chooses a student's numbers.
 * @property {() => string[]} codeAbove
 * @property {typeof import("./prose.js")} prose
 *
 * @typedef {object} Box
 * @property {Answer} answer
 * @property {(notebook: Notebook) => Promise<Content>} read
 * @property {(notebook: Notebook) => Promise<void>} write
 * @property {() => string} [fault] What is wrong with an answer that is there.
 * @property {() => string} [code] What later answers can call.
 */

const TEXT_STUB = "YOUR ANSWER HERE";
const ATTACHED = /\n*!\[[^\]\n]*\]\(attachment:([^)\s]+)\)/g;
const statusLine = () => html("pre", { class: "answer-status", role: "status" });

/** @param {Setting} setting @returns {Box} */
function codeBox({ handout, question, task, element, codeAbove, prose }) {
  const { id, isChecked, functionName, versions } = question;
  task.append(posedPrompt(versions[0], prose));
  const box = html("textarea", {
    "aria-label": `Your code for ${id}`,
    wrap: "off",
    rows: 6,
    ...AS_TYPED,
  });
  box.defaultValue = `${versions[0].stub}\n`;
  const first = isChecked
    ? html("button", { type: "button", class: "answer-check" }, "Check")
    : html("span", { class: "answer-note" }, "This one is not checked until it is graded.");
  element.dataset.exercise = id;
  element.append(box, html("div", { class: "answer-tools" }, first), statusLine());
  const checks = { handout: handout.packed };
  const answer = connectExercise(element, async () => checks, codeAbove);

  /** @param {Notebook} notebook */
  async function read(notebook) {
    const code = sourceOf(cellNamed(notebook, `${id}-answer`) ?? {});
    return { text: isUntouched(code) ? "" : code };
  }

  /** @param {Notebook} notebook */
  async function write(notebook) {
    const text = answer.isBlank ? "" : answer.content.text;
    if (text === (await read(notebook)).text) return;
    setCode(answerCell(notebook, id, "code"), text || answer.stub);
    Object.assign(cellNamed(notebook, `${id}-check`) ?? {}, { outputs: [], execution_count: null });
  }

  const names = new RegExp(`\\b${functionName.replace(/[^\p{L}\p{N}_]/gu, "")}\\b`);
  const fault = () =>
    names.test(answer.content.text) ? "" : `has no function named ${functionName}`;
  return { answer, read, write, fault, code: () => answer.content.text };
}

/** A number or a choice. It stays with the numbers that it was given for. @param {Setting} setting @returns {Box} */
function shortBox({ question, task, element, student, prose }) {
  const { id, versions } = question;
  const kind = SHORT_KINDS[question.kind];
  const fields = kind.fields(id, versions[0]);
  const [status, otherId] = [statusLine(), html("p", { class: "answer-note" })];
  element.dataset.question = id;
  element.append(fields, status, otherId);
  const answer = shortAnswer(element, kind);
  student.element.hidden = false;
  const seenBy = () => answer.content.student ?? student.content.text.trim();
  const posed = () => ownVersion(question, seenBy());
  const fault = () => (doubt(kind, posed(), answer.content.text) ? "is not one clear answer" : "");
  answer.context = () => ({ student: seenBy() });
  /** @type {unknown} */
  let shown;

  function pose() {
    const version = seenBy() ? posed() : null;
    fields.hidden = !version;
    if (version === shown) return;
    shown = version;
    const words = version
      ? posedPrompt(version, prose)
      : html("p", {}, "Enter your student id above to see this question.");
    task.replaceChildren(words);
    if (version) kind.show(element, version, prose);
    answer.editor.text = answer.content.text;
  }

  function sayHowItIsRead() {
    const { text } = answer.content;
    const why = text.trim() && doubt(kind, posed(), text);
    const [value] = kind.readings(posed(), text);
    status.textContent = why || (value === undefined ? "" : kind.howItIsRead(value));
    status.dataset.outcome = why ? "unclear" : "";
  }

  function offerNewNumbers() {
    const now = student.content.text.trim();
    otherId.replaceChildren();
    if (!now || ownVersion(question, now) === posed()) return;
    const change = () =>
      answer.change({ text: "", student: now, undo: answer.version?.key }, { keepingOld: true });
    const words = `You answered this under the id “${seenBy()}”, so it keeps those numbers. That costs you nothing. `;
    otherId.append(words, button("Take new numbers", change));
  }

  function update() {
    pose();
    sayHowItIsRead();
    offerNewNumbers();
  }
  answer.addEventListener("show", update);
  student.addEventListener("show", update);
  update();

  /** @param {Notebook} notebook */
  async function read(notebook) {
    const { text, value, student: seen } = readShortCell(notebook, id);
    const version = ownVersion(question, seen);
    // An expression such as np.exp(2) counts as what its cell said that it came to.
    const meant = text && value && !kind.readings(version, text).length ? value : text;
    return { text: kind.inBox(version, meant), student: seen || undefined };
  }

  /** @param {Notebook} notebook */
  async function write(notebook) {
    const [text, old] = [answer.content.text.trim(), await read(notebook)];
    const hasOtherNumbers = text !== "" && ownVersion(question, old.student ?? "") !== posed();
    const isNew = text !== old.text || hasOtherNumbers;
    writeShortCell(notebook, id, { text, student: seenBy(), isNew });
  }
  return { answer: answer.start(), read, write, fault };
}

/** @param {Setting} setting @returns {Box} */
function writtenBox({ handout, question, task, element, prose }) {
  const { id, title, versions } = question;
  task.append(posedPrompt(versions[0], prose));
  const placeholder = "Write your answer here, with maths between dollar signs: $w^2$.";
  element.dataset.written = id;
  element.append(html("textarea", { "aria-label": `Your answer to ${id}`, rows: 5, placeholder }));
  const answer = writtenAnswer(element);
  const photosAdded = offerPhotos(answer);
  if (cellNamed(handout.notebook, `${id}-plot`)) {
    const advice =
      "This page draws no plots. Add a picture of yours, or draw it in Jupyter or Colab.";
    element.append(html("p", { class: "answer-note" }, advice));
  }

  /** @param {Notebook} notebook */
  async function read(notebook) {
    const cell = cellNamed(notebook, `${id}-answer`);
    /** @type {string[]} */
    const addresses = [];
    const words = sourceOf(cell ?? {}).replace(ATTACHED, (link, name) => {
      const bundle = cell?.attachments?.[name] ?? cell?.attachments?.[decodeURIComponent(name)];
      const [[type, data] = []] = Object.entries(bundle ?? {});
      const address = `data:${type};base64,${sourceOf({ source: data })}`;
      if (!PHOTO.test(address)) return link;
      addresses.push(address);
      return "";
    });
    await Promise.all(addresses.map((address) => keepFile(photoName(address), address)));
    return { text: asTyped(words.replace(TEXT_STUB, "")).trim(), photos: addresses.map(photoName) };
  }

  /** @param {Notebook} notebook */
  async function write(notebook) {
    await photosAdded();
    const { text, photos = [] } = answer.content;
    if (isSameAnswer(answer.content, await read(notebook))) return;
    const cell = answerCell(notebook, id, "markdown");
    const kept = Object.entries(cell.attachments ?? {}).filter(([name]) => text.includes(name));
    const [paragraphs, attachments] = [[asMarkdown(text)], Object.fromEntries(kept)];
    for (const [place, photo] of photos.entries()) {
      const [, type, ending, data] = PHOTO.exec((await recallFile(photo)) ?? "") ?? [];
      if (!data)
        throw new Refusal(
          `A photo for “${title}” is no longer in this browser. Remove it or add it again.`,
        );
      const name = `${photo.replace("/", "-")}.${ending.replace("+xml", "")}`;
      attachments[name] = { [type]: data };
      paragraphs.push(`![Photo ${place + 1}](attachment:${name})`);
    }
    const source = paragraphs.join("\n\n").trim() || TEXT_STUB;
    Object.assign(cell, {
      cell_type: "markdown",
      source,
      attachments,
      outputs: undefined,
      execution_count: undefined,
    });
  }
  return { answer: answer.start(), read, write };
}

/** @type {Map<string, (setting: Setting) => Box>} */
export const BOXES = new Map([
  ["code", codeBox],
  ["number", shortBox],
  ["choice", shortBox],
  ["written", writtenBox],
]);
