#include "clients/bridge/bridge.hpp"

#include <csignal>
#include <cstdlib>
#include <map>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "clients/bridge/challenges.hpp"
#include "clients/bridge/entry.hpp"
#include "clients/bridge/log.hpp"
#include "clients/bridge/player.hpp"
#include "clients/match/errors.hpp"
#include "protocol/words.hpp"

namespace inarow::bridge {
namespace {

/// Owns the thread that plays one game.
struct GameThread {
    GameThread(connection::EventLoop& loop, const message::Game& game, std::function<void(Request)> send)
        : live(game, std::move(send), stop.get_token()),
          opponent(name_of(game.players[other(*game.you)])),
          overtime(loop) {}
    GameThread(const GameThread&) = delete;
    GameThread& operator=(const GameThread&) = delete;
    ~GameThread() { stop.request_stop(); }

    std::stop_source stop;
    LiveGame live;
    std::string opponent;
    bool over = false;
    connection::Timer overtime;
    std::jthread thread;
};

class Bridge {
public:
    explicit Bridge(const Options& options)
        : options_(options),
          client_(loop_, options.client,
                  {.on_message = [this](const Message& message, const Request* answers) { receive(message, answers); },
                   .on_retry = [](auto, const std::string& reason) { warn(reason + "; trying again"); },
                   .on_end = [this](const connection::Termination& termination) { disconnected(termination); }}) {
        if (options.tournament) {
            entry_.emplace(loop_, client_, options, [this](std::exception_ptr failure) { finish(std::move(failure)); });
        } else {
            challenges_.emplace(loop_, client_, options, [this] { return has_room(); });
        }
    }

    int run() {
        // The games are not resigned, so that a bridge that is started again soon can take them up.
        loop_.on_signals({SIGINT, SIGTERM}, [this](int number) {
            status_ = 128 + number;
            loop_.stop();
        });
        loop_.run();
        if (failure_) std::rethrow_exception(failure_);
        return status_;
    }

private:
    [[nodiscard]] bool has_room() const { return games_.size() < options_.max_games; }
    [[nodiscard]] std::string server() const { return to_string(options_.client.servers.front()); }

    void receive(const Message& message, const Request* answers) {
        if (const auto* welcome = std::get_if<message::Welcome>(&message)) {
            me_ = welcome->player;
            tell(fmt::format("Online as {} on {}", name_of(me_), server()));
            if (challenges_ && !me_.handle) warn("nobody can challenge this player, since a guest has no handle");
        }
        const auto* offer = std::get_if<message::Offer>(&message);
        if (offer != nullptr && offer->what == OfferKind::Rematch) return answer_rematch(*offer);
        route(message, answers);
        if (entry_) entry_->receive(message, answers);
        if (challenges_) challenges_->receive(message, answers);
    }

    void answer_rematch(const message::Offer& offer) {
        if (offer.state != OfferState::Open) return;
        // The game that has just ended may still have its thread.
        const bool accepted = challenges_ && (has_room() || games_.contains(offer.game));
        client_.send(accepted ? Request(request::Accept{offer.game, offer.what})
                              : request::Decline{offer.game, offer.what});
    }

    void route(const Message& message, const Request* answers) {
        std::optional<GameId> id = game_of(message);
        if (!id && answers != nullptr) id = game_of(*answers);
        if (!id) return;
        const auto* game = std::get_if<message::Game>(&message);
        const auto found = games_.find(*id);
        if (found == games_.end()) {
            if (game != nullptr && game->you && !game->result) start(*game);
            return;
        }
        GameThread& playing = found->second;
        playing.live.deliver(message, answers);
        if (game != nullptr) note_end(playing, *game);
        if (const auto* moved = std::get_if<message::Moved>(&message)) note_end(playing, *moved);
        const auto* error = std::get_if<message::Error>(&message);
        if (error != nullptr && error->code == ErrorCode::NoSuchGame) playing.stop.request_stop();
    }

    void start(const message::Game& game) {
        const auto send = [this](Request request) {
            loop_.post([this, request = std::move(request)] { client_.send(request); });
        };
        GameThread& playing = games_.try_emplace(game.game, loop_, game, send).first->second;
        tell(fmt::format("Game {} against {}: playing {}", to_string(game.game), playing.opponent,
                         word_for(game.rules.variant)));
        playing.thread = std::jthread([this, &playing, id = game.game, me = me_] {
            try {
                play_game(playing.live, options_, me);
            } catch (const std::exception& error) {
                if (!playing.stop.stop_requested()) warn(fmt::format("game {}: {}", to_string(id), error.what()));
            }
            loop_.post([this, id] { remove(id); });
        });
    }

    static void note_end(GameThread& playing, const auto& state) {
        if (!state.result || std::exchange(playing.over, true)) return;
        const Result& result = *state.result;
        const char* verdict = result.winner                      ? (result.winner == state.you ? "won" : "lost")
                              : result.reason == Reason::Aborted ? "no result"
                                                                 : "drawn";
        tell(fmt::format("Game {} against {}: {} ({})", to_string(state.game), playing.opponent, verdict,
                         word_for(result.reason)));
        // A player has a second to exit, but one that is still thinking would not notice the end.
        playing.overtime.start(std::chrono::seconds(2), [&playing] { playing.stop.request_stop(); });
    }

    void remove(GameId id) {
        games_.erase(id);
        if (challenges_) challenges_->advance();
        close_if_finished();
    }

    /// The games in play are played out first.
    void finish(std::exception_ptr failure) {
        finished_ = true;
        failure_ = std::move(failure);
        close_if_finished();
    }

    void close_if_finished() {
        if (finished_ && games_.empty()) client_.close();
    }

    void disconnected(const connection::Termination& termination) {
        using enum connection::Termination::Cause;
        loop_.stop();
        if (termination.cause == Closed) return;
        if (termination.cause == UnknownToken) {
            throw match::UsageError(fmt::format("{} does not accept INAROW_TOKEN: {}", server(), termination.reason));
        }
        if (termination.cause == Replaced) throw std::runtime_error("another program has connected with this token");
        throw std::runtime_error(fmt::format("cannot play on {}: {}", server(), termination.reason));
    }

    const Options& options_;
    connection::EventLoop loop_;
    connection::Client client_;
    message::Person me_;
    std::optional<Entry> entry_;
    std::optional<Challenges> challenges_;
    std::map<GameId, GameThread> games_;
    bool finished_ = false;
    std::exception_ptr failure_;
    int status_ = EXIT_SUCCESS;
};

}  // namespace

int run_bridge(const Options& options) {
    return Bridge(options).run();
}

}  // namespace inarow::bridge
