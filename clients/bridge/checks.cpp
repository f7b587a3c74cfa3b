#include "clients/bridge/checks.hpp"

#include <utility>

#include <fmt/format.h>

#include "clients/bridge/script_process.hpp"
#include "clients/match/engine_process.hpp"
#include "clients/match/errors.hpp"

namespace inarow::bridge {

void check_start(Options& options) {
    match::Entrant& player = options.player;
    const match::Poller poller({});
    try {
        if (player.kind == match::Entrant::Kind::Engine) {
            player.about =
                match::EngineProcess(player, default_rules(Variant::Freestyle), options.timing, poller).probe();
        } else if (player.kind == match::Entrant::Kind::Script) {
            ScriptProcess(player.command, {.name = "inarow-bridge"}, poller).await_join(options.timing.start);
        }
    } catch (const match::TermsRefused&) {
        return;  // It runs, and may play on another board.
    } catch (const match::PlayerFault& fault) {
        throw match::CannotPlay(fmt::format("cannot start {}: {}", player.name, fault.what()));
    }
}

void RulesCheck::start(const Rules& rules, Done done) {
    if (options_.player.kind != match::Entrant::Kind::Engine) return loop_.post([done = std::move(done)] { done({}); });
    thread_ = std::jthread([this, rules, done = std::move(done)](std::stop_token stop) {
        std::optional<std::string> refusal;
        try {
            const match::Poller poller(std::move(stop));
            match::EngineProcess(options_.player, rules, options_.timing, poller).probe();
        } catch (const match::TermsRefused& error) {
            refusal = error.what();
        } catch (const std::exception&) {
            refusal.reset();  // It did not refuse, and its games will start it again.
        }
        loop_.post([done, refusal] { done(refusal); });
    });
}

}  // namespace inarow::bridge
