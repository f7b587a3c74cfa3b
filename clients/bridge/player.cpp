#include "clients/bridge/player.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "clients/bridge/log.hpp"
#include "clients/bridge/script_process.hpp"
#include "clients/match/built_in.hpp"
#include "clients/match/engine_process.hpp"
#include "clients/match/errors.hpp"

namespace inarow::bridge {
namespace {

using namespace std::chrono_literals;
using match::Instant;
using match::now;
using Kind = match::Entrant::Kind;

constexpr int most_failures = 4;
/// It makes the moves of an opening that the player cannot be asked for.
constexpr Level stand_in_level = Level::Medium;

bool knows_opening_rules(const Request& joining) {
    const auto* join = std::get_if<request::Join>(&joining);
    return join != nullptr ? join->opening_rules : std::get<request::Play>(joining).opening_rules;
}

template <class Wanted, class... Kinds>
concept OneOf = (std::same_as<Wanted, Kinds> || ...);

/// Names the game and the ply, which makes a script's request safe to send again. Returns none if it is not for a game.
std::optional<Request> complete_request(const Request& request, const match::GameView& view) {
    using namespace request;
    return std::visit(
        [&, game = view.id().value()]<class Asked>(const Asked& asked) -> std::optional<Request> {
            if constexpr (OneOf<Asked, Move, Choose, Propose, Resign, Offer, Accept, Decline, Say, Watch>) {
                if (std::optional<GameId>(asked.game).value_or(game) != game) return std::nullopt;
                Asked completed = asked;
                completed.game = game;
                if constexpr (OneOf<Asked, Move, Choose, Propose>) {
                    if (!asked.ply) completed.ply = view.position().ply().next();
                }
                return completed;
            } else {
                return std::nullopt;
            }
        },
        request);
}

class Player {
public:
    Player(LiveGame& game, const Options& options, const message::Person& me)
        : game_(game), view_(game.view()), poller_(game.poller()), options_(options), me_(me) {}

    void play() {
        while (!view_.result()) {
            try {
                return options_.player.kind == Kind::Script ? run_script() : run_engine_or_bot();
            } catch (const match::PlayerFault& fault) {
                recover(fault.what(), false);
            } catch (const match::TermsRefused& refusal) {
                recover(refusal.what(), true);
            } catch (const std::system_error& error) {
                recover(error.what(), false);
            }
        }
    }

private:
    void report(std::string_view problem) const { warn(fmt::format("game {}: {}", to_string(*view_.id()), problem)); }

    /// Counts the failures since the last move that the server took.
    [[nodiscard]] int failures() const { return game_.actions_accepted() == accepted_at_failure_ ? failures_ : 0; }

    void recover(const std::string& cause, bool refused) {
        catch_up();
        if (view_.result()) return;
        failures_ = failures() + 1;
        accepted_at_failure_ = game_.actions_accepted();
        // An engine that lacks Swap2 may say so, or say nothing.
        if (!view_.opening().is_over() && (refused || failures_ == 2)) skips_opening_ = true;
        if (failures_ < most_failures) {
            report(cause + "; starting it again");
            return poller_.sleep(100ms * (failures_ - 1));
        }
        report(fmt::format("{}; resigning after {} failures in a row", cause, failures_));
        game_.send(request::Resign{view_.id()});
        for (catch_up(); !view_.result(); catch_up()) poller_.wait(Instant::max());
    }

    /// Reads the game's messages for a player that hears no offers, and returns the server's refusal of a move, if any.
    std::optional<std::string> catch_up() {
        std::optional<std::string> refusal;
        while (const auto update = game_.take()) {
            const auto* offer = std::get_if<message::Offer>(&update->message);
            if (offer != nullptr && offer->state == OfferState::Open)
                game_.send(request::Decline{view_.id(), offer->what});
            const auto* error = std::get_if<message::Error>(&update->message);
            if (error != nullptr && update->answers && is_action(*update->answers) &&
                error->code != ErrorCode::StaleMove && error->code != ErrorCode::GameOver) {
                refusal = error->message;
            }
        }
        return refusal;
    }

    /// Returns false once the game is over.
    bool await_turn(const std::function<bool()>& still_wanted = [] { return true; }) {
        for (;; poller_.wait(Instant::max())) {
            if (const auto refusal = catch_up()) throw match::PlayerFault("the server refused its move: " + *refusal);
            if (view_.result() || !still_wanted()) return false;
            if (game_.must_act()) return true;
        }
    }

    /// A player that was only slow gets twice as long each time.
    [[nodiscard]] Millis doubled_by_failures(Millis time) const { return time * (1 << failures()); }

    [[nodiscard]] match::Timing timing() const {
        match::Timing timing = options_.timing;
        timing.clock = game_.clock();
        timing.move = timing.move.value_or(1s);
        timing.start = doubled_by_failures(timing.start);
        return timing;
    }

