// How a page takes each kind of short answer. The classes in lincore/book/questions/ do the rest.
/** @import { Editor, ShortKind } from "./types" */
import { html, part, parts } from "../../../book/figures/static/dom.js";
import { AS_TYPED, boxEditor } from "./answer.js";
import { readNumber, tidyNumber } from "./typed.js";

/** @param {number} place */
const letter = (place) => String.fromCharCode("a".charCodeAt(0) + place);

/** @type {ShortKind} */
const numberKind = {
  fields(id, { unit = "" }) {
    const box = html("input", { type: "text", "aria-label": `Your number for ${id}`, ...AS_TYPED });
    return html("div", { class: "answer-tools" }, box, html("span", {}, unit));
  },
  editor: (element) => boxEditor(/** @type {HTMLInputElement} */ (part(element, "[type=text]"))),
  show() {}, // The box is the same for all numbers.
  readings: ({ unit }, text) => readNumber(text, unit),
  inBox: (_, text) => text,
  howToType: ({ unit }) =>
    `That cannot be read as one number${unit ? ` in ${unit}` : ""}. Type it like 0.25, -3, 1/4 or 25%.`,
  howItIsRead: (value) => `Read as ${tidyNumber(value)}. It is not checked until it is graded.`,
};

/** @param {HTMLElement} element @returns {Editor} */
function choiceEditor(element) {
  const radios = () => /** @type {HTMLInputElement[]} */ (parts(element, "[type=radio]"));
  return {
    get text() {
      return radios().find((radio) => radio.checked)?.value ?? "";
    },
    set text(text) {
      for (const radio of radios()) radio.checked = radio.value === text;
    },
    focus: () => (radios().find((radio) => radio.checked) ?? radios()[0]).focus(),
  };
}

/** An option is read as its position. @type {ShortKind} */
const choiceKind = {
  fields: (id) => html("fieldset", { "aria-label": `Your choice for ${id}` }),
  editor: choiceEditor,
  show(element, { options = [] }, prose) {
    const rows = options.map((option, place) => {
      const name = element.dataset.question ?? "";
      const radio = html("input", { type: "radio", name, value: letter(place) });
      const words = prose.render(`(${letter(place)}) ${option}`, { inline: true });
      return html("p", {}, html("label", {}, radio, words));
    });
    part(element, "fieldset").replaceChildren(...rows);
  },
  readings({ options = [] }, text) {
    const typed = text.normalize("NFKC").trim().toLowerCase();
    const bare = typed.replace(/^[(). ]+|[(). ]+$/g, "");
    const byLetter = [...options.keys()].filter((place) => letter(place) === bare);
    const byText = [...options.keys()].filter((place) => options[place].toLowerCase() === typed);
    return byLetter.length ? byLetter : byText;
  },
  inBox(posed, text) {
    const places = choiceKind.readings(posed, text);
    return places.length === 1 ? letter(places[0]) : text;
  },
  howToType: () => "Choose one of the options.",
  howItIsRead: () => "",
};

/** @type {Record<string, ShortKind>} */
export const SHORT_KINDS = { number: numberKind, choice: choiceKind };
