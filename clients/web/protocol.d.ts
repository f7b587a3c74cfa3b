// Generated from the field lists in protocol/. Do not edit: build the CMake target `types` instead.

/** Chosen by the client, and repeated in the reply. A string may have 64 bytes. */
export type Id = number | string | null;

/** Become a new player or, with a token, an earlier one. The reply is welcome. */
export interface HelloRequest {
  type: "hello";
  id?: Id;
  name?: string | null;
  token?: string | null;
  shared?: boolean | null;
}

/** Check that the connection works. The reply is ok. */
export interface PingRequest {
  type: "ping";
  id?: Id;
}

/** Change your name. The reply is player. */
export interface RenameRequest {
  type: "rename";
  id?: Id;
  name: string;
}

/** Turn the guest that you are into an account. The reply is player. */
export interface RegisterRequest {
  type: "register";
  id?: Id;
  handle: string;
  password: string;
}

/** Sign in to an account, in place of hello. The reply is welcome, with a new token. */
export interface LoginRequest {
  type: "login";
  id?: Id;
  handle: string;
  password: string;
  label?: string | null;
  shared?: boolean | null;
}

/** Make a token that can only play. The reply is token. */
export interface NewTokenRequest {
  type: "new_token";
  id?: Id;
  label: string;
}

/** List your tokens. The reply is tokens. */
export interface TokensRequest {
  type: "tokens";
  id?: Id;
}

/** End a token, and close its connections. The reply is ok. */
export interface RevokeRequest {
  type: "revoke";
  id?: Id;
  token_id: string;
}

/** Change your password, and revoke every other token. The reply is ok. */
export interface ChangePasswordRequest {
  type: "change_password";
  id?: Id;
  password: string;
  new_password: string;
}

