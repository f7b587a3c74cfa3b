#include "server/reviews/analyses.hpp"

#include <cmath>

#include "engine/analysis/analyser.hpp"

namespace inarow::reviews {
namespace {

constexpr std::size_t most_analyses = 128;

Tickets::Most analyses_at_once(const Limits& limits, std::size_t each) {
    return {.each = limits.requests_per_second > 0 ? each : most_analyses, .in_all = most_analyses};
}

message::Analysis analysis_of(const request::Analyse& request, const Bot::TimeUsed& time_used) {
    // No analysis runs within another, so one for each thread is enough.
    thread_local analysis::Analyser analyser;
    Position position(request.played.rules);
    for (const Cell cell : request.played.moves) position.play(cell);

    message::Analysis view;
    if (const auto& outcome = position.outcome()) {
        view.outcome = Result{outcome->winner, outcome->winner ? Reason::Line : Reason::Full, outcome->line};
        return view;
    }
    if (position.rules().variant == Variant::Renju && position.turn() == Side::X) {
        view.forbidden = position.forbidden_cells();
    }
    for (analysis::Variation& line : analyser.analyse(position, request.lines, time_used)) {
        view.lines.push_back({std::move(line.moves), std::round(line.win * 1000) / 1000, line.forced_in});
    }
    return view;
}

}  // namespace

Analyses::Analyses(const Limits& limits, Router& router, Reader& reader, games::BotPool& pool)
    : reader_(reader),
      pool_(pool),
      // A person who steps through a game asks about once a second, and thirty of them may share an address.
      seconds_(limits, {.per_second = 0.5, .burst = 60}, {.per_second = 4, .burst = 600}),
      players_(analyses_at_once(limits, 4)),
      addresses_(analyses_at_once(limits, 48)) {
    router.on<request::Analyse>(std::bind_front(&Analyses::analyse, this), {.leaves_trace = false});
}

Async<Reply> Analyses::analyse(Connection& connection, request::Analyse request) {
    EventLoop& loop = connection.loop();
    const Asker asker = co_await admit_asker(connection, reader_);
    seconds_.require(asker, loop.now(), "analyses");
    const auto players_ticket = players_.try_take(asker.player);
    const auto address_ticket = addresses_.try_take(asker.address);
    if (!players_ticket || !address_ticket) {
        throw Refusal{rate_limited("Too many analyses are running; try again shortly.", std::chrono::seconds(1))};
    }

    message::Analysis view;
    std::chrono::duration<double> spent{};
    co_await Suspend([&](const Task& resume) {
        const auto work = [&, resume](const Bot::TimeUsed& time_used) {
            const Instant began = std::chrono::steady_clock::now();
            view = analysis_of(request, time_used);
            // Some of the time may have gone to bots.
            spent = std::min<Instant::duration>(std::chrono::steady_clock::now() - began, request.think);
            loop.post(resume);
        };
        pool_.analyse({.budget = request.think, .patience = std::chrono::seconds(2), .work = work});
    });
    constexpr double least_seconds = 0.02;
    seconds_.charge(asker, loop.now(), std::max(spent.count(), least_seconds));
    co_return view;
}

}  // namespace inarow::reviews
