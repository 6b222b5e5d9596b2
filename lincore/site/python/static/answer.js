// A place for an answer of any kind. It saves itself, follows other tabs, and prints whole.
/** @import { Content, Editor, Version } from "./types" */
import { button, html } from "../../../book/figures/static/dom.js";
import { discard, given, isKept, isSameAnswer, keep, storeChanges, versions } from "./store.js";

const NOT_KEPT =
  "This browser is not keeping your answers. Use “Download my work” before you leave the page.";

export const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @param {HTMLTextAreaElement | HTMLInputElement} box @returns {Editor} */
export function boxEditor(box) {
  return {
    get text() {
      return box.value;
    },
    set text(text) {
      box.value = text;
    },
    focus: () => box.focus(),
  };
}

/** It fires "show" whenever its content may have changed. */
export class Answer extends EventTarget {
  /**
   * @param {HTMLElement} element
   * @param {{id: string, editor: Editor, stub?: string}} parts `stub` is the text to start from.
   */
  constructor(element, { id, editor, stub = "" }) {
    super();
    this.element = element;
    this.id = id;
    this.storedAs = element.dataset.storedAs ?? id;
    this.editor = editor;
    this.stub = stub;
    /** @type {Content} */ this.content = { text: stub };
    /** The stored version that `content` is. @type {Version | undefined} */
    this.version = undefined;
    this.isOwnVersion = false;
    /** For an answer that the reader marks. @type {(content: Content) => boolean} */
    this.isDone = () => false;
    /** What an answer must remember of the question as it was shown. @type {() => Partial<Content>} */
    this.context = () => ({});
    this.offers = html("div", { class: "answer-versions" });
    this.warning = html("p", { class: "answer-warning", role: "alert" });
    this.onPaper = html("pre", { class: "answer-on-paper" });
  }

  /** Call it once the listeners for "show" are in place. */
  start() {
    const { element } = this;
    element.append(this.offers, this.warning, this.onPaper);
    // The theme turns the page on an arrow key, and opens search on Ctrl+K.
    element.addEventListener("keydown", (event) => event.stopPropagation());
    storeChanges.addEventListener("change", () => element.isConnected && this.follow());
    if (this.editor.text !== this.stub) this.typed(); // before this script arrived
    this.follow();
    return this;
  }

  get isBlank() {
    return this.isEmpty(this.content);
  }

  /** @param {Content} content */
  isEmpty({ text, photos }) {
    return (text.trim() === "" || text.trim() === this.stub.trim()) && !photos?.length;
  }

  typed() {
    if (this.editor.text !== this.content.text) this.change({ text: this.editor.text });
  }

  /**
   * Make a new version. The one before it stays if it was checked and right, or if that is asked.
   * @param {Partial<Content>} change @param {{keepingOld?: boolean}} [how]
   */
  change(change, { keepingOld = false } = {}) {
    const old = this.version;
    const isWorthKeeping = old?.solved || old?.solvedEarlier;
    const replacing = isWorthKeeping || (keepingOld && !this.isBlank) ? undefined : old;
    const content = { ...given(this.content), ...this.context(), ...change };
    if (this.isDone(content)) content.done = true;
    this.show(keep(this.storedAs, content, { replacing }));
    this.isOwnVersion = true;
  }

  /** Record a verdict on what was checked, which may since have been edited.
   * @param {Content} checked @param {{solved?: boolean, stopped?: boolean}} verdict */
  judged(checked, verdict) {
    if (!this.element.isConnected) return; // A file has been opened in its place.
    const all = versions(this.storedAs);
    const same = all.filter((one) => isSameAnswer(one, checked));
    const isShown = isSameAnswer(checked, this.content);
    const isNews =
      verdict.solved || verdict.stopped || same.some((one) => one.solved || one.solvedEarlier);
    if (!isNews || !(isShown || verdict.solved)) return;
    const time = isShown ? undefined : (this.version?.time ?? 0) - 1;
    const version = keep(this.storedAs, { ...given(checked), ...verdict }, { time });
    const lastRight = verdict.solved ? all.filter((one) => one.solved).slice(0, 1) : [];
    if (isKept(version)) [...same, ...lastRight].forEach(discard);
    if (isShown) this.show(version);
  }

