#pragma once

#include <optional>

#include "clients/connection/websocket.hpp"
#include "clients/load/stage.hpp"
#include "clients/load/tracker.hpp"

namespace inarow::load {

/// Watches a game to its end, checking that it sees each move once, and then the newest that it was shown.
class Watcher {
public:
    Watcher(Stage& stage, int index);

    void show(GameId game);

private:
    void hear(const Message& message, const Request* answers);
    void watch_next();

    Stage& stage_;
    Tracker tracker_;
    std::optional<GameId> newest_;
    std::optional<GameId> asked_;
    bool seated_ = false;
    Client client_;
};

/// Asks to watch every game that it is shown, and reads nothing.
class StalledWatcher {
public:
    StalledWatcher(Stage& stage, int index, GameId first_game);

    void show(GameId game);

private:
    Stage& stage_;
    bool open_ = false;
    WebSocket socket_;
};

}  // namespace inarow::load
