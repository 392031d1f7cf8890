// The keyboard, the mouse, fingers and gamepads, as the events of `src/web/shell.rs`.

/** @typedef {(event: unknown) => boolean} Tell It says whether the event meant anything. */

/** How far a touchpad scrolls for one notch of a wheel, in points. */
const NOTCH = 40;
/** By a mouse event's `button`: its bit in `buttons`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
/** How far a stick leans before it counts. */
const LEAN = 0.6;
/** Between two looks at a gamepad, in ms. */
const POLL = 16;
/** How many of its first buttons count on a gamepad whose layout the browser does not know. */
const SURE_BUTTONS = 2;

/** Whether the licence notices cover the game. They then have the keys. */
const showsLicenses = () => location.hash === "#licenses";

/** Stops the keys that scroll, even where they mean nothing, from scrolling the page around a frame. */
export function keepHostStill() {
  addEventListener("keydown", (event) => {
    // With Alt, and some with Ctrl or Command, they go through the history or the tabs.
    const scrolling = event.ctrlKey || event.metaKey ? /^(ArrowUp|ArrowDown|Home|End)$/ : /^(Arrow.*|Page.*|Home|End| )$/;
    const isHistory = event.altKey && !/^Arrow(Up|Down)$/.test(event.key);
    if (scrolling.test(event.key) && !isHistory && !showsLicenses()) event.preventDefault();
  });
}

/**
 * The player heeds none of the browser's own keys: see `Key::is_browser_key`.
 * @param {Tell} tell
 */
export function followKeys(tell) {
  let held = "";
  addEventListener("keydown", (event) => {
    const { key, code, shiftKey: shift } = event;
    const ctrl = event.ctrlKey || event.metaKey;
    // Command+Y opens the history on a Mac.
    if (event.altKey || (event.metaKey && key === "y") || showsLicenses()) return;
    const label = key === " " ? "Space" : key.replace("Arrow", "");
    const position = { Comma: ",", Period: "." }[code] ?? /^Key(.)$/.exec(code)?.[1] ?? null;
    const text = !ctrl && [...key].length === 1 ? key : "";
    if (event.repeat ? code === held : tell({ Key: { label, position, ctrl, shift, text } })) {
      held = code;
      event.preventDefault();
    }
  });
  addEventListener("keyup", ({ key, code }) => {
    if (code === held || key === "Meta") tell("ReleaseKey");
    if (key === "Shift") tell("ReleaseShift");
  });
  addEventListener("blur", () => tell("ReleaseAllInputs"));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Tell} tell
 */
export function followPointers(canvas, tell) {
  const pixel = (/** @type {PointerEvent} */ { offsetX, offsetY }) => [
    Math.round((offsetX * canvas.width) / canvas.clientWidth),
    Math.round((offsetY * canvas.height) / canvas.clientHeight),
  ];
  const isMouse = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse";
  const presser = (/** @type {PointerEvent} */ event) =>
    isMouse(event) ? ({ 0: "Mouse", 2: "RightButton" }[event.button] ?? "OtherButton") : { Finger: event.pointerId >>> 0 };
  canvas.onpointerdown = (event) => {
    canvas.focus({ preventScroll: true });
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    tell({ Press: [presser(event), pixel(event)] });
  };
  const move = (/** @type {PointerEvent} */ event) => tell(isMouse(event) ? { Point: pixel(event) } : { Drag: [presser(event), pixel(event)] });
  canvas.onpointermove = (event) => {
    move(event);
    // While one button of the mouse is down, another's press and release come as moves.
    if (!isMouse(event) || event.button < 0) return;
    tell(event.buttons & BUTTON_BITS[event.button] ? { Press: [presser(event), pixel(event)] } : { Release: presser(event) });
  };
  canvas.onpointerup = (event) => {
    move(event);
    tell({ Release: presser(event) });
  };
  canvas.onpointerleave = (event) => isMouse(event) && tell({ Point: null });
  canvas.onpointercancel = () => tell("ReleaseAllInputs");
  canvas.oncontextmenu = (event) => event.preventDefault();
  let scrolled = 0;
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    scrolled += Math.max(-1, Math.min(1, event.deltaMode ? event.deltaY : event.deltaY / NOTCH));
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    if (notches) tell({ Scroll: notches });
  }, { passive: false });
}

/**
 * A gamepad has no events, so it is polled for as long as one is connected.
 * @param {Tell} tell
 */
export function followGamepads(tell) {
  let [timer, held, before] = [0, -1, new Set()];
  const poll = () => {
    const pads = connectedGamepads();
    const down = new Set(pads.flatMap(pressed));
    if (before.has(held) && !down.has(held)) tell("ReleaseKey");
    for (const button of down) {
      if (!before.has(button) && tell({ Button: button })) held = button;
    }
    before = down;
    timer = pads.length ? window.setTimeout(poll, POLL) : 0;
  };
  addEventListener("gamepadconnected", () => timer || poll());
  // One may have been connected while the page was loading.
  poll();
}

function connectedGamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be refused gamepads, and so may a page that is not served securely.
    return [];
  }
}

/**
 * The numbers of the buttons that are down, in the standard mapping. The left stick counts as the direction pad.
 * @param {Gamepad} pad
 */
function pressed({ mapping, buttons, axes: [x = 0, y = 0] }) {
  const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
  const way = Math.abs(x) > Math.abs(y) ? (x < 0 ? LEFT : RIGHT) : y < 0 ? UP : DOWN;
  const known = mapping === "standard" ? buttons : buttons.slice(0, SURE_BUTTONS);
  return [...known.keys()].filter((number) => known[number].pressed).concat(Math.hypot(x, y) > LEAN ? [way] : []);
}
