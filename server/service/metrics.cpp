#include "server/service/metrics.hpp"

#include <limits>
#include <vector>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "server/service/service.hpp"

namespace inarow {
namespace {

prometheus::MetricFamily gauge(std::string name, std::string help, double value) {
    prometheus::ClientMetric metric;
    metric.gauge.value = value;
    return {std::move(name), std::move(help), prometheus::MetricType::Gauge, {metric}};
}

prometheus::MetricFamily counter(std::string name, std::string help, double value) {
    prometheus::ClientMetric metric;
    metric.counter.value = value;
    return {std::move(name), std::move(help), prometheus::MetricType::Counter, {metric}};
}

prometheus::MetricFamily histogram(std::string name, std::string help, const std::vector<const Histogram*>& parts) {
    prometheus::ClientMetric metric;
    auto& whole = metric.histogram;
    const auto& bounds = Histogram::bounds_seconds;
    for (std::size_t bucket = 0; bucket <= bounds.size(); ++bucket) {
        for (const Histogram* part : parts) whole.sample_count += part->count(bucket);
        whole.bucket.push_back(
            {whole.sample_count, bucket < bounds.size() ? bounds[bucket] : std::numeric_limits<double>::infinity()});
    }
    for (const Histogram* part : parts) whole.sample_sum += part->sum_seconds();
    return {std::move(name), std::move(help), prometheus::MetricType::Histogram, {metric}};
}

}  // namespace

std::string metrics_text(Service& service, std::size_t connections) {
    const auto total = [&](auto figure) { return static_cast<double>(service.total(figure)); };
    std::vector<const Histogram*> move_times;
    for (Worker& worker : service.workers()) move_times.push_back(&worker.figures().move_times);
    const prometheus::TextSerializer text;
    return static_cast<const prometheus::Serializer&>(text).Serialize({
        gauge("inarow_connections", "Open WebSockets.", static_cast<double>(connections)),
        gauge("inarow_games_active", "Unfinished games that this server holds.", total(&Worker::Figures::games)),
        gauge("inarow_players_waiting", "Connections that wait for a game.", total(&Worker::Figures::waiting)),
        gauge("inarow_store_up", "1 while games can be stored.", service.store().is_up() ? 1 : 0),
        counter("inarow_moves_total", "Moves that this server has stored.", total(&Worker::Figures::moves)),
        histogram("inarow_move_seconds", "From a move's arrival until it is stored and announced.", move_times),
        histogram("inarow_commit_seconds", "How long a transaction takes.", {&service.store().commit_times()}),
    });
}

}  // namespace inarow
