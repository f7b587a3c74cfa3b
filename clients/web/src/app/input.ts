// What the whole page needs to know of pointers and keys.

const DOUBLE_CLICK_MS = 500;
const MOUSE_SLIP_PX = 4;
const FINGER_SLIP_PX = 24;

/**
 * Drops the second click of a double click on a button or link, since something else may be in its place by then.
 * Controls that are meant to be pressed in quick succession say `data-repeats`.
 */
export function ignoreSecondClicks() {
  let first: MouseEvent | null = null;
  let slip = MOUSE_SLIP_PX;
  const isSecond = ({ detail, timeStamp, clientX, clientY }: MouseEvent) => {
    // A key's click has a count of 0. Not every browser counts taps, hence the time and the distance.
    if (!first || !detail) return false;
    const isNear = Math.hypot(clientX - first.clientX, clientY - first.clientY) <= slip;
    return detail > 1 || (isNear && timeStamp - first.timeStamp < DOUBLE_CLICK_MS);
  };
  const filter = (event: MouseEvent) => {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const isControl = event.target instanceof Element && event.target.closest(":is(a, button):not([data-repeats])");
      first = isControl && event.detail ? event : null;
    }
  };
  addEventListener("pointerdown", (event) => (slip = event.pointerType === "mouse" ? MOUSE_SLIP_PX : FINGER_SLIP_PX));
  addEventListener("input", () => (first = null));
  addEventListener("mousedown", filter, true);
  addEventListener("click", filter, true);
}

export const keyboard = {
  /** Whether the page is being steered by keys. Typing text is not steering: its next space must not play a move. */
  steers: false,
  /** What last had the focus, even if it has left the page since. */
  focused: null as Element | null,
};

export const isField = (target: EventTarget | null) =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

export function watchKeyboard() {
  addEventListener("keydown", ({ target }) => (keyboard.steers = !isField(target)), true);
  addEventListener("pointerdown", () => (keyboard.steers = false));
  addEventListener("focusin", () => (keyboard.focused = document.activeElement));
}
