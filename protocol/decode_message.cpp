#include <cstddef>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/fields.hpp"

namespace inarow {
namespace {

using json::Field;

GameId read_game_id(const Field& field) {
    if (const auto id = parse_game_id(field.string())) return *id;
    field.refuse("is no game id");
}

PlayerId read_player_id(const Field& field) {
    if (const auto id = parse_player_id(field.string())) return *id;
    field.refuse("is no player id");
}

std::optional<Side> read_side_or_null(const Field& field) {
    return field.maybe(&Field::word<Side>);
}

Reason read_reason(const Field& field, std::optional<Side> winner) {
    return parse_word<Reason>(field.string()).value_or(winner ? Reason::Abandoned : Reason::Aborted);
}

Rules read_rules(const Field& fields) {
    const Rules rules{fields["variant"].word<Variant>(), fields["rows"].count(), fields["cols"].count(),
                      fields["k"].count()};
    if (const auto problem = find_problem(rules)) fields[problem->field].refuse("is out of range");
    return rules;
}

message::Player read_player(const Field& fields) {
    message::Player player{.id = read_player_id(fields["id"]), .online = fields["online"].boolean()};
    player.name = fields["name"].string();
    player.forfeit_in = fields["forfeit_in_ms"].maybe(&Field::millis);
    if (const Field bot = fields["bot"]) player.bot = parse_word<Level>(bot.string()).value_or(Level::Max);
    return player;
}

BySide<message::Player> read_players(const Field& fields) {
    BySide<message::Player> players;
    for (const Side side : both_sides) players[side] = read_player(fields[word_for(side)]);
    return players;
}

message::Board read_board(const Field& field) {
    message::Board board;
    for (const std::string_view row : field.list([](const Field& each) { return std::string_view(each.string()); })) {
        if (board.cells.empty()) board.cols = static_cast<int>(row.size());
        if (std::cmp_not_equal(row.size(), board.cols)) field.refuse("has rows of different lengths");
        board.cells += row;
    }
    if (board.cells.empty() || board.cells.find_first_not_of(".xo") != std::string::npos) field.refuse("is no board");
    return board;
}

Cell read_cell_on(const message::Board& board, const Field& field) {
    const Cell cell = field.cell();
    const int rows = static_cast<int>(board.cells.size()) / board.cols;
    if (cell.row < 0 || cell.row >= rows || cell.col < 0 || cell.col >= board.cols) field.refuse("is off the board");
    return cell;
}

std::vector<Cell> read_cells_on(const message::Board& board, const Field& field) {
    return field.list([&](const Field& each) { return read_cell_on(board, each); });
}

message::Clock read_clock(const Field& fields) {
    return {.left = {fields["x_ms"].millis(), fields["o_ms"].millis()},
            .control = {fields["initial_ms"].millis(), fields["increment_ms"].millis()}};
}

/// What `game` and `moved` have in common.
template <class State>
State read_state(const Field& fields) {
    State state;
    state.game = read_game_id(fields["game"]);
    state.you = read_side_or_null(fields["you"]);
    state.board = read_board(fields["board"]);
    state.turn = read_side_or_null(fields["turn"]);
    state.clock = fields["clock"].maybe(read_clock);
    if (const Field forbidden = fields["forbidden"]) state.forbidden = read_cells_on(state.board, forbidden);
    if (const Field result = fields["result"]) {
        const auto winner = read_side_or_null(result["winner"]);
        state.result = Result{.winner = winner, .reason = read_reason(result["reason"], winner)};
        if (const Field line = result["line"]) state.result->line = read_cells_on(state.board, line);
    }
    return state;
}

message::Moved read_moved(const Field& fields) {
    auto moved = read_state<message::Moved>(fields);
    moved.ply = {fields["ply"].count()};
    moved.side = fields["side"].word<Side>();
    moved.at = read_cell_on(moved.board, fields["at"]);
    return moved;
}

message::Game read_game(const Field& fields) {
    auto game = read_state<message::Game>(fields);
    game.rules = read_rules(fields);
    game.players = read_players(fields["players"]);
    game.moves = read_cells_on(game.board, fields["moves"]);
    if (game.board.cols != game.rules.cols ||
        std::cmp_not_equal(game.board.cells.size(), game.rules.rows * game.rules.cols)) {
        fields["board"].refuse("is not of the game's size");
    }
    return game;
}

message::Welcome read_welcome(const Field& fields) {
    message::Welcome welcome{.player = read_player_id(fields["player"]["id"])};
    welcome.name = fields["player"]["name"].string();
    welcome.token = fields["token"].string();
    welcome.games = fields["games"].list(read_game_id);
    return welcome;
}

message::Waiting read_waiting(const Field& fields) {
    message::Waiting waiting{.bot_in = fields["bot_in_ms"].maybe(&Field::millis)};
    waiting.room = fields["room"].maybe(&Field::string);
    waiting.link = fields["link"].maybe(&Field::string);
    if (const Field seats = fields["seats"]) waiting.seats = {seats["x"].string(), seats["o"].string()};
    return waiting;
}

message::Offer read_offer(const Field& fields) {
    return {read_game_id(fields["game"]), fields["what"].word<OfferKind>(), fields["side"].word<Side>(),
            fields["state"].word<OfferState>()};
}

message::Presence read_presence(const Field& fields) {
    return {read_game_id(fields["game"]), fields["side"].word<Side>(), fields["online"].boolean(),
            fields["forfeit_in_ms"].maybe(&Field::millis)};
}

message::Said read_said(const Field& fields) {
    return {read_game_id(fields["game"]), fields["side"].word<Side>(), fields["text"].string()};
}

message::Summary read_summary(const Field& fields) {
    message::Summary summary{.game = read_game_id(fields["game"]), .rules = read_rules(fields)};
    summary.players = read_players(fields["players"]);
    summary.ply = {fields["ply"].count()};
    summary.winner = read_side_or_null(fields["winner"]);
    if (const Field reason = fields["reason"]) summary.reason = read_reason(reason, summary.winner);
    return summary;
}

message::Error read_error(const Field& fields) {
    message::Error error{.code = parse_word<ErrorCode>(fields["code"].string()).value_or(ErrorCode::Unknown)};
    error.message = fields["message"].string();
    error.field = fields["field"].maybe(&Field::string);
    if (const Field rule = fields["rule"]) error.rule = parse_word<Foul>(rule.string());
    error.retry_after = fields["retry_after_ms"].maybe(&Field::millis);
    return error;
}

Message read_message(const Field& fields) {
    const std::string_view type = fields["type"].string();
    if (type == "moved") return read_moved(fields);
    if (type == "game") return read_game(fields);
    if (type == "welcome") return read_welcome(fields);
    if (type == "waiting") return read_waiting(fields);
    if (type == "offer") return read_offer(fields);
    if (type == "presence") return read_presence(fields);
    if (type == "said") return read_said(fields);
    if (type == "games") return message::Games{fields["games"].list(read_summary)};
    if (type == "ok") return message::Ok{};
    if (type == "error") return read_error(fields);
    fields["type"].refuse("is not known");
}

}  // namespace

std::optional<DecodedMessage> decode_message(std::string_view text) {
    const json::Document document = json::read(text);
    // Only a field that a newer server added can lie too deep.
    if (document.fault != json::Fault::None && document.fault != json::Fault::TooDeep) return std::nullopt;
    try {
        Message content = read_message(Field(&document.root, "", ""));
        return DecodedMessage{.id = json::read_id(document.root), .content = std::move(content)};
    } catch (const json::Refusal&) {
        return std::nullopt;
    }
}

}  // namespace inarow
