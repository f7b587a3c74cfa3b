#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/platform/histogram.hpp"

namespace inarow {

/// What /metrics shows. Features add theirs before the threads start, and any thread may read them.
class Metrics {
public:
    void gauge(std::string name, std::string help, std::function<std::int64_t()> read);
    void counter(std::string name, std::string help, std::function<std::int64_t()> read);
    void histogram(std::string name, std::string help, std::vector<const Histogram*> parts);

    [[nodiscard]] std::string prometheus_text() const;

private:
    enum class Kind : std::uint8_t { Gauge, Counter, Histogram };

    struct Metric {
        Kind kind{};
        std::string name;
        std::string help;
        std::function<std::int64_t()> read;
        std::vector<const Histogram*> parts;
    };

    std::vector<Metric> metrics_;
};

}  // namespace inarow
