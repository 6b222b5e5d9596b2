// Reads and saves notebooks and other files of work.
/** @import { Cell, Notebook } from "./types" */
import { html } from "../../../book/figures/static/dom.js";

const STUB_BODY =
  /\n\s+(# YOUR CODE HERE\n\s+)?raise NotImplementedError(\(\)| {2}# replace this line.*)\s*$/;

/** Its message is for the reader. */
export class Refusal extends Error {}

/** @param {{source?: unknown}} cell */
export function sourceOf({ source }) {
  const lines = [source].flat().filter((line) => typeof line === "string");
  return lines.join("").replace(/\r\n?/g, "\n");
}

/** Whether a function holds nothing but its docstring and the line to replace. @param {string} code */
export const isUntouched = (code) =>
  STUB_BODY.test(code) &&
  /^def .*\n\s+r?"""(?:(?!""")[\s\S])*"""$/.test(code.replace(STUB_BODY, ""));

/** Editors differ in where they keep a cell's id. @param {Cell} cell */
export const nameOf = ({ id, metadata }) => `${metadata?.nbgrader?.grade_id ?? metadata?.id ?? id}`;

/** @param {any} content @returns {content is Notebook} */
export const isNotebook = (content) =>
  Array.isArray(content?.cells) &&
  content.cells.every((/** @type {unknown} */ cell) => cell && typeof cell === "object");

/** What a file holds, or undefined if that is not JSON. @param {File} file @param {number} mostMegabytes */
export async function readJson(file, mostMegabytes) {
  if (file.size > mostMegabytes * 1e6) {
    const size = Math.ceil(file.size / 1e6);
    throw new Refusal(
      `${file.name} has ${size} MB, and this page opens at most ${mostMegabytes} MB.`,
    );
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read. Download it to this device first.`);
  });
  try {
    // Read loosely, another encoding would lose its accents, and be saved without them.
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    if (error instanceof SyntaxError || !/\.(ipynb|json)$/i.test(file.name)) return undefined;
    throw new Refusal(
      `${file.name} is not in UTF-8. If a text editor saved it, save it again with that encoding.`,
    );
  }
}

/** @param {string} text */
export const fromBase64 = (text) =>
  Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** Return its size in bytes. @param {string} name @param {BlobPart} content */
export function saveFile(name, content) {
  // Told that it is JSON or text, a tablet adds an ending of its own to the name.
  const file = new Blob([content], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return file.size;
}

/** @param {string} name @param {object} content */
export const saveJson = (name, content) => saveFile(name, JSON.stringify(content, null, 1));

/** Give a code cell new code, which has not run. An error in it does not stop Run All.
 * @param {Cell} cell @param {string} source */
export function setCode(cell, source) {
  const tags = new Set([cell.metadata?.tags ?? [], "raises-exception"].flat());
  const metadata = { ...cell.metadata, tags: [...tags] };
  Object.assign(cell, { cell_type: "code", source, metadata, outputs: [], execution_count: null });
}

/** @param {HTMLInputElement} input @param {(file: File) => Promise<void>} open @param {(words: string) => void} refuse */
export function whenFileIsChosen(input, open, refuse) {
  async function openChosen() {
    const [file] = input.files ?? [];
    if (!file) return;
    input.value = ""; // so that the same file can be chosen again
    await open(file).catch((error) =>
      refuse(
        error instanceof Refusal ? error.message : `${file.name} is damaged, and was not opened.`,
      ),
    );
  }
  input.addEventListener("change", openChosen);
  openChosen(); // One may have been chosen before this script arrived.
}
