// A question whose answer is a number or one of a few options.
/** @import { Posed, ShortKind } from "./types" */
import { button, html, part } from "../../../book/figures/static/dom.js";
import { Answer, report } from "./answer.js";
import { SHORT_KINDS } from "./short-kinds.js";
import { FROM_FILE, importBundle, SERVE_ADVICE } from "./site.js";
import { isSameAnswer } from "./store.js";
import { judgeText } from "./typed.js";

/** An answer that is kept. Nothing checks it yet. @param {HTMLElement} element @param {ShortKind} kind */
export function shortAnswer(element, kind) {
  const id = element.dataset.question ?? "";
  const answer = new Answer(element, { id, editor: kind.editor(element) });
  element.addEventListener("input", () => answer.typed());
  return answer;
}

/** @param {Posed} posed @param {typeof import("./prose.js")} prose */
export function posedPrompt({ prompt, figure, alt = "" }, prose) {
  const words = prose.render(prompt);
  // As an image, a drawing can run no script.
  const src = `data:image/svg+xml,${encodeURIComponent(figure ?? "")}`;
  if (figure) words.append(html("p", {}, html("img", { src, alt })));
  return words;
}

/**
 * A question in a chapter, which is checked at once and may have other numbers to try.
 * @param {HTMLElement} element @param {() => Promise<Posed[]>} findVersions By seed.
 */
export function connectQuestion(element, findVersions) {
  const kind = SHORT_KINDS[element.dataset.kind ?? ""];
  const answer = shortAnswer(element, kind);
  const status = part(element, ".answer-status");
  const versionCount = Number(element.dataset.versions);
  let posedSeed = 0;
  let checked = answer.content;

  function reportMissing() {
    const trouble = "The question's data did not arrive. Check the connection, and try again.";
    report(status, FROM_FILE ? SERVE_ADVICE : trouble, "waiting");
  }

  async function check() {
    const all = await findVersions().catch(() => null);
    if (!all || !(await pose(answer.content.seed ?? 0))) return reportMissing();
    checked = answer.content;
    const verdict = judgeText(answer.id, kind, all[posedSeed % all.length], checked.text);
    report(status, verdict.status, verdict.outcome);
    answer.judged(checked, verdict.outcome === "correct" ? { solved: true } : {});
  }

  /** Put these numbers in the prompt, the options and the solution. @param {number} seed */
  async function pose(seed) {
    if (seed === posedSeed) return true;
    const [all, prose] = await Promise.all([
      findVersions().catch(() => null),
      importBundle("prose"),
    ]);
    if (!all || !prose) return false;
    const posed = all[seed % all.length];
    const content = answer.prompt?.querySelector("section");
    content?.replaceChildren(content.children[0], posedPrompt(posed, prose));
    kind.show(element, posed, prose);
    const solution = document.querySelector(`.solution-of-${CSS.escape(answer.id)} > section`);
    solution?.replaceChildren(prose.render(posed.solution ?? ""));
    answer.editor.text = answer.content.text;
    posedSeed = seed;
    return true;
  }

  async function drawAgain() {
    const seed = (posedSeed + 1) % versionCount;
    if (!(await pose(seed))) return reportMissing();
    answer.change({ text: "", seed });
    answer.editor.focus();
  }

  part(element, ".answer-check").addEventListener("click", check);
  element.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) check();
  });
  if (versionCount > 1) part(element, ".answer-tools").append(button("New numbers", drawAgain));
  answer.addEventListener("show", async () => {
    if (!isSameAnswer(checked, answer.content)) report(status, "", "");
    if (!(await pose(answer.content.seed ?? 0))) reportMissing();
  });
  return answer.start();
}
