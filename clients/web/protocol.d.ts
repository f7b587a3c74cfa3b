// The parts of the wire protocol that the browser client uses; docs/protocol.md has the whole. Not served.

export type Side = "x" | "o";
export type Variant = "tictactoe" | "gomoku" | "freestyle" | "standard" | "renju" | "caro";
export type Level = "random" | "easy" | "medium" | "hard" | "max";
export type OfferKind = "draw" | "takeback" | "rematch";

export interface Player {
	id: string;
	name: string;
	bot: Level | null;
	online: boolean;
	forfeit_in_ms?: number | null;
}

export interface Rules {
	variant: Variant;
	rows: number;
	cols: number;
	k: number;
}

export interface TimeControl {
	initial_ms: number;
	increment_ms: number;
}

export interface Clock extends TimeControl {
	x_ms: number;
	o_ms: number;
}

export interface Result {
	winner: Side | null;
	reason: string;
	line?: string[];
}

export interface Summary extends Rules {
	game: string;
	players: Record<Side, Player>;
	ply: number;
	winner: Side | null;
	reason: string | null;
}

interface Progress {
	game: string;
	you: Side | null;
	turn: Side | null;
	result: Result | null;
	clock?: Clock | null;
	forbidden?: string[];
}

export interface Game extends Rules, Progress {
	type: "game";
	players: Record<Side, Player>;
	moves: string[];
}

export interface Moved extends Progress {
	type: "moved";
	ply: number;
	side: Side;
	at: string;
}

export interface Welcome {
	type: "welcome";
	player: { id: string; name: string };
	token: string;
	games: string[];
}

export interface Waiting {
	type: "waiting";
	bot_in_ms: number | null;
	room: string | null;
	link: string | null;
}

export interface Refusal {
	type: "error";
	code: string;
	message: string;
	field?: string;
	rule?: string;
	retry_after_ms?: number;
}

export type GameNews =
	| Moved
	| { type: "offer"; game: string; what: OfferKind; side: Side; state: "open" | "declined" | "withdrawn" }
	| { type: "presence"; game: string; side: Side; online: boolean; forfeit_in_ms: number | null }
	| { type: "said"; game: string; side: Side; text: string };

export type Message = { id?: number } & (
	Welcome | Waiting | Game | GameNews | Refusal | { type: "games"; games: Summary[] } | { type: "ok" }
);

export interface Play extends Partial<Rules> {
	type: "play";
	opponent: "anyone" | "human" | "bot" | "friend";
	room?: string;
	level?: Level;
	side?: Side;
	clock?: TimeControl;
}

export interface Join {
	type: "join";
	room: string;
}

export type Request =
	| Play
	| Join
	| { type: "hello"; name?: string; token?: string }
	| { type: "cancel" | "list" }
	| { type: "history"; before?: string }
	| { type: "move"; game: string; at: string; ply: number }
	| { type: "resign" | "watch" | "unwatch"; game: string }
	| { type: "offer" | "accept" | "decline"; game: string; what: OfferKind }
	| { type: "say"; game: string; text: string };
