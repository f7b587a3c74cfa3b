// The generated types, and short names for them.
import type { Message, PlayRequest, Request } from "../../protocol";

export type * from "../../protocol";

export type MessageOf<T extends Message["type"]> = Extract<Message, { type: T }>;
export type RequestOf<T extends Request["type"]> = Extract<Request, { type: T }>;

export type Game = MessageOf<"game">;
export type Tournament = MessageOf<"tournament">;
export type Welcome = MessageOf<"welcome">;
export type Settings = Pick<PlayRequest, "variant" | "rows" | "cols" | "k" | "clock" | "rated" | "opening_rule">;
