// One assignment, laid out: its questions, what is still unanswered, and the file to hand in.
/** @import { Box } from "./homework-boxes.js" */
/** @import { Cell, Handout, HandoutQuestion } from "./types" */
import { button, html } from "../../../book/figures/static/dom.js";
import { Answer, AS_TYPED, boxEditor } from "./answer.js";
import { fingerprint } from "./files.js";
import { addedCells, cellNamed, plainId } from "./handout.js";
import { BOXES } from "./homework-boxes.js";
import { fromBase64, Refusal, saveFile, saveJson, setCode, sourceOf } from "./notebook.js";
import { assigning, enteredId } from "./short-cell.js";
import { given, isSameAnswer, keep, storeChanges, versions } from "./store.js";

export const MOST_MEGABYTES = 20; // The grader takes no larger notebook.
const DOWNLOAD_AGAIN = "You have changed an answer since you downloaded. Download again.";

/** What the ids of an assignment's answers start with. @param {string} assignment */
export const homeworkPrefix = (assignment) => `homework/${encodeURIComponent(assignment)}/`;

/** @param {Cell[]} cells */
function addedNote(cells) {
  const summary = html(
    "summary",
    {},
    "Cells that you wrote in a notebook. They stay in your file.",
  );
  return cells.length
    ? [html("details", {}, summary, ...cells.map((cell) => html("pre", {}, sourceOf(cell))))]
    : [];
}