/** Erase your name, handle and tokens for good. The reply is ok. */
export interface EraseMeRequest {
  type: "erase_me";
  id?: Id;
  password?: string | null;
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

export type OpeningRule = "none" | "swap2" | "taraguchi10";

/** Ask for a game. The reply is waiting or game. */
export interface PlayRequest {
  type: "play";
  id?: Id;
  room?: string | null;
  opponent?: Opponent | null;
  level?: Level | null;
  side?: Side | null;
  opening_rules?: boolean | null;
  variant?: Variant | null;
  rows?: number | null;
  cols?: number | null;
  k?: number | null;
  clock?: TimeControl | null;
  opening?: Cell[] | null;
  rated?: boolean | null;
  opening_rule?: OpeningRule | null;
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
  rated?: boolean | null;
  opening_rule?: OpeningRule | null;
}

/** Enter a room or take a hosted seat. The reply is game or waiting. */
export interface JoinRequest {
  type: "join";
  id?: Id;
  room: string;
  opening_rules?: boolean | null;
}

/** Stop waiting. The reply is ok. */
export interface CancelRequest {
  type: "cancel";
  id?: Id;
}

/** Make an invitation, which lasts for 24 hours. The reply is invitation. */
export interface InviteRequest {
  type: "invite";
  id?: Id;
  side?: Side | null;
  to?: string | null;
  public?: boolean | null;
  variant?: Variant | null;
  rows?: number | null;
  cols?: number | null;
  k?: number | null;
  clock?: TimeControl | null;
  opening?: Cell[] | null;
  rated?: boolean | null;
  opening_rule?: OpeningRule | null;
}

/** Look at an invitation. The reply is invitation. */
export interface InvitationRequest {
  type: "invitation";
  id?: Id;
  room: string;
}

/** Withdraw your invitation, or decline one to you. The reply is invitation. */
export interface WithdrawRequest {
  type: "withdraw";
  id?: Id;
  room: string;
}

/** See who waits for what. The reply is lobby. */
export interface LobbyRequest {
  type: "lobby";
  id?: Id;
  follow?: boolean | null;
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

export type OpeningOption = "x" | "o" | "place_two" | "propose";

/** Take a colour, or ask to place two more stones. The reply is game. */
export interface ChooseRequest {
  type: "choose";
  id?: Id;
  game?: string | null;
  option: OpeningOption;
  ply?: number | null;
}

/** Propose Taraguchi's ten fifth moves. The reply is game. */
export interface ProposeRequest {
  type: "propose";
  id?: Id;
  game?: string | null;
  cells: Cell[];
  ply?: number | null;
}

/** The best moves after the given ones. The reply is analysis. */
export interface AnalyseRequest {
  type: "analyse";
  id?: Id;
  variant?: Variant | null;
  rows?: number | null;
  cols?: number | null;
  k?: number | null;
  moves: Cell[];
  lines?: number | null;
  think_ms?: number | null;
}

/** Judge each move of a finished game, or of the given moves. The reply is review, which comes again until done. */
export interface ReviewRequest {
  type: "review";
  id?: Id;
  game?: string | null;
  variant?: Variant | null;
  rows?: number | null;
  cols?: number | null;
  k?: number | null;
  moves?: Cell[] | null;
}

export type PairingSystem = "swiss" | "round_robin" | "ladder";

/** Set up a tournament. The reply is tournament. */
export interface OrganizeRequest {
  type: "organize";
  id?: Id;
  name: string;
  system: PairingSystem;
  variant?: Variant | null;
  rows?: number | null;
  cols?: number | null;
  k?: number | null;
  clock?: TimeControl | null;
  opening?: Cell[] | null;
  rated?: boolean | null;
  opening_rule?: OpeningRule | null;
  rounds?: number | null;
  games?: number | null;
  bots?: Level[] | null;
  public?: boolean | null;
  entrants?: string[] | null;
  starts_at?: string | null;
  break_ms?: number | null;
}

/** Take part in a tournament, or come back to it. The reply is tournament. */
export interface EnterRequest {
  type: "enter";
  id?: Id;
  tournament: string;
}

/** Take no further part in a tournament. The reply is tournament. */
export interface LeaveRequest {
  type: "leave";
  id?: Id;
  tournament: string;
}

/** Look at a tournament. The reply is tournament. */
export interface TournamentRequest {
  type: "tournament";
  id?: Id;
  tournament: string;
  follow?: boolean | null;
}

export type DirectAction = "start" | "pause" | "resume" | "finish" | "remove" | "correct";

/** Run a tournament that you organize. The reply is tournament. */
export interface DirectRequest {
  type: "direct";
  id?: Id;
  tournament: string;
  action: DirectAction;
  player?: string | null;
  game?: string | null;
  points?: number[] | null;
}

export type Request = HelloRequest
  | PingRequest
  | RenameRequest
  | RegisterRequest
  | LoginRequest
  | NewTokenRequest
  | TokensRequest
  | RevokeRequest
  | ChangePasswordRequest
  | EraseMeRequest
  | PlayRequest
  | HostRequest
  | JoinRequest
  | CancelRequest
  | InviteRequest
  | InvitationRequest
  | WithdrawRequest
  | LobbyRequest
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
  | HistoryRequest
  | ChooseRequest
  | ProposeRequest
  | AnalyseRequest
  | ReviewRequest
  | OrganizeRequest
  | EnterRequest
  | LeaveRequest
  | TournamentRequest
  | DirectRequest;

export interface Person {
  id: string;
  name: string;
  handle: string | null;
  bot: Level | null;
}

export interface WelcomeMessage {
  type: "welcome";
  id?: Id;
  protocol: 1;
  player: Person;
  token: string;
  games: string[];
}

/** Who you are now. */
export interface PlayerMessage {
  type: "player";
  id?: Id;
  player: Person;
}

export interface TokenMessage {
  type: "token";
  id?: Id;
  token: string;
  token_id: string;
  label: string;
}

export interface TokenEntry {
  token_id: string;
  label: string | null;
  created_at: string | null;
  used_at: string | null;
  current: boolean;
}

export interface TokensMessage {
  type: "tokens";
  id?: Id;
  tokens: TokenEntry[];
}

export interface WaitingMessage {
  type: "waiting";
  id?: Id;
  bot_in_ms: number | null;
  room: string | null;
  link: string | null;
  seats: { x: string; o: string } | null;
}

export type InvitationState = "open" | "started" | "withdrawn" | "declined" | "expired";

export interface InvitationMessage {
  type: "invitation";
  id?: Id;
  room: string;
  link: string | null;
  state: InvitationState;
  from: Person;
  to: Person | null;
  public: boolean;
  side: Side | null;
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  clock: TimeControl | null;
  opening: Cell[];
  rated: boolean;
  opening_rule: OpeningRule;
  expires_at: string;
  game: string | null;
}

export interface Invitation {
  room: string;
  link: string | null;
  state: InvitationState;
  from: Person;
  to: Person | null;
  public: boolean;
  side: Side | null;
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  clock: TimeControl | null;
  opening: Cell[];
  rated: boolean;
  opening_rule: OpeningRule;
  expires_at: string;
  game: string | null;
}

export interface Queue {
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  clock: TimeControl | null;
  opening: Cell[];
  rated: boolean;
  opening_rule: OpeningRule;
  waiting: number;
}

export interface LobbyMessage {
  type: "lobby";
  id?: Id;
  invitations: Invitation[];
  queues: Queue[];
}

export interface Player {
  id: string;
  name: string;
  handle: string | null;
  bot: Level | null;
  online: boolean;
  forfeit_in_ms?: number;
  rating?: number;
}

export type Board = string[];

export type Reason = "line" | "full" | "resign" | "timeout" | "abandoned" | "agreed" | "aborted";

export interface Result {
  winner: Side | null;
  reason: Reason;
  line?: Cell[];
  rating_change?: { x: number; o: number };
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
  rated: boolean;
  opening_rule: OpeningRule;
  tournament: string | null;
  turn_limit_ms?: number;
  rematch?: string;
  stone?: Side;
  allowed?: Cell[];
  options?: OpeningOption[];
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
  turn_limit_ms?: number;
  stone?: Side;
  allowed?: Cell[];
  options?: OpeningOption[];
  players?: { x: Player; o: Player };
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
  delivered?: boolean;
}

/** A player of this game has a new name or handle. */
export interface RenamedMessage {
  type: "renamed";
  id?: Id;
  game: string;
  side: Side;
  player: Person;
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
  | "cannot_abort"
  | "not_allowed"
  | "handle_taken"
  | "bad_login"
  | "not_registered"
  | "no_such_player"
  | "banned"
  | "own_invitation"
  | "not_invited"
  | "game_not_over"
  | "bad_record"
  | "no_such_tournament"
  | "cannot_enter"
  | "not_organizer";

/** Tells a table's host that a player's move named an illegal cell. */
export interface RefusedMessage {
  type: "refused";
  id?: Id;
  game: string;
  side: Side;
  at: string | null;
  code: ErrorCode;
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
  rated: boolean;
  opening_rule: OpeningRule;
  tournament: string | null;
}

export interface GamesMessage {
  type: "games";
  id?: Id;
  games: Summary[];
}

export interface Rating {
  rating: number;
  deviation: number;
  games: number;
  provisional: boolean;
}

/** The body of GET /players/HANDLE. */
export interface ProfileMessage {
  type: "profile";
  id?: Id;
  player: Person;
  created_at: string | null;
  ratings: { tictactoe?: Rating; gomoku?: Rating; freestyle?: Rating; standard?: Rating; renju?: Rating; caro?: Rating };
}

export interface LeaderboardEntry {
  player: Person;
  rating: number;
  deviation: number;
  games: number;
}

/** The body of GET /leaderboard/VARIANT. */
export interface LeaderboardMessage {
  type: "leaderboard";
  id?: Id;
  variant: Variant;
  players: LeaderboardEntry[];
}

export interface AnalysisLine {
  moves: Cell[];
  win: number;
  forced_in: number | null;
}

/** The best line comes first. A finished game has none. */
export interface AnalysisMessage {
  type: "analysis";
  id?: Id;
  lines: AnalysisLine[];
  outcome?: Result;
  forbidden?: Cell[];
}

export type Verdict = "missed_win" | "losing" | "mistake";

export interface ReviewedMove {
  ply: number;
  at: Cell;
  win: number;
  best: Cell;
  line: Cell[];
  verdict: Verdict | null;
  forced_in: number | null;
}

/** The moves judged so far, in order. The field review is the same in every message about one review. */
export interface ReviewMessage {
  type: "review";
  id?: Id;
  review: string;
  game: string | null;
  done: boolean;
  plies: number;
  moves: ReviewedMove[];
}

export interface RecordResult {
  winner: Side | null;
  reason: Reason | null;
}

/** The body of the reply to POST /records. An unknown name is empty. */
export interface RecordMessage {
  type: "record";
  id?: Id;
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  opening_rule: OpeningRule;
  moves: Cell[];
  names: { x: string; o: string };
  result: RecordResult | null;
  foul?: Cell;
  warnings: string[];
}

export type TournamentState = "open" | "running" | "paused" | "finished";

export type EntrantStatus = "playing" | "absent" | "left" | "removed";

export interface Standing {
  rank: number;
  player: Person;
  status: EntrantStatus;
  score: number;
  wins: number;
  draws: number;
  losses: number;
  buchholz: number;
  berger: number;
  rating?: number;
  deviation?: number;
}

export interface Pairing {
  round: number;
  first: string;
  second: string | null;
  game: string | null;
  points: number[] | null;
}

/** Over the WebSocket the two lists have the top 20 and your own, and only the present round's pairings. GET /tournaments/ID has them whole. */
export interface TournamentMessage {
  type: "tournament";
  id?: Id;
  tournament: string;
  name: string;
  system: PairingSystem;
  state: TournamentState;
  link: string | null;
  organizer: Person;
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  clock: TimeControl | null;
  opening: Cell[];
  rated: boolean;
  opening_rule: OpeningRule;
  round: number;
  rounds: number | null;
  games: number;
  public: boolean;
  entered: number;
  break_ms: number;
  created_at: string;
  starts_at: string | null;
  next_round_at: string | null;
  standings: Standing[];
  pairings: Pairing[];
}

export interface TournamentSummary {
  tournament: string;
  name: string;
  system: PairingSystem;
  state: TournamentState;
  link: string | null;
  organizer: Person;
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  clock: TimeControl | null;
  opening: Cell[];
  rated: boolean;
  opening_rule: OpeningRule;
  round: number;
  rounds: number | null;
  games: number;
  public: boolean;
  entered: number;
  break_ms: number;
  created_at: string;
  starts_at: string | null;
  next_round_at: string | null;
}

/** The body of GET /tournaments. */
export interface TournamentsMessage {
  type: "tournaments";
  id?: Id;
  tournaments: TournamentSummary[];
}

/** The reply to the operator's create and reset_password. */
export interface PasswordMessage {
  type: "password";
  id?: Id;
  player: Person;
  password: string;
}

export interface OkMessage {
  type: "ok";
  id?: Id;
}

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
  | PlayerMessage
  | TokenMessage
  | TokensMessage
  | WaitingMessage
  | InvitationMessage
  | LobbyMessage
  | GameMessage
  | MovedMessage
  | OfferMessage
  | PresenceMessage
  | SaidMessage
  | RenamedMessage
  | RefusedMessage
  | GamesMessage
  | ProfileMessage
  | LeaderboardMessage
  | AnalysisMessage
  | ReviewMessage
  | RecordMessage
  | TournamentMessage
  | TournamentsMessage
  | PasswordMessage
  | OkMessage
  | ErrorMessage;
