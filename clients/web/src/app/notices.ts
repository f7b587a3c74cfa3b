import { changed } from "./changes";

const TOAST_MS = 5000;
/** A long text, or one with a link to follow, stays longer. */
const LONG_TOAST_MS = 10_000;

export const notices = {
  toast: null as { text: string; href?: string } | null,
  /** The latest lines for screen readers. */
  spoken: [] as { id: number; text: string }[],
};

let timer: ReturnType<typeof setTimeout> | undefined;

export function toast(text: string, href?: string) {
  notices.toast = { text, href };
  clearTimeout(timer);
  timer = setTimeout(dismissToast, href || text.length > 60 ? LONG_TOAST_MS : TOAST_MS);
  changed();
}

export function dismissToast() {
  notices.toast = null;
  changed();
}

export function announce(text: string) {
  notices.spoken = [...notices.spoken.slice(-4), { id: (notices.spoken.at(-1)?.id ?? 0) + 1, text }];
  changed();
}
