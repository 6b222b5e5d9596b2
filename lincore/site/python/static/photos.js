// Photos of handwriting, under a written answer.
/** @import { Answer } from "./answer.js" */
import { button, html } from "../../../book/figures/static/dom.js";
import { fingerprint, keepFile, recallFile } from "./files.js";

// Enough to read a page of handwriting, in about 300 kB.
const SHORTER_SIDE = 1200;
const MOST_PIXELS = 12e6; // for long, scrolling notes
const JPEG_QUALITY = 0.75;
const MOST_PHOTO_MEGABYTES = 50;
export const PHOTO = /^data:(image\/(png|jpeg|gif|webp|svg\+xml));base64,([\s\S]*)$/;

/** Drawing it afresh also turns it upright, and leaves out where it was taken. @param {File} file */
async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(
    1,
    SHORTER_SIDE / Math.min(picture.width, picture.height),
    Math.sqrt(MOST_PIXELS / (picture.width * picture.height)),
  );
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = html("canvas", { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white"; // JPEG would turn what is transparent black.
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas.toDataURL("image/jpeg", JPEG_QUALITY);
}

/** @param {string} address A `data:` address. */
export const photoName = (address) => `photo/${fingerprint(address)}`;

/** @param {Answer} answer @returns {() => Promise<unknown>} What waits for photos being added. */
export function offerPhotos(answer) {
  const input = html("input", { type: "file", accept: "image/*", multiple: "" });
  const gallery = html("div", { class: "answer-photos" });
  const trouble = html("p", { class: "answer-warning", role: "alert" });
  /** @type {Promise<unknown>} */
  let adding = Promise.resolve();
  let shown = "";

  /** @param {File} file */
  async function add(file) {
    const isTooLarge = file.size > MOST_PHOTO_MEGABYTES * 1e6;
    const address = isTooLarge ? null : await shrunk(file).catch(() => null);
    if (!address) {
      const why = isTooLarge
        ? `has over ${MOST_PHOTO_MEGABYTES} MB`
        : "is not a picture that this browser reads";
      trouble.append(`${file.name} ${why}. Choose a JPEG or PNG photo. `);
      return;
    }
    const name = photoName(address);
    if (!(await keepFile(name, address))) {
      trouble.append(
        "This browser is not keeping the photo. Download your work before you leave. ",
      );
    }
    answer.change({ photos: [...new Set([...(answer.content.photos ?? []), name])] });
  }

  /** @param {File[]} files */
  function addAll(files) {
    trouble.replaceChildren();
    for (const file of files) adding = adding.then(() => add(file));
  }

  /** @param {string} name @param {number} place */
  function figure(name, place) {
    const image = html("img", { alt: `Your photo ${place + 1}` });
    recallFile(name).then((address = "") => {
      if (PHOTO.test(address)) image.src = address;
      else image.alt = `Photo ${place + 1} is no longer in this browser. Add it again.`;
    });
    const remove = button("Remove this photo", () => {
      const photos = answer.content.photos?.filter((other) => other !== name);
      answer.change({ photos, undo: answer.version?.key }, { keepingOld: true });
    });
    return html("div", {}, image, remove);
  }

  input.addEventListener("change", () => {
    addAll([...(input.files ?? [])]);
    input.value = "";
  });
  answer.element.addEventListener("paste", ({ clipboardData }) =>
    addAll([...(clipboardData?.files ?? [])]),
  );
  answer.addEventListener("show", () => {
    const { photos = [] } = answer.content;
    if (shown !== `${photos}`) gallery.replaceChildren(...photos.map(figure));
    shown = `${photos}`;
  });
  const label = html("label", { class: "answer-add-photo" }, "Add a photo of handwriting", input);
  answer.element.append(gallery, html("div", { class: "answer-tools" }, label), trouble);
  return () => adding;
}
