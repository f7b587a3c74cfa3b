// Generated from the field lists in protocol/. Do not edit: build the CMake target `types` instead.

/** Chosen by the client, and repeated in the reply. A string may have 64 bytes. */
export type Id = number | string | null;

/** Become a new player or, with a token, an earlier one. The reply is welcome. */
export interface HelloRequest {
  type: "hello";
  id?: Id;
  name?: string | null;
  token?: string | null;
}

/** Check that the connection works. The reply is ok. */
export interface PingRequest {
  type: "ping";
  id?: Id;
}

export type Opponent = "anyone" | "human" | "bot" | "friend";

export type Level = "random" | "easy" | "medium" | "hard" | "max";

export type Side = "x" | "o";

export type Variant = "tictactoe" | "gomoku" | "freestyle" | "standard" | "renju" | "caro";

export interface TimeControl {
  initial_ms: number;
  increment_ms?: number | null;
}

export type Cell = string;

/** Ask for a game. The reply is waiting or game. */
export interface PlayRequest {
  type: "play";
  id?: Id;
  room?: string | null;
  opponent?: Opponent | null;
  level?: Level | null;
  side?: Side | null;
  variant?: Variant | null;
  rows?: number | null;
  cols?: number | null;
  k?: number | null;
  clock?: TimeControl | null;
  opening?: Cell[] | null;
}

/** Set up a game for two others. The reply is waiting, with seats. */
export interface HostRequest {
  type: "host";
  id?: Id;
  variant?: Variant | null;
  rows?: number | null;
  cols?: number | null;
  k?: number | null;
  clock?: TimeControl | null;
  opening?: Cell[] | null;
}

/** Enter a room or take a hosted seat. The reply is game or waiting. */
export interface JoinRequest {
  type: "join";
  id?: Id;
  room: string;
}

/** Stop waiting. The reply is ok. */
export interface CancelRequest {
  type: "cancel";
  id?: Id;
}

/** Play a cell, named by at or by row and col. The reply is moved, or ok for a repeat. */
export interface MoveRequest {
  type: "move";
  id?: Id;
  game?: string | null;
  at?: Cell | null;
  row?: number | null;
  col?: number | null;
  ply?: number | null;
}

/** Give a game up. The reply is game. */
export interface ResignRequest {
  type: "resign";
  id?: Id;
  game?: string | null;
}

/** Call a game off before both players have moved. The reply is game. */
export interface AbortRequest {
  type: "abort";
  id?: Id;
  game?: string | null;
}

export type OfferKind = "draw" | "takeback" | "rematch";

/** Offer a draw, a takeback or a rematch. The reply is ok. */
export interface OfferRequest {
  type: "offer";
  id?: Id;
  game?: string | null;
  what: OfferKind;
}

/** Accept the opponent's offer. The reply is game. */
export interface AcceptRequest {
  type: "accept";
  id?: Id;
  game?: string | null;
  what: OfferKind;
}

/** Decline the opponent's offer. The reply is ok. */
export interface DeclineRequest {
  type: "decline";
  id?: Id;
  game?: string | null;
  what: OfferKind;
}

/** Talk to the opponent. The reply is said. */
export interface SayRequest {
  type: "say";
  id?: Id;
  game?: string | null;
  text: string;
}

/** Follow a game. The reply is game. */
export interface WatchRequest {
  type: "watch";
  id?: Id;
  game: string;
}

/** Stop following a game. The reply is ok. */
export interface UnwatchRequest {
  type: "unwatch";
  id?: Id;
  game: string;
}

/** List the public games in play. The reply is games. */
export interface ListRequest {
  type: "list";
  id?: Id;
}

/** A page of your finished games. The reply is games. */
export interface HistoryRequest {
  type: "history";
  id?: Id;
  before?: string | null;
}

