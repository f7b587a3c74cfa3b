#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/fields.hpp"
#include "protocol/text.hpp"

namespace inarow {
namespace {

using json::Field;

constexpr std::size_t max_room_bytes = 32;

/// Call it after reading the other fields, so that a malformed request is always a `bad_request`.
GameId read_wanted_game(const Field& field) {
    if (const auto id = parse_game_id(field.string())) return *id;
    throw json::Refusal{
        {.code = ErrorCode::NoSuchGame, .message = "There is no game " + json::quote(field.string()) + "."}};
}

std::string checked_text(const Field& field, std::string_view text, std::size_t longest) {
    if (!is_printable(field.string())) field.refuse("may not hold control or direction-override characters");
    if (const std::size_t length = count_code_points(text); length < 1 || length > longest) {
        field.refuse("must be 1 to " + std::to_string(longest) + " characters long, not " + std::to_string(length));
    }
    return std::string(text);
}

std::string read_name(const Field& field) {
    return checked_text(field, trim_spaces(field.string()), max_name_code_points);
}

std::string read_room(const Field& field) {
    std::string room = fold_typed(field.string());
    if (room.empty() || room.size() > max_room_bytes ||
        room.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        field.refuse("must be 1 to 32 ASCII letters, digits, '-' or '_', not " + json::quote(field.string()));
    }
    return room;
}

Millis read_duration(const Field& field, Millis least, Millis most) {
    const Millis time = field.millis();
    if (time < least || time > most) {
        field.refuse("must be from " + std::to_string(least.count()) + " to " + std::to_string(most.count()));
    }
    return time;
}

TimeControl read_time_control(const Field& clock) {
    using namespace std::chrono_literals;
    clock.allow({"initial_ms", "increment_ms"});
    TimeControl control{.initial = read_duration(clock["initial_ms"], 100ms, 3h)};
    if (const Field increment = clock["increment_ms"]) control.increment = read_duration(increment, 0ms, 3min);
    return control;
}

Rules read_wanted_rules(const Field& fields) {
    Rules rules = default_rules(fields["variant"].maybe(&Field::word<Variant>).value_or(Variant::TicTacToe));
    rules.rows = fields["rows"].maybe(&Field::count).value_or(rules.rows);
    rules.cols = fields["cols"].maybe(&Field::count).value_or(rules.cols);
    rules.k = fields["k"].maybe(&Field::count).value_or(rules.k);
    if (auto problem = find_problem(rules)) {
        throw json::Refusal{{.code = ErrorCode::BadRequest, .message = problem->message, .field = problem->field}};
    }
    return rules;
}

std::vector<Cell> read_opening(const Field& field, const Rules& rules) {
    Position position(rules);
    for (const Cell cell : field.cells()) {
        const auto refuse = [&](const char* why) {
            field.refuse("has " + to_string(cell) + " as move " + std::to_string(position.ply().next().count) + why);
        };
        const Legality legality = position.legality(cell);
        if (legality == Legality::OffBoard) refuse(", which is off the board");
        if (legality == Legality::Occupied) refuse(", which is taken");
        if (legality == Legality::Forbidden) refuse(", which renju forbids");
        position.play(cell);
        if (position.outcome()) field.refuse("ends the game, at " + to_string(cell));
    }
    return position.moves();
}

Settings read_settings(const Field& fields) {
    Settings settings;
    settings.rules = read_wanted_rules(fields);
    settings.clock = fields["clock"].maybe(read_time_control);
    if (const Field opening = fields["opening"]) settings.opening = read_opening(opening, settings.rules);
    return settings;
}

bool names_a_setting(const Field& fields) {
    return fields["variant"] || fields["rows"] || fields["cols"] || fields["k"] || fields["clock"] || fields["opening"];
}

Request read_hello(const Field& fields) {
    fields.allow({"name", "token"});
    request::Hello hello;
    hello.name = fields["name"].maybe(read_name);
    hello.token = fields["token"].maybe(&Field::string);
    return hello;
}

Request read_play(const Field& fields) {
    fields.allow({"variant", "rows", "cols", "k", "opponent", "room", "level", "side", "clock", "opening"});
    request::Play play;
    play.room = fields["room"].maybe(read_room);
    play.opponent =
        fields["opponent"].maybe(&Field::word<Opponent>).value_or(play.room ? Opponent::Friend : Opponent::Anyone);
    play.level = fields["level"].maybe(&Field::word<Level>).value_or(Level::Random);
    play.side = fields["side"].maybe(&Field::word<Side>);
    if (!play.room || names_a_setting(fields)) play.settings = read_settings(fields);

    const bool bot_may_come = play.opponent == Opponent::Anyone || play.opponent == Opponent::Bot;
    const bool queues = play.opponent == Opponent::Anyone || play.opponent == Opponent::Human;
    if (play.room && play.opponent != Opponent::Friend) fields["room"].refuse("goes only with the opponent friend");
    if (fields["level"] && !bot_may_come) fields["level"].refuse("goes only with the opponent anyone or bot");
    if (queues && play.side) fields["side"].refuse("goes only with the opponent bot or friend");
    if (queues && !play.settings->opening.empty())
        fields["opening"].refuse("goes only with the opponent bot or friend");
    return play;
}

Request read_host(const Field& fields) {
    fields.allow({"variant", "rows", "cols", "k", "clock", "opening"});
    return request::Host{read_settings(fields)};
}

Request read_join(const Field& fields) {
    fields.allow({"room"});
    return request::Join{read_room(fields["room"])};
}

Cell read_move_cell(const Field& fields) {
    const Field at = fields["at"];
    const Field row = fields["row"];
    const Field col = fields["col"];
    if (!row && !col) {
        if (!at) at.refuse("is missing: name a cell, or give 'row' and 'col'");
        return at.cell();
    }
    if (at) (row ? row : col).refuse("cannot be given together with 'at'");
    return {.row = row.count() - 1, .col = col.count() - 1};
}

Request read_move(const Field& fields) {
    fields.allow({"game", "at", "ply", "row", "col"});
    request::Move move{.at = read_move_cell(fields)};
    if (const Field ply = fields["ply"]) move.ply = Ply{ply.count()};
    move.game = fields["game"].maybe(read_wanted_game);
    return move;
}

Request read_resign(const Field& fields) {
    fields.allow({"game"});
    return request::Resign{fields["game"].maybe(read_wanted_game)};
}

template <class AboutOffer>
Request read_about_offer(const Field& fields) {
    fields.allow({"game", "what"});
    const auto what = fields["what"].word<OfferKind>();
    return AboutOffer{.game = fields["game"].maybe(read_wanted_game), .what = what};
}

Request read_say(const Field& fields) {
    fields.allow({"game", "text"});
    std::string text = checked_text(fields["text"], fields["text"].string(), max_chat_code_points);
    return request::Say{.game = fields["game"].maybe(read_wanted_game), .text = std::move(text)};
}

template <class AboutWatching>
Request read_about_watching(const Field& fields) {
    fields.allow({"game"});
    return AboutWatching{read_wanted_game(fields["game"])};
}

template <class Bare>
Request read_bare(const Field& fields) {
    fields.allow({});
    return Bare{};
}

Request read_history(const Field& fields) {
    fields.allow({"before"});
    return request::History{fields["before"].maybe(read_wanted_game)};
}

struct RequestReader {
    std::string_view type;
    Request (*read)(const Field&);
};

constexpr auto request_readers = std::to_array<RequestReader>({
    {"move", read_move},
    {"hello", read_hello},
    {"play", read_play},
    {"host", read_host},
    {"join", read_join},
    {"cancel", read_bare<request::Cancel>},
    {"resign", read_resign},
    {"offer", read_about_offer<request::Offer>},
    {"accept", read_about_offer<request::Accept>},
    {"decline", read_about_offer<request::Decline>},
    {"say", read_say},
    {"watch", read_about_watching<request::Watch>},
    {"unwatch", read_about_watching<request::Unwatch>},
    {"list", read_bare<request::List>},
    {"history", read_history},
});
static_assert(request_readers.size() == std::variant_size_v<Request>);

Request read_request(const Field& fields) {
    const Field type = fields["type"];
    const auto reader = std::ranges::find(request_readers, type.string(), &RequestReader::type);
    if (reader != request_readers.end()) return reader->read(fields);
    std::string types;
    for (const RequestReader& each : request_readers) types.append(types.empty() ? "" : ", ").append(each.type);
    type.refuse("must be one of " + types + ", not " + json::quote(type.string()));
}

void check_document(const json::Document& document) {
    const auto refuse = [](const std::string& complaint) {
        throw json::Refusal{{.code = ErrorCode::BadJson, .message = "The message " + complaint + "."}};
    };
    if (document.fault == json::Fault::Syntax) refuse("is not JSON in UTF-8: " + document.detail);
    if (document.root.kind != json::Kind::Object) refuse(R"(must be one JSON object, such as {"type":"play"})");
    if (document.fault == json::Fault::TooDeep) refuse("is nested deeper than " + std::to_string(json::max_depth));
    if (document.fault == json::Fault::HugeNumber) Field(nullptr, "", document.detail).refuse("is out of range");
}

}  // namespace

DecodedRequest decode_request(std::string_view text) {
    const json::Document document = json::read(text);
    DecodedRequest decoded{.id = json::read_id(document.root)};
    try {
        check_document(document);
        const Field fields(&document.root, "", "");
        if (!decoded.id && fields["id"]) fields["id"].refuse("must be one integer, or one string of up to 64 bytes");
        decoded.content = read_request(fields);
    } catch (json::Refusal& refusal) {
        decoded.content = std::move(refusal.error);
    }
    return decoded;
}

}  // namespace inarow
