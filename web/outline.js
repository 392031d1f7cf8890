// What the canvas shows, as invisible elements for screen readers: its buttons, its board, and a live region.

/**
 * @typedef {[x: number, y: number, width: number, height: number]} Area In the canvas's pixels.
 * @typedef {{ label: string, area: Area }} Part
 * @typedef {{ language: string, passages: string[], focus: string | null, buttons: Part[], board: Part & { tile: number } | null }} Contents
 */

/** How many announcements stay in the live region. A screen reader may not have got to the earlier ones yet. */
const KEPT_ANNOUNCEMENTS = 5;

export class Outline {
  /** @type {string[]} The passages and the focused item of the last frame. */
  announced = [];
  buttons = /** @type {HTMLElement} */ (document.getElementById("buttons"));
  board = /** @type {HTMLElement} */ (document.getElementById("board"));
  live = /** @type {HTMLElement} */ (document.getElementById("live"));

  /** @param {(pixel: number[]) => void} click */
  constructor(click) {
    this.click = click;
  }

  /**
   * @param {Contents} contents
   * @param {number} scale How many of the canvas's pixels make one of CSS.
   */
  show({ language, passages, focus, buttons, board }, scale) {
    document.documentElement.lang = language;
    // The elements are reused, so that a screen reader keeps its place.
    while (this.buttons.children.length > buttons.length) this.buttons.lastElementChild?.remove();
    for (const [index, part] of buttons.entries()) {
      const button = /** @type {HTMLElement} */ (this.buttons.children[index] ?? this.buttons.appendChild(document.createElement("button")));
      const [x, y, width, height] = part.area;
      place(button, part, scale);
      button.tabIndex = -1;
      button.onclick = () => this.click([x + (width >> 1), y + (height >> 1)]);
    }
    this.board.hidden = !board;
    if (board) {
      place(this.board, board, scale);
      this.board.dataset.tile = String(board.tile / scale);
    }
    this.announce(focus ? [...passages, focus] : passages);
  }

  /** @param {string[]} texts Of these, those that the last frame did not have are read out. */
  announce(texts) {
    const added = texts.filter((text) => !this.announced.includes(text));
    this.announced = texts;
    if (!added.length) return;
    const lines = added.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    this.live.appendChild(document.createElement("div")).append(...lines);
    if (this.live.children.length > KEPT_ANNOUNCEMENTS) this.live.firstElementChild?.remove();
  }
}

/**
 * @param {HTMLElement} element
 * @param {Part} part
 * @param {number} scale
 */
function place(element, { label, area }, scale) {
  const [left, top, width, height] = area.map((pixels) => `${pixels / scale}px`);
  Object.assign(element.style, { left, top, width, height });
  element.setAttribute("aria-label", label);
}
