#include <cstdint>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/json_writer.hpp"

namespace inarow {
namespace {

void write_settings(json::Writer& out, const Settings& settings) {
    out.rules_fields(settings.rules);
    if (settings.clock) {
        out.key("clock").object([&] {
            out.field("initial_ms", settings.clock->initial);
            out.field("increment_ms", settings.clock->increment);
        });
    }
    if (!settings.opening.empty()) out.field("opening", settings.opening);
}

void write_offer_request(json::Writer& out, std::string_view type, std::optional<GameId> game, OfferKind what) {
    out.key("type").plain(type);
    out.field_if("game", game);
    out.field("what", what);
}

void write_request(json::Writer& out, const request::Hello& hello) {
    out.key("type").plain("hello");
    out.field_if("name", hello.name);
    out.field_if("token", hello.token);
}

void write_request(json::Writer& out, const request::Play& play) {
    out.key("type").plain("play");
    if (play.settings) write_settings(out, *play.settings);
    // Spelled out, these defaults would be out of place beside a room or a person.
    if (play.opponent != Opponent::Anyone) out.field("opponent", play.opponent);
    if (play.level != Level::Random) out.field("level", play.level);
    out.field_if("room", play.room);
    out.field_if("side", play.side);
}

void write_request(json::Writer& out, const request::Host& host) {
    out.key("type").plain("host");
    write_settings(out, host.settings);
}

void write_request(json::Writer& out, const request::Join& join) {
    out.key("type").plain("join");
    out.field("room", join.room);
}

void write_request(json::Writer& out, const request::Cancel& /*cancel*/) {
    out.key("type").plain("cancel");
}

void write_request(json::Writer& out, const request::Move& move) {
    out.key("type").plain("move");
    out.field_if("game", move.game);
    const auto on_some_board = [](int index) { return index >= 0 && index < max_board_side; };
    if (on_some_board(move.at.row) && on_some_board(move.at.col)) {
        out.field("at", move.at);
    } else {
        out.key("row").integer(std::int64_t{move.at.row} + 1);
        out.key("col").integer(std::int64_t{move.at.col} + 1);
    }
    out.field_if("ply", move.ply);
}

void write_request(json::Writer& out, const request::Resign& resign) {
    out.key("type").plain("resign");
    out.field_if("game", resign.game);
}

void write_request(json::Writer& out, const request::Offer& offer) {
    write_offer_request(out, "offer", offer.game, offer.what);
}

void write_request(json::Writer& out, const request::Accept& accept) {
    write_offer_request(out, "accept", accept.game, accept.what);
}

void write_request(json::Writer& out, const request::Decline& decline) {
    write_offer_request(out, "decline", decline.game, decline.what);
}

void write_request(json::Writer& out, const request::Say& say) {
    out.key("type").plain("say");
    out.field_if("game", say.game);
    out.field("text", say.text);
}

void write_request(json::Writer& out, const request::Watch& watch) {
    out.key("type").plain("watch");
    out.field("game", watch.game);
}

void write_request(json::Writer& out, const request::Unwatch& unwatch) {
    out.key("type").plain("unwatch");
    out.field("game", unwatch.game);
}

void write_request(json::Writer& out, const request::List& /*list*/) {
    out.key("type").plain("list");
}

void write_request(json::Writer& out, const request::History& history) {
    out.key("type").plain("history");
    out.field_if("before", history.before);
}

}  // namespace

std::string encode_request(const Request& request, const std::optional<RequestId>& id) {
    json::Writer out(128);
    out.object([&] { std::visit([&](const auto& content) { write_request(out, content); }, request); });
    std::string encoded = std::move(out).finish();
    if (id) add_id(encoded, *id);
    return encoded;
}

}  // namespace inarow
