import type { Message, Request } from "./protocol";

/** An `error` from the server, or one of the page's own, with the type of the request that drew it. */
export interface Refusal {
  type: "error";
  code: string;
  request?: Request["type"];
  field?: string;
  /** The server's own words, in English. */
  message?: string;
  rule?: string;
  retry_after_ms?: number;
  /** What fills the blanks in the text of one of the page's own, such as a range. */
  values?: (number | string)[];
}

export type Reply = Exclude<Message, { type: "error" }> | Refusal;

/** What an action resolves to: null when it was done. */
export type Outcome = Refusal | null;

export const OFFLINE: Refusal = { type: "error", code: "offline" };

export const badField = (field: string, ...values: number[]): Refusal => ({
  type: "error",
  code: "bad_request",
  field,
  values,
});
export const outcomeOf = (reply: Reply): Outcome => (reply.type === "error" ? reply : null);
