#include "clients/load/watcher.hpp"

#include <string>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/text.hpp"

namespace inarow::load {

Watcher::Watcher(Context& context, int index)
    : context_(context),
      checker_(context.plan.rules, std::nullopt),
      client_(context.loop, context.plan.connection_to(context.plan.same_server ? 0 : index),
              {.on_message = [this](const Message& message, const Request* answers) { handle(message, answers); },
               .on_retry = [this](connection::RetryCause cause, const std::string&) { context_.count_retry(cause); },
               .on_end =
                   [this](const connection::Termination& termination) {
                       context_.fail("cannot watch: " + termination.reason);
                   }}) {}

void Watcher::show(GameId game) {
    newest_ = game;
    watch_next();
}

void Watcher::handle(const Message& message, const Request* answers) {
    Fault fault;
    if (const auto* moved = std::get_if<message::Moved>(&message)) {
        fault = checker_.follow(*moved);
        ++context_.report.watched_moves;
    } else if (const auto* game = std::get_if<message::Game>(&message)) {
        fault = checker_.follow(*game, answers != nullptr);
        if (!std::exchange(seated_, true)) ++context_.ready;
    } else if (const auto* error = std::get_if<message::Error>(&message)) {
        context_.fail("cannot watch: " + printable(error->message));
    }
    if (fault) context_.fail("for a watcher, " + std::string(*fault));
    watch_next();
}

void Watcher::watch_next() {
    if (checker_.in_play() || !client_.all_answered() || asked_ == newest_) return;
    asked_ = newest_;
    client_.send(request::Watch{*asked_});
}

StalledWatcher::StalledWatcher(Context& context, int index, GameId first_game)
    : context_(context),
      socket_(context.loop, context.plan.connection_to(context.plan.same_server ? 0 : index).servers.front(),
              context.plan.ca_file,
              {.on_open =
                   [this, first_game] {
                       open_ = true;
                       ++context_.ready;
                       socket_.stop_reading();
                       show(first_game);
                   },
               .on_text = [](std::string_view) {},
               .on_close =
                   [this](const connection::CloseReason& closed) {
                       if (!open_) return context_.fail("cannot watch: " + closed.reason);
                       ++context_.report.dropped_watchers;
                   }}) {}

void StalledWatcher::show(GameId game) {
    if (open_) socket_.send(encode_request(request::Watch{game}));
}

}  // namespace inarow::load
