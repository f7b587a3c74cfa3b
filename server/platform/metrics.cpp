#include "server/platform/metrics.hpp"

#include <algorithm>
#include <limits>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace inarow {
namespace {

prometheus::ClientMetric::Histogram sum_of(const std::vector<const Histogram*>& parts) {
    prometheus::ClientMetric::Histogram whole;
    const auto& bounds = Histogram::bounds_seconds;
    for (std::size_t bucket = 0; bucket <= bounds.size(); ++bucket) {
        for (const Histogram* part : parts) whole.sample_count += part->count(bucket);
        whole.bucket.push_back(
            {whole.sample_count, bucket < bounds.size() ? bounds[bucket] : std::numeric_limits<double>::infinity()});
    }
    for (const Histogram* part : parts) whole.sample_sum += part->sum_seconds();
    return whole;
}

}  // namespace

void Metrics::gauge(std::string name, std::string help, Read read, MetricLabel label) {
    series_.push_back({Kind::Gauge, std::move(name), std::move(help), std::move(read), label});
}

void Metrics::counter(std::string name, std::string help, Read read, MetricLabel label) {
    series_.push_back({Kind::Counter, std::move(name), std::move(help), std::move(read), label});
}

void Metrics::histogram(std::string name, std::string help, std::vector<const Histogram*> parts) {
    series_.push_back({Kind::Histogram, std::move(name), std::move(help), {}, {}, std::move(parts)});
}

std::string Metrics::prometheus_text() const {
    using Type = prometheus::MetricType;
    constexpr std::array types{Type::Gauge, Type::Counter, Type::Histogram};
    std::vector<prometheus::MetricFamily> families;
    for (const Series& series : series_) {
        prometheus::ClientMetric sample;
        if (series.kind == Kind::Histogram) {
            sample.histogram = sum_of(series.parts);
        } else {
            sample.gauge.value = sample.counter.value = static_cast<double>(series.read());
        }
        if (!series.label.name.empty())
            sample.label = {{std::string(series.label.name), std::string(series.label.value)}};
        auto family = std::ranges::find(families, series.name, &prometheus::MetricFamily::name);
        if (family == families.end())
            family =
                families.insert(family, {series.name, series.help, types.at(static_cast<std::size_t>(series.kind))});
        family->metric.push_back(std::move(sample));
    }
    const prometheus::TextSerializer text;
    return static_cast<const prometheus::Serializer&>(text).Serialize(families);
}

}  // namespace inarow
