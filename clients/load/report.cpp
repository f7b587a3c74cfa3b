#include "clients/load/report.hpp"

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/words.hpp"

namespace inarow::load {
namespace {

constexpr auto percentiles = std::to_array<std::pair<std::string_view, double>>(
    {{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"p999", 0.999}, {"max", 1.0}});

double in_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

double ratio(double amount, double base) {
    return base > 0 ? amount / base : 0;
}

double moves_per_second(const Report& report) {
    return ratio(static_cast<double>(report.timed_moves), in_seconds(report.elapsed));
}

double own_micros_per_move(const Report& report) {
    return ratio(1e6 * in_seconds(report.own_cpu), static_cast<double>(report.timed_moves));
}

template <class Key>
std::uint64_t total(const std::map<Key, std::uint64_t>& counts) {
    std::uint64_t sum = 0;
    for (const auto& [key, count] : counts) sum += count;
    return sum;
}

std::string list_percentiles(const Histogram& histogram, std::string_view item, std::string_view separator) {
    std::vector<std::string> items;
    items.reserve(percentiles.size());
    for (const auto& [name, fraction] : percentiles) {
        items.push_back(fmt::format(fmt::runtime(item), name, 1e3 * in_seconds(histogram.percentile(fraction))));
    }
    return fmt::format("{}", fmt::join(items, separator));
}

std::string list_broken(const Report& report, std::string_view item) {
    std::vector<std::string> items;
    items.reserve(report.broken.size());
    for (const auto& [reason, count] : report.broken) {
        items.push_back(fmt::format(fmt::runtime(item), word_for(reason), count));
    }
    return fmt::format("{}", fmt::join(items, ", "));
}

std::string histogram_json(const Histogram& histogram) {
    return histogram.count() == 0 ? "null" : "{" + list_percentiles(histogram, R"("{}": {:.3f})", ", ") + "}";
}

}  // namespace

std::string to_text(const Plan& plan, const Report& report) {
    std::string text;
    const auto row = [&](std::string_view label, const std::string& value) {
        text += fmt::format("{:<16}{}\n", label, value);
    };
    const auto timing = [&](std::string_view label, const Histogram& histogram) {
        if (histogram.count() > 0) row(label, list_percentiles(histogram, "{} {:.2f}", "   "));
    };
    row("moves/s", fmt::format("{:.0f}   ({} moves in {:.1f} s, {} games at once)", moves_per_second(report),
                               report.timed_moves, in_seconds(report.elapsed), plan.games));
    timing("latency, ms", report.latency);
    timing("delivery, ms", report.delivery);
    timing("bot reply, ms", report.bot_reply);
    row("games", fmt::format("{} played out, {} ended otherwise{}", report.finished_games, total(report.broken),
                             report.broken.empty() ? "" : " (" + list_broken(report, "{} {}") + ")"));
    if (plan.watchers + plan.stalled_watchers > 0) {
        row("watchers", fmt::format("{} saw {} moves; {} of {} stalled ones were dropped", plan.watchers,
                                    report.watched_moves, report.dropped_watchers, plan.stalled_watchers));
    }
    row("connections", fmt::format("{}, with {} reconnects, {} new players and {} retries", plan.connections(),
                                   report.reconnects, report.newcomers, report.retries));
    row("own CPU", fmt::format("{:.0f} us a move", own_micros_per_move(report)));
    row("errors", std::to_string(total(report.errors)));
    return text;
}

std::string to_json(const Plan& plan, const Report& report) {
    std::vector<std::string> fields;
    const auto field = [&](std::string_view name, const auto& value) {
        fields.push_back(fmt::format(R"("{}": {})", name, value));
    };
    field("games", plan.games);
    field("servers", plan.servers.size());
    field("connections", plan.connections());
    field("seconds", fmt::format("{:.3f}", in_seconds(report.elapsed)));
    field("moves", report.moves);
    field("moves_per_second", fmt::format("{:.1f}", moves_per_second(report)));
    field("latency_ms", histogram_json(report.latency));
    field("delivery_ms", histogram_json(report.delivery));
    field("bot_reply_ms", histogram_json(report.bot_reply));
    field("finished_games", report.finished_games);
    field("broken_games", total(report.broken));
    field("broken_by", "{" + list_broken(report, R"("{}": {})") + "}");
    field("watched_moves", report.watched_moves);
    field("dropped_watchers", report.dropped_watchers);
    field("reconnects", report.reconnects);
    field("new_players", report.newcomers);
    field("retries", report.retries);
    field("own_cpu_us_per_move", fmt::format("{:.1f}", own_micros_per_move(report)));
    field("errors", total(report.errors));
    return fmt::format("{{{}}}\n", fmt::join(fields, ", "));
}

}  // namespace inarow::load
