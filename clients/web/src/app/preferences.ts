import type { Level } from "../connection/protocol";
import type { Language } from "../words/words";
import { Saved } from "./storage";

interface Preferences {
  language: Language;
  /** Empty follows the system. */
  theme: "" | "light" | "dark";
  sound: boolean;
  moveNumbers: boolean;
  rowsFromBottom: boolean;
  level: Level;
}

export const saved = new Saved(() => localStorage, location.pathname);

const spoken = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
const DEFAULTS: Preferences = {
  language: /^zh/i.test(spoken) ? "zh" : "en",
  theme: "",
  sound: true,
  moveNumbers: false,
  rowsFromBottom: false,
  level: "medium",
};

const read = <K extends keyof Preferences>(key: K) => saved.get<Preferences[K]>(key) ?? DEFAULTS[key];

export const preferences = { ...DEFAULTS };

/** Reads what any tab has saved, and applies it to the document. */
export function loadPreferences() {
  for (const key of Object.keys(DEFAULTS) as (keyof Preferences)[]) Object.assign(preferences, { [key]: read(key) });
  document.documentElement.lang = preferences.language === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = preferences.theme;
}

export function prefer<K extends keyof Preferences>(key: K, value: Preferences[K]) {
  saved.set(key, value);
  // A browser tells only the other tabs of a change.
  dispatchEvent(new Event("storage"));
}
