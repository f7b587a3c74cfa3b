#include "clients/load/watcher.hpp"

#include <string>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/text.hpp"

namespace inarow::load {

Watcher::Watcher(Stage& stage, int index)
    : stage_(stage),
      tracker_(stage.plan.rules, std::nullopt),
      client_(stage.loop, stage.plan.connection_to(stage.plan.same_server ? 0 : index),
              {.on_message = [this](const Message& message, const Request* answers) { hear(message, answers); },
               .on_trouble = [this](Trouble trouble, const std::string&) { stage_.note(trouble); },
               .on_end = [this](const Farewell& farewell) { stage_.fail("cannot watch: " + farewell.reason); }}) {}

void Watcher::show(GameId game) {
    newest_ = game;
    watch_next();
}

void Watcher::hear(const Message& message, const Request* answers) {
    Fault fault;
    if (const auto* moved = std::get_if<message::Moved>(&message)) {
        fault = tracker_.follow(*moved);
        ++stage_.report.watched_moves;
    } else if (const auto* game = std::get_if<message::Game>(&message)) {
        fault = tracker_.follow(*game, answers != nullptr);
        if (!std::exchange(seated_, true)) ++stage_.ready;
    } else if (const auto* error = std::get_if<message::Error>(&message)) {
        stage_.fail("cannot watch: " + printable(error->message));
    }
    if (fault) stage_.fail("for a watcher, " + std::string(*fault));
    watch_next();
}

void Watcher::watch_next() {
    if (tracker_.in_play() || !client_.settled() || asked_ == newest_) return;
    asked_ = newest_;
    client_.send(request::Watch{*asked_});
}

StalledWatcher::StalledWatcher(Stage& stage, int index, GameId first_game)
    : stage_(stage),
      socket_(stage.loop, stage.plan.connection_to(stage.plan.same_server ? 0 : index).servers.front(),
              stage.plan.ca_file,
              {.on_open =
                   [this, first_game] {
                       open_ = true;
                       ++stage_.ready;
                       socket_.stop_reading();
                       show(first_game);
                   },
               .on_text = [](std::string_view) {},
               .on_hangup =
                   [this](const Hangup& hangup) {
                       if (!open_) return stage_.fail("cannot watch: " + hangup.reason);
                       ++stage_.report.dropped_watchers;
                   }}) {}

void StalledWatcher::show(GameId game) {
    if (open_) socket_.send(encode_request(request::Watch{game}));
}

}  // namespace inarow::load