    [[nodiscard]] match::TurnTime turn_time() const {
        const match::Timing game_timing = timing();
        const std::optional<Millis> left = game_.time_left();
        const Millis limit = std::min(game_timing.thinking_time(left), left.value_or(Millis::max()) / 2);
        Millis allowed = *game_timing.move + game_timing.margin;
        // Unless the user has set a limit, a slow player counts as hung only while a new one would still have the time.
        if (!options_.timing.move) {
            const Millis longest = options_.player.kind == Kind::Script ? 30s : 10s;
            allowed = std::max(allowed, std::min(left.value_or(Millis::max()) / 3, longest));
        }
        return {.limit = limit, .allowed = doubled_by_failures(allowed), .left = left};
    }

    void act_as(Level level) {
        const auto action = match::built_in_action(bot_, level, view_, seeds_(), turn_time().limit, poller_);
        game_.send(match::request_for(action, view_));
    }

    void stand_in() {
        if (!std::exchange(stood_in_, true)) report("the player cannot make this opening, so bot:medium makes it");
        act_as(stand_in_level);
    }

    void run_engine_or_bot() {
        if (options_.player.kind == Kind::Bot) {
            while (await_turn()) act_as(options_.player.level);
            return;
        }
        match::EngineProcess engine(options_.player, view_.position().rules(), timing(), poller_);
        engine.start_game();
        while (await_turn()) {
            if (engine.can_act(view_) && (view_.opening().is_over() || !skips_opening_)) {
                game_.send(match::request_for(engine.act(view_, turn_time()), view_));
            } else {
                stand_in();
            }
        }
        engine.end_game();
    }

    void run_script() {
        ScriptProcess script(options_.player.command, me_, poller_);
        ScriptProcess::Asked joining = script.await_join(timing().start);
        if (!view_.opening().is_over() && (skips_opening_ || !knows_opening_rules(joining.request))) {
            script.send(message::Waiting{}, std::exchange(joining.id, std::nullopt));
            while (await_turn([this] { return !view_.opening().is_over(); })) stand_in();
        }
        if (view_.result()) return;
        // The reply has the clocks as they are now, however long the script took to start.
        joining.request = request::Watch{*view_.id()};
        game_.send(joining.request);
        relay(script, std::move(joining));
        script.process().let_end();
    }

    /// Passes messages both ways until the game ends. One request is with the server at a time, as replies keep order.
    void relay(ScriptProcess& script, std::optional<ScriptProcess::Asked> asked) {
        bool seated = false;
        Millis allowed{};
        for (Instant deadline = Instant::max();;) {
            while (const auto update = game_.take()) {
                const bool is_reply = asked && update->answers == asked->request;
                // The script must hear of each turn once, though a new connection is told the state again.
                const bool is_news =
                    update->changed || (!update->answers && !std::holds_alternative<message::Game>(update->message));
                if (!is_reply && !(seated && is_news)) continue;
                script.send(update->message, is_reply ? std::exchange(asked, std::nullopt)->id : std::nullopt);
                if (std::exchange(seated, true) && !update->changed) continue;
                script.begin_turn();
                allowed = turn_time().allowed;
                deadline = now() + allowed;
            }
            if (view_.result()) return;
            if (!asked) asked = forward_next(script);
            if (!asked) script.check();
            const bool on_turn = !asked && game_.must_act();
            if (on_turn && now() > deadline) {
                throw match::PlayerFault(
                    match::describe_timeout(script.process(), fmt::format("no move in {} ms", allowed.count())));
            }
            poller_.wait(on_turn ? deadline : Instant::max());
        }
    }

    /// Returns the script's request that now awaits the server's reply, if it has made one.
    std::optional<ScriptProcess::Asked> forward_next(ScriptProcess& script) {
        while (auto asked = script.take()) {
            const auto request = complete_request(asked->request, view_);
            if (!request) {
                script.send(message::Error{ErrorCode::NotAllowed, "Under inarow-bridge a script only plays its game."},
                            asked->id);
                continue;
            }
            game_.send(*request);
            // Chat is not sent again after a lost connection, so its reply may never come.
            if (const auto* say = std::get_if<request::Say>(&*request)) {
                script.send(message::Said{*view_.id(), *view_.you(), say->text}, asked->id);
                continue;
            }
            return ScriptProcess::Asked{std::move(asked->id), *request};
        }
        return std::nullopt;
    }

    LiveGame& game_;
    const match::GameView& view_;
    const match::Poller& poller_;
    const Options& options_;
    const message::Person& me_;
    Bot bot_;
    std::mt19937_64 seeds_{std::random_device()()};
    int failures_ = 0;
    int accepted_at_failure_ = 0;
    bool skips_opening_ = false;
    bool stood_in_ = false;
};

}  // namespace

void play_game(LiveGame& game, const Options& options, const message::Person& me) {
    Player(game, options, me).play();
}

}  // namespace inarow::bridge
