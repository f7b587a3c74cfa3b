#pragma once

#include <optional>

#include "clients/connection/websocket.hpp"
#include "clients/load/context.hpp"
#include "clients/load/game_checker.hpp"

namespace inarow::load {

/// Watches a game to its end, checking that it sees each move once, and then the newest that it was shown.
class Watcher {
public:
    Watcher(Context& context, int index);

    void show(GameId game);

private:
    void handle(const Message& message, const Request* answers);
    void watch_next();

    Context& context_;
    GameChecker checker_;
    std::optional<GameId> newest_;
    std::optional<GameId> asked_;
    bool seated_ = false;
    connection::Client client_;
};

/// Asks to watch every game that it is shown, and reads nothing.
class StalledWatcher {
public:
    StalledWatcher(Context& context, int index, GameId first_game);

    void show(GameId game);

private:
    Context& context_;
    bool open_ = false;
    connection::WebSocket socket_;
};

}  // namespace inarow::load
