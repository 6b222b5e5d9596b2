// The homework page: opens a handout or saved work, and finds it again after a reload.
/** @import { Answer } from "./answer.js" */
import { button, html, part } from "../../../book/figures/static/dom.js";
import { discardFile, fileNames, keepFile, recallFile } from "./files.js";
import { readHandout } from "./handout.js";
import { homeworkPrefix, MOST_MEGABYTES, Sheet } from "./homework-sheet.js";
import { counted, loadWork } from "./load.js";
import { Refusal, readJson, whenFileIsChosen } from "./notebook.js";
import { python } from "./python.js";
import { enteredId } from "./short-cell.js";
import { FROM_FILE, importBundle, SERVE_ADVICE } from "./site.js";
import { discard, versions } from "./store.js";

const HANDOUTS = "handout/";
const homework = part(document, ".homework");
const [others, sheetPlace] = [html("p", { class: "answer-download" }), html("div")];
/** @param {...(string | Node)} words */
const say = (...words) => part(homework, ".load-message").replaceChildren(...words);

/** @param {unknown} notebook @param {string} fileName @returns {Promise<Sheet | undefined>} */
async function showSheet(notebook, fileName) {
  const handout = await readHandout(notebook);
  if (!handout) return undefined;
  const prose = await importBundle("prose");
  const missing =
    "A part of this page did not arrive. Check the connection, or open the file in Jupyter or Colab.";
  if (!prose) throw new Refusal(FROM_FILE ? SERVE_ADVICE : missing);
  const sheet = new Sheet(handout, fileName, prose);
  python.reset(); // One handout's code never meets another's answers.
  const remove = button("Remove it from this browser", () => removeWork(handout.assignment));
  const advice = html(
    "span",
    { class: "backup-state" },
    "On a shared device, once you have handed in:",
  );
  sheetPlace.replaceChildren(
    sheet.element,
    html("p", { class: "answer-download homework-remove" }, advice, remove),
  );
  // Each tab remembers its own assignment.
  history.replaceState({ assignment: handout.assignment }, "");
  return sheet;
}

/**
 * On a shared device, the answers that the file lacks may be someone else's.
 * @param {Sheet} sheet @param {Answer[]} answers @param {string} otherId
 */
function aboutAnswersFromBrowser(sheet, answers, otherId) {
  const work = counted(answers.length, "answer") + (otherId && ` under the id “${otherId}”`);
  const leftOut = `This browser had ${work} that the file lacks. That work is left out, and is offered under the empty boxes.`;
  const fileHasId = enteredId(sheet.handout.notebook) !== "";
  function leaveOut() {
    for (const answer of fileHasId ? answers : [...answers, sheet.student]) answer.setAside();
    return leftOut;
  }
  if (otherId && fileHasId) return [leaveOut()];
  const shown = `It also shows ${work} that this browser had and the file lacks. `;
  return [shown, button("That is not my work", () => say(leaveOut()))];
}

/** @param {File} file */
async function openFile(file) {
  const content = await readJson(file, MOST_MEGABYTES);
  const sheet = await showSheet(content, file.name);
  if (!sheet) {
    const refusal = `${file.name} is not a handout. Choose the .ipynb file that you got from your course.`;
    const loaded = await loadWork(content, file);
    return say(
      loaded
        ? `That is work from the book's chapters, and is now on their pages. ${loaded}`
        : refusal,
    );
  }
  const { differing, onlyHere, otherId } = await sheet.takeFromFile({ onlyMissing: false });
  const stored = JSON.stringify({ fileName: file.name, notebook: content });
  /** @type {(string | Node)[]} */
  const notes = [`Opened ${file.name}. `];
  if (!(await keepFile(HANDOUTS + sheet.handout.assignment, stored))) {
    notes.push("This browser is not keeping the file, so download your work before you leave. ");
  }
  if (differing.length) {
    const count = counted(differing.length, "answer");
    notes.push(`This browser had other text for ${count}, which is offered under the file's. `);
  }
  if (onlyHere.length) notes.push(...aboutAnswersFromBrowser(sheet, onlyHere, otherId));
  say(...notes);
  listOthers();
}

/** @param {string} assignment */
async function reopen(assignment) {
  try {
    const { fileName, notebook } = JSON.parse((await recallFile(HANDOUTS + assignment)) ?? "");
    await (await showSheet(notebook, fileName))?.takeFromFile({ onlyMissing: true });
    say("");
  } catch (error) {
    say(error instanceof Refusal ? error.message : `Choose the file of ${assignment} again.`);
  }
  listOthers();
}

async function keptAssignments() {
  const names = (await fileNames()).filter((name) => name.startsWith(HANDOUTS));
  return names.map((name) => name.slice(HANDOUTS.length));
}

async function listOthers() {
  const kept = (await keptAssignments()).filter((name) => name !== history.state?.assignment);
  others.replaceChildren(
    ...kept.map((name) => button(`Carry on with ${name}`, () => reopen(name))),
  );
}

/** @param {string} assignment */
async function removeWork(assignment) {
  if (
    !confirm(
      `Erase ${assignment} and your answers to it from this browser? Files that you downloaded stay.`,
    )
  )
    return;
  const own = versions().filter(({ id }) => id.startsWith(homeworkPrefix(assignment)));
  own.forEach(discard);
  const stillUsed = versions().flatMap(({ photos = [] }) => photos);
  const unused = (await fileNames()).filter(
    (name) => name.startsWith("photo/") && !stillUsed.includes(name),
  );
  await Promise.all([HANDOUTS + assignment, ...unused].map(discardFile));
  sheetPlace.replaceChildren();
  history.replaceState(null, "");
  say(`${assignment} is no longer in this browser.`);
  listOthers();
}

/** This tab's own assignment, or else the one that was last worked on. */
async function carryOn() {
  const kept = await keptAssignments();
  const latest = versions().flatMap(({ id }) =>
    kept.filter((name) => id.startsWith(homeworkPrefix(name))),
  );
  const [assignment] = [history.state?.assignment, ...latest, ...kept].filter((name) =>
    kept.includes(name),
  );
  if (assignment !== undefined) await reopen(assignment);
}

homework.append(others, sheetPlace);
const carryingOn = carryOn();
const fileInput = /** @type {HTMLInputElement} */ (part(homework, "[type=file]"));
whenFileIsChosen(fileInput, (file) => carryingOn.then(() => openFile(file)), say);
