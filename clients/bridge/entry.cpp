#include "clients/bridge/entry.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "clients/bridge/log.hpp"
#include "clients/match/blocking_client.hpp"
#include "clients/match/errors.hpp"

namespace inarow::bridge {
namespace {

std::string describe_standing(const message::Standing& standing, int entrants) {
    return fmt::format("rank {} of {}, score {} ({} won, {} drawn, {} lost)", standing.rank, entrants,
                       standing.score.number(), standing.wins, standing.draws, standing.losses);
}

}  // namespace

Entry::Entry(connection::EventLoop& loop, connection::Client& client, const Options& options,
             std::function<void(std::exception_ptr)> on_end)
    : client_(client),
      id_(options.tournament.value()),
      on_end_(std::move(on_end)),
      retry_(loop),
      check_(loop, options) {}

void Entry::receive(const Message& message, const Request* answers) {
    if (ended_) return;
    const bool is_reply_to_enter = std::get_if<request::Enter>(answers) != nullptr;
    if (is_reply_to_enter) entering_ = false;
    if (const auto* welcome = std::get_if<message::Welcome>(&message)) {
        me_ = welcome->player.id;
        look();
    } else if (const auto* tournament = std::get_if<message::Tournament>(&message)) {
        if (tournament->summary.tournament == id_) update(*tournament, is_reply_to_enter);
    } else if (const auto* error = std::get_if<message::Error>(&message)) {
        if (is_reply_to_enter || std::get_if<request::Tournament>(answers) != nullptr)
            refused(*error, is_reply_to_enter);
    }
}

void Entry::look() {
    client_.send(request::Tournament{id_});
}

void Entry::update(const message::Tournament& tournament, bool is_reply_to_enter) {
    const message::TournamentSummary& summary = tournament.summary;
    const auto mine =
        std::ranges::find(tournament.standings, me_, [](const message::Standing& each) { return each.player.id; });
    const bool listed = mine != tournament.standings.end();
    const auto is = [&](EntrantStatus status) { return listed && mine->status == status; };

    if (summary.state == TournamentState::Finished && listed) {
        tell(fmt::format("{} has finished: {}", summary.name, describe_standing(*mine, summary.entered)));
        return end({});
    }
    if (summary.state == TournamentState::Finished) {
        return end(std::make_exception_ptr(match::UsageError(summary.name + " has finished without this player")));
    }
    // Whoever leaves or is removed before the start is no longer listed.
    if (is(EntrantStatus::Removed) || (entered_ && (!listed || is(EntrantStatus::Left)))) {
        return end(std::make_exception_ptr(std::runtime_error("this player has been taken out of " + summary.name)));
    }
    if (checked_ == Check::Due) return check(summary.settings.rules);
    if (is(EntrantStatus::Playing)) {
        if (!std::exchange(entered_, true)) tell("Entered " + summary.name);
    } else if (checked_ == Check::Passed && !is_reply_to_enter && !std::exchange(entering_, true)) {
        if (is(EntrantStatus::Absent)) tell("Entering again, after a missed game");
        client_.send(request::Enter{id_});
    }
}

void Entry::check(const Rules& rules) {
    checked_ = Check::Running;
    check_.start(rules, [this](const std::optional<std::string>& refusal) {
        if (refusal) return end(std::make_exception_ptr(match::UsageError(*refusal)));
        checked_ = Check::Passed;
        look();
    });
}

void Entry::refused(const message::Error& error, bool is_reply_to_enter) {
    if (match::is_busy(error.code)) {
        return retry_.start(error.retry_after.value_or(std::chrono::seconds(1)), [this] { look(); });
    }
    // The tournament may have finished meanwhile, and then its standings are on their way.
    if (is_reply_to_enter && entered_) return warn("cannot enter again: " + error.message);
    end(std::make_exception_ptr(match::UsageError(fmt::format("cannot enter {}: {}", to_string(id_), error.message))));
}

void Entry::end(std::exception_ptr failure) {
    if (!std::exchange(ended_, true)) on_end_(std::move(failure));
}

}  // namespace inarow::bridge