export type Request = HelloRequest
  | PingRequest
  | PlayRequest
  | HostRequest
  | JoinRequest
  | CancelRequest
  | MoveRequest
  | ResignRequest
  | AbortRequest
  | OfferRequest
  | AcceptRequest
  | DeclineRequest
  | SayRequest
  | WatchRequest
  | UnwatchRequest
  | ListRequest
  | HistoryRequest;

export interface Person {
  id: string;
  name: string;
}

export interface WelcomeMessage {
  type: "welcome";
  id?: Id;
  protocol: 1;
  player: Person;
  token: string;
  games: string[];
}

export interface WaitingMessage {
  type: "waiting";
  id?: Id;
  bot_in_ms: number | null;
  room: string | null;
  link: string | null;
  seats: { x: string; o: string } | null;
}

export interface Player {
  id: string;
  name: string;
  bot: Level | null;
  online: boolean;
  forfeit_in_ms?: number;
}

export type Board = string[];

export type Reason = "line" | "full" | "resign" | "timeout" | "abandoned" | "agreed" | "aborted";

export interface Result {
  winner: Side | null;
  reason: Reason;
  line?: Cell[];
}

export interface Clock {
  x_ms: number;
  o_ms: number;
  initial_ms: number;
  increment_ms: number;
}

/** The whole state of a game. Move when turn is equal to you and is not null. */
export interface GameMessage {
  type: "game";
  id?: Id;
  game: string;
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  players: { x: Player; o: Player };
  you: Side | null;
  moves: Cell[];
  board: Board;
  turn: Side | null;
  result: Result | null;
  clock: Clock | null;
  forbidden?: Cell[];
  started_at: string | null;
  finished_at: string | null;
}

/** A move, and the board after it. Move when turn is equal to you and is not null. */
export interface MovedMessage {
  type: "moved";
  id?: Id;
  game: string;
  ply: number;
  side: Side;
  at: Cell;
  you: Side | null;
  board: Board;
  turn: Side | null;
  result: Result | null;
  clock?: Clock;
  forbidden?: Cell[];
}

export type OfferState = "open" | "declined" | "withdrawn";

export interface OfferMessage {
  type: "offer";
  id?: Id;
  game: string;
  what: OfferKind;
  side: Side;
  state: OfferState;
}

export interface PresenceMessage {
  type: "presence";
  id?: Id;
  game: string;
  side: Side;
  online: boolean;
  forfeit_in_ms: number | null;
}

export interface SaidMessage {
  type: "said";
  id?: Id;
  game: string;
  side: Side;
  text: string;
}

export interface Summary {
  game: string;
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  players: { x: Player; o: Player };
  ply: number;
  winner: Side | null;
  reason: Reason | null;
  started_at: string | null;
  finished_at: string | null;
}

export interface GamesMessage {
  type: "games";
  id?: Id;
  games: Summary[];
}

export interface OkMessage {
  type: "ok";
  id?: Id;
}

export type ErrorCode = "bad_json"
  | "bad_request"
  | "bad_token"
  | "already_waiting"
  | "not_waiting"
  | "no_such_room"
  | "settings_differ"
  | "no_such_game"
  | "which_game"
  | "not_a_player"
  | "game_over"
  | "stale_move"
  | "not_your_turn"
  | "off_board"
  | "occupied"
  | "forbidden"
  | "no_such_offer"
  | "cannot_offer"
  | "rate_limited"
  | "too_many_games"
  | "unavailable"
  | "cannot_abort";

export type Foul = "overline" | "double_four" | "double_three";

export interface ErrorMessage {
  type: "error";
  id?: Id;
  code: ErrorCode;
  message: string;
  field?: string;
  rule?: Foul;
  retry_after_ms?: number;
}

export type Message = WelcomeMessage
  | WaitingMessage
  | GameMessage
  | MovedMessage
  | OfferMessage
  | PresenceMessage
  | SaidMessage
  | GamesMessage
  | OkMessage
  | ErrorMessage;