  /** Show the newest version, but never take away text from under the reader's fingers. */
  follow() {
    const all = versions(this.storedAs);
    const isTyping = this.isOwnVersion && this.element.matches(":focus-within");
    const stays = isTyping && all.some(({ key }) => key === this.version?.key);
    if (!stays && all[0]?.key !== this.version?.key) {
      this.isOwnVersion = false;
      this.show(all[0]);
    } else this.describe(all);
  }

  /** @param {Version | undefined} version */
  show(version) {
    this.version = version;
    this.content = version ?? { text: this.stub };
    if (this.editor.text !== this.content.text) this.editor.text = this.content.text;
    this.describe(versions(this.storedAs));
    this.dispatchEvent(new Event("show"));
  }

  /** @param {Version[]} all */
  describe(all) {
    const { version, content } = this;
    const warning = version && !isKept(version) ? NOT_KEPT : "";
    if (this.warning.textContent !== warning) this.warning.textContent = warning;
    if (this.onPaper.textContent !== content.text) this.onPaper.textContent = content.text;
    const same = all.filter((one) => isSameAnswer(one, content));
    if (content.done) this.tick("✓ Done");
    else if (same.some((one) => one.solved)) this.tick("✓ Solved");
    else this.tick(same.some((one) => one.solvedEarlier) ? "✓ Solved earlier" : "");
    const others = all.filter((one) => !isSameAnswer(one, content) && !this.isEmpty(one));
    const offered = `${others.map(({ key }) => key)} ${content.undo}`;
    if (this.offers.dataset.offered === offered) return;
    this.offers.dataset.offered = offered;
    this.offers.replaceChildren(...others.map((other) => this.offer(other)));
  }

  /** The question that this answers. */
  get prompt() {
    return document.getElementById(this.element.dataset.prompt ?? this.id);
  }

  /** @param {string} words */
  tick(words) {
    const title = this.prompt?.querySelector(".admonition-title");
    const old = title?.querySelector(".answer-tick");
    if ((old?.textContent ?? "") === words) return;
    old?.remove();
    if (words) title?.append(html("span", { class: "answer-tick" }, words));
  }

  /** @param {Version} other */
  offer(other) {
    const when = new Date(other.time).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    let [label, action] = [`Another version, from ${when}`, "Bring it back"];
    if (other.key === this.content.undo) [label, action] = ["What you had before", "Undo"];
    else if (other.solved) label = "Your last right answer";
    else if (other.time === 1) label = "Your earlier answer";
    const bringBack = button(action, () => {
      const { key, id, time, replaces, undo, ...content } = other;
      if (this.version && this.isBlank) discard(this.version);
      this.show(keep(this.storedAs, content, { replacing: other }));
      this.editor.focus();
    });
    const photos = other.photos?.length ? `\n(with ${other.photos.length} photo)` : "";
    const details = html("details", {}, html("summary", {}, label));
    details.append(
      html("pre", {}, other.text + photos),
      button("Discard it", () => discard(other)),
    );
    return html("div", {}, details, bringBack);
  }

  /** Go back to the stub, and offer what was here as another version. */
  setAside() {
    if (!this.isBlank) this.show(keep(this.storedAs, { text: this.stub }));
  }

  /** A button that goes back to the stub, in a way that can be undone. @param {string} name */
  restartButton(name) {
    return button(name, () => {
      const undo = this.version?.key;
      if (this.content.text !== this.stub)
        this.change({ text: this.stub, undo }, { keepingOld: true });
      this.editor.focus();
      this.dispatchEvent(new Event("restart"));
    });
  }
}

/** Say how an answer did, where the reader can see it.
 * @param {HTMLElement} status @param {string} text @param {string} outcome */
export function report(status, text, outcome) {
  const { top, bottom } = (status.parentElement ?? status).getBoundingClientRect();
  status.textContent = text;
  status.dataset.outcome = outcome;
  // A reader who has moved on while waiting is left where they are.
  if (text && top < innerHeight && bottom > 0) {
    status.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}
