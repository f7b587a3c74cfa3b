#include <cstddef>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/json_writer.hpp"

namespace inarow {
namespace {

void write_board(json::Writer& out, const message::Board& board) {
    const std::string_view cells = board.cells;
    const auto cols = static_cast<std::size_t>(board.cols);
    out.key("board").array([&] {
        for (std::size_t start = 0; cols > 0 && start < cells.size(); start += cols)
            out.plain(cells.substr(start, cols));
    });
}

void write_result(json::Writer& out, const std::optional<Result>& result) {
    out.key("result");
    if (!result) return out.null();
    out.object([&] {
        out.field("winner", result->winner);
        out.field("reason", result->reason);
        if (result->reason == Reason::Line) out.field("line", result->line);
    });
}

void write_clock(json::Writer& out, const std::optional<message::Clock>& clock) {
    out.key("clock");
    if (!clock) return out.null();
    out.object([&] {
        out.field("x_ms", clock->left.x);
        out.field("o_ms", clock->left.o);
        out.field("initial_ms", clock->control.initial);
        out.field("increment_ms", clock->control.increment);
    });
}

void write_players(json::Writer& out, const BySide<message::Player>& players) {
    out.key("players").object([&] {
        for (const Side side : both_sides) {
            out.key(word_for(side)).object([&] {
                out.field("id", players[side].id);
                out.field("name", players[side].name);
                out.field("bot", players[side].bot);
                out.field("online", players[side].online);
                out.field_if("forfeit_in_ms", players[side].forfeit_in);
            });
        }
    });
}

void write_message(json::Writer& out, const message::Welcome& welcome) {
    out.key("type").plain("welcome");
    out.field("protocol", protocol_version);
    out.key("player").object([&] {
        out.field("id", welcome.player);
        out.field("name", welcome.name);
    });
    out.field("token", welcome.token);
    out.field("games", welcome.games);
}

void write_message(json::Writer& out, const message::Waiting& waiting) {
    out.key("type").plain("waiting");
    out.field("bot_in_ms", waiting.bot_in);
    out.field("room", waiting.room);
    out.field("link", waiting.link);
    out.key("seats");
    if (!waiting.seats) return out.null();
    out.object([&] {
        out.field("x", waiting.seats->x);
        out.field("o", waiting.seats->o);
    });
}

void write_message(json::Writer& out, const message::Game& game) {
    out.key("type").plain("game");
    out.field("game", game.game);
    out.rules_fields(game.rules);
    write_players(out, game.players);
    out.field("you", game.you);
    out.field("moves", game.moves);
    write_board(out, game.board);
    out.field("turn", game.turn);
    write_result(out, game.result);
    write_clock(out, game.clock);
    out.field_if("forbidden", game.forbidden);
}

void write_message(json::Writer& out, const message::Moved& moved) {
    out.key("type").plain("moved");
    out.field("game", moved.game);
    out.field("ply", moved.ply);
    out.field("side", moved.side);
    out.field("at", moved.at);
    out.field("you", moved.you);
    write_board(out, moved.board);
    out.field("turn", moved.turn);
    write_result(out, moved.result);
    if (moved.clock) write_clock(out, moved.clock);
    out.field_if("forbidden", moved.forbidden);
}

void write_message(json::Writer& out, const message::Offer& offer) {
    out.key("type").plain("offer");
    out.field("game", offer.game);
    out.field("what", offer.what);
    out.field("side", offer.side);
    out.field("state", offer.state);
}

void write_message(json::Writer& out, const message::Presence& presence) {
    out.key("type").plain("presence");
    out.field("game", presence.game);
    out.field("side", presence.side);
    out.field("online", presence.online);
    out.field("forfeit_in_ms", presence.forfeit_in);
}

void write_message(json::Writer& out, const message::Said& said) {
    out.key("type").plain("said");
    out.field("game", said.game);
    out.field("side", said.side);
    out.field("text", said.text);
}

void write_message(json::Writer& out, const message::Games& games) {
    out.key("type").plain("games");
    out.key("games").array([&] {
        for (const message::Summary& summary : games.games) {
            out.object([&] {
                out.field("game", summary.game);
                out.rules_fields(summary.rules);
                write_players(out, summary.players);
                out.field("ply", summary.ply);
                out.field("winner", summary.winner);
                out.field("reason", summary.reason);
            });
        }
    });
}

void write_message(json::Writer& out, const message::Ok& /*ok*/) {
    out.key("type").plain("ok");
}

void write_message(json::Writer& out, const message::Error& error) {
    out.key("type").plain("error");
    out.field("code", error.code);
    out.field("message", error.message);
    out.field_if("field", error.field);
    out.field_if("rule", error.rule);
    out.field_if("retry_after_ms", error.retry_after);
}

/// Enough that a usual `moved`, and then its id, take one allocation.
std::size_t expected_message_bytes(const Message& message) {
    const auto* moved = std::get_if<message::Moved>(&message);
    return moved != nullptr ? 320 + moved->board.cells.size() * 5 / 4 : 768;
}

}  // namespace

std::string encode_message(const Message& message) {
    json::Writer out(expected_message_bytes(message));
    out.object([&] { std::visit([&](const auto& content) { write_message(out, content); }, message); });
    return std::move(out).finish();
}

void add_id(std::string& encoded, const RequestId& id) {
    encoded.pop_back();
    encoded.append(",\"id\":").append(id.json).push_back('}');
}

}  // namespace inarow