/** @param {Handout} handout */
function dataFiles({ files }) {
  const words = "Your code here can open these files. To look at one, or to plot it, download it:";
  const buttons = files.map(([name, content]) =>
    button(name, () => saveFile(name.replace(/.*\//, ""), fromBase64(content))),
  );
  const about = html("span", { class: "backup-state" }, words);
  return files.length
    ? [html("p", { class: "answer-download homework-data" }, about, ...buttons)]
    : [];
}

/** A question may show a picture that travels with the data. @param {Handout} handout @param {string} name */
function pictureAmongFiles({ files }, name) {
  const content = new Map(files).get(name);
  const ending = name.replace(/.*\./, "").toLowerCase();
  const type = { jpg: "jpeg", svg: "svg+xml" }[ending] ?? ending;
  return content && `data:image/${type};base64,${content}`;
}

/** Say so if it was answered in a handout that asked it differently.
 * @param {string} stem What the answer is stored as, up to the mark of its numbers. @param {Answer} answer */
function noteEarlierAnswer(stem, answer) {
  const earlier = versions().find(
    ({ id, text }) => id.startsWith(`${stem}/`) && id !== answer.storedAs && text.trim(),
  );
  if (!earlier || answer.version) return;
  const words = `This question has changed since you answered “${earlier.text}” in an earlier handout. Answer it again.`;
  const note = html("p", { class: "answer-warning" }, words);
  answer.element.append(note);
  answer.addEventListener("show", () => !answer.isBlank && note.remove());
}

export class Sheet {
  /** @param {Handout} handout @param {string} fileName @param {typeof import("./prose.js")} prose */
  constructor(handout, fileName, prose) {
    if (!handout.questions.every(({ kind }) => BOXES.has(kind))) {
      throw new Refusal(
        "This handout has a kind of question that this page lacks. Open it in Jupyter or Colab.",
      );
    }
    this.handout = handout;
    this.fileName = fileName;
    const pictures = (/** @type {string} */ name) => pictureAmongFiles(handout, name);
    /** @type {typeof prose} */
    this.prose = { render: (text, options) => prose.render(text, { pictures, ...options }) };
    this.added = addedCells(handout);
    this.element = html("section", { class: "homework-sheet" }, html("h2", {}, handout.assignment));
    this.element.append(...dataFiles(handout));
    this.student = this.askForId();
    /** What each place in the notebook gives to the answers below it. @type {(() => string)[]} */
    this.code = [];
    this.showAdded("");
    this.boxes = handout.questions.map((question, place) => this.addQuestion(question, place + 1));
    this.remaining = html("div", { class: "homework-remaining", "aria-live": "polite" });
    this.saved = html("p", { class: "homework-saved", role: "alert" });
    const edition = fingerprint(this.boxes.map(({ answer }) => answer.storedAs).join());
    this.downloadedAs = `${homeworkPrefix(handout.assignment)}last download/${edition}`;
    const download = button("Download my work", () => this.download());
    download.className = "download-work";
    const row = html("p", { class: "answer-download" }, download);
    this.element.append(html("h2", {}, "Hand it in"), this.remaining, row, this.saved);
    storeChanges.addEventListener(
      "change",
      () => this.element.isConnected && this.sayWhatRemains(),
    );
    this.sayWhatRemains();
  }

  askForId() {
    const input = html("input", { type: "text", ...AS_TYPED });
    const about =
      "It chooses your own numbers. You are graded on those that you see, so a typing mistake costs nothing.";
    const label = html("label", {}, "Your student id", input);
    const element = html(
      "div",
      { class: "answer homework-id" },
      label,
      html("p", { class: "answer-note" }, about),
    );
    element.dataset.storedAs = `${homeworkPrefix(this.handout.assignment)}student-id`;
    const answer = new Answer(element, { id: "student-id", editor: boxEditor(input) });
    input.addEventListener("input", () => answer.typed());
    element.hidden = true; // until a question needs it
    this.element.append(element);
    return answer.start();
  }

  /** @param {string} id */
  showAdded(id) {
    const cells = this.added.get(id) ?? [];
    for (const cell of cells) if (cell.cell_type === "code") this.code.push(() => sourceOf(cell));
    this.element.append(...addedNote(cells));
  }

  /** @param {HandoutQuestion} question @param {number} number @returns {Box} */
  addQuestion(question, number) {
    const { handout, student, prose } = this;
    const title = html("p", { class: "admonition-title", role: "heading", "aria-level": 3 });
    title.append(`${number}. `, prose.render(question.title, { inline: true }));
    const task = html("div");
    const body = html(
      "section",
      {},
      html("p", {}, prose.render(question.effort, { inline: true })),
      task,
    );
    if (question.needs.length) body.append(prose.render(`**Needs** ${question.needs.join(", ")}.`));
    const prompt = html(
      "div",
      { class: "exercise admonition", id: `question-${number}` },
      title,
      body,
    );
    const element = html("div", { class: "answer", "data-prompt": prompt.id });
    // An answer holds for its own numbers only, should the assignment be drawn again.
    const drawn =
      question.versions.length > 1 ? `/${fingerprint(JSON.stringify(question.versions))}` : "";
    const stem = homeworkPrefix(handout.assignment) + encodeURIComponent(question.id);
    element.dataset.storedAs = stem + drawn;
    this.element.append(prompt, element);
    const codeAbove = () => this.code.filter((code) => code !== box.code).map((code) => code());
    const build = /** @type {NonNullable<ReturnType<typeof BOXES.get>>} */ (
      BOXES.get(question.kind)
    );
    /** @type {Box} */
    const box = build({ handout, question, task, element, student, codeAbove, prose });
    noteEarlierAnswer(stem, box.answer);
    if (box.code) this.code.push(box.code);
    this.showAdded(question.id);
    return box;
  }

  /**
   * Show the answers that the file holds. Return those where this browser's differ, those that only
   * this browser has, and the id that it had, unless that is the file's too.
   * @param {{onlyMissing: boolean}} how A file that was opened before gives only what has been lost.
   */
  async takeFromFile({ onlyMissing }) {
    const { notebook } = this.handout;
    const [idHere, idInFile] = [this.student.content.text.trim(), enteredId(notebook)];
    const found = [{ answer: this.student, content: { text: idInFile } }];
    for (const { answer, read } of this.boxes)
      found.push({ answer, content: await read(notebook) });
    /** @type {Answer[][]} */
    const [differing, onlyHere] = [[], []];
    for (const { answer, content } of found) {
      answer.follow(); // Its question is in the page by now, to be ticked.
      if (onlyMissing && answer.version) continue;
      const trimmed = { ...answer.content, text: answer.content.text.trim() };
      const isAnswered = !answer.isBlank && answer !== this.student;
      if (answer.isEmpty(content)) {
        if (isAnswered) onlyHere.push(answer);
      } else if (!isSameAnswer({ ...content, text: content.text.trim() }, trimmed)) {
        if (isAnswered) differing.push(answer);
        const replacing = versions(answer.storedAs).find(
          (one) => isSameAnswer(one, content) && !one.solved,
        );
        answer.show(keep(answer.storedAs, content, { replacing }));
      }
    }
    return { differing, onlyHere, otherId: plainId(idHere) === plainId(idInFile) ? "" : idHere };
  }

  get state() {
    const answers = [this.student, ...this.boxes.map(({ answer }) => answer)];
    return fingerprint(JSON.stringify(answers.map(({ content }) => given(content))));
  }

  sayWhatRemains() {
    const items = this.boxes.flatMap(({ answer, fault }, place) => {
      const { id, title } = this.handout.questions[place];
      const isElsewhere = answer.isBlank && this.added.has(id);
      const lack = answer.isBlank
        ? `is unanswered${isElsewhere ? " here. Your notebook cells under it are handed in too" : ""}`
        : fault?.();
      return lack ? [{ place, words: `${place + 1}. ${title}`, lack }] : [];
    });
    const [downloaded] = versions(this.downloadedAs);
    const isStale = downloaded && downloaded.text !== this.state;
    if (isStale && this.saved.textContent !== DOWNLOAD_AGAIN)
      this.saved.textContent = DOWNLOAD_AGAIN;
    if (!isStale && this.saved.textContent === DOWNLOAD_AGAIN) this.saved.textContent = "";
    if (this.remaining.dataset.items === JSON.stringify(items)) return;
    this.remaining.dataset.items = JSON.stringify(items);
    const total = this.boxes.length;
    const count = items.length
      ? `${total - items.length} of ${total} answered.`
      : "Every question has an answer.";
    const list = items.map(({ place, words, lack }) => {
      const link = html("a", { href: `#question-${place + 1}` }, words);
      return html("li", {}, link, ` ${lack}.`);
    });
    this.remaining.replaceChildren(html("p", {}, count), html("ul", {}, ...list));
  }

  async download() {
    const notebook = structuredClone(this.handout.notebook);
    try {
      for (const { write } of this.boxes) await write(notebook);
    } catch (error) {
      this.saved.textContent = `Nothing was downloaded. ${/** @type {Error} */ (error).message}`;
      return;
    }
    const [idCell, id] = [cellNamed(notebook, "student-id"), this.student.content.text.trim()];
    if (idCell) setCode(idCell, assigning(sourceOf(idCell), "student_id", id));
    const name = `${this.fileName.replace(/(\.ipynb)?(\.json|\.txt)?$/i, "")}.ipynb`;
    const size = saveJson(name, notebook);
    keep(this.downloadedAs, { text: this.state }, { replacing: versions(this.downloadedAs)[0] });
    this.saved.textContent =
      size > MOST_MEGABYTES * 1e6
        ? `${name} has over ${MOST_MEGABYTES} MB, which is too much to grade. Remove some photos, and download again.`
        : `Now upload ${name}, from your downloads, to your course. It is not handed in until you do.`;
  }
}
