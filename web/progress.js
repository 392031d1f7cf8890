// The player's progress as the browser keeps it: a text in `localStorage`, or in a file.

/** The key of an exported pack, which is another in each version of the pack. */
const PACK_KEY = /^gridmoon:pack-[0-9a-f]{32}$/;

export class Progress {
  /** @type {string | null} The stored text as this tab last read or wrote it. */
  known = null;
  /** @type {string | null} A stored text that the player cannot read, until it has been copied. */
  damaged = null;
  isRefused = false;

  /**
   * @param {string} id The game's.
   * @param {(event: unknown) => void} report Tells the player what has become of the storage.
   */
  constructor(id, report) {
    this.key = `gridmoon:${id}`;
    this.report = report;
  }

  /** The stored text, if it is not the one that this tab knows. A page that is frozen hears of no change. */
  readChanged() {
    try {
      const text = localStorage.getItem(this.key);
      if (text === this.known) return null;
      this.known = text;
      return text;
    } catch {
      // The next write fails too, and reports it.
      return null;
    }
  }

  /** The texts that may be of earlier versions of an exported pack that has none of its own yet. */
  readEarlier() {
    if (this.known !== null || !PACK_KEY.test(this.key)) return [];
    try {
      return Object.entries(localStorage).filter(([key]) => PACK_KEY.test(key)).map(([, text]) => text);
    } catch {
      return [];
    }
  }

  /** Has the stored text copied to another key before it is next replaced. */
  markDamaged() {
    this.damaged = this.known;
  }

  /** @param {string} text */
  write(text) {
    try {
      if (this.damaged) this.setAside(this.damaged);
      localStorage.setItem(this.key, text);
      [this.known, this.isRefused] = [text, false];
    } catch (error) {
      if (!this.isRefused) this.report({ Refused: error instanceof Error ? error.name : String(error) });
      this.isRefused = true;
    }
  }

  /** @param {string} text */
  setAside(text) {
    let number = 1;
    const name = () => `${this.key}:damaged-${number}`;
    while ((localStorage.getItem(name()) ?? text) !== text) number++;
    localStorage.setItem(name(), text);
    this.damaged = null;
    this.report({ SetAside: name() });
  }
}

/** Whether the page is in another site's frame under WebKit, which forgets such a frame's storage when it quits. */
export function isStorageTemporary() {
  return navigator.vendor.startsWith("Apple") && [...(location.ancestorOrigins ?? [])].some((other) => other !== location.origin);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function downloadFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Asks the player for a file. */
export function chooseFile(/** @type {(text: string) => void} */ take) {
  const LARGEST = 64 << 20;
  const input = /** @type {HTMLInputElement} */ (document.querySelector("input"));
  input.onchange = async () => {
    const file = input.files?.[0];
    // A file that is too large or cannot be read is refused as an empty one is.
    if (file) take(file.size > LARGEST ? "" : await file.text().catch(() => ""));
    input.value = "";
  };
  input.click();
}
