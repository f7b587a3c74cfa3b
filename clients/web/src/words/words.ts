import type { Refusal } from "../connection/refusal";
import { account } from "./account";
import { common } from "./common";
import { game } from "./game";
import { home } from "./home";
import { lobby } from "./lobby";
import { opening } from "./opening";
import { refusals } from "./refusals";
import { review } from "./review";
import { tournament } from "./tournament";

/** Each entry is its English and its Chinese. */
export const TABLES = [common, home, lobby, game, opening, account, tournament, review, refusals] as const;
const WORDS = { ...common, ...home, ...lobby, ...game, ...opening, ...account, ...tournament, ...review, ...refusals };

export type Word = keyof typeof WORDS;
export type Language = "en" | "zh";

let language: Language = "en";

export function speak(chosen: Language) {
  language = chosen;
}

/** The text with its blanks, such as {0}, still in it. */
export const template = (word: Word): string => WORDS[word][language === "zh" ? 1 : 0];

export const t = (word: Word, ...values: (string | number)[]) =>
  template(word).replace(/\{(\d)\}/g, (_, index) => `${values[index] ?? ""}`);

/** A newer server may use words that this page lacks. */
export const isWord = (key: string): key is Word => key in WORDS;

/**
 * The most particular text wins: that of the request and code, of the renju rule, of the code, of the field.
 * A blank that the page has no value for takes the server's own words.
 */
export function refusalText({ request, code, rule, field, message = "", values = [message] }: Refusal) {
  const keys = [`error.${request}.${code}`, `error.${rule}`, `error.${code}`];
  if (code === "bad_request") keys.push(`field.${request}.${field}`, `field.${field}`);
  const word = keys.find(isWord);
  return word ? t(word, ...values) : t("refused", code);
}

export function dateText(moment: string, timeStyle?: "short") {
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  return new Date(moment).toLocaleString(locale, { dateStyle: "medium", timeStyle });
}

export function duration(ms: number) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
