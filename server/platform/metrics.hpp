#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/words.hpp"
#include "server/platform/histogram.hpp"

namespace inarow {

/// Tells apart the series of one metric. Its value is never a user's text.
struct MetricLabel {
    std::string_view name;
    std::string_view value;
};

/// A count for each word of a kind. Any thread may add.
template <codec::Word Word>
struct WordCounts {
    void add(Word word) { ++counts.at(static_cast<std::size_t>(word)); }

    std::array<std::atomic<std::int64_t>, codec::words_of<Word>.words.size()> counts{};
};

/// What /metrics shows. Features add theirs before the threads start, and any thread may read them.
class Metrics {
public:
    using Read = std::function<std::int64_t()>;

    void gauge(std::string name, std::string help, Read read, MetricLabel label = {});
    void counter(std::string name, std::string help, Read read, MetricLabel label = {});
    void histogram(std::string name, std::string help, std::vector<const Histogram*> parts);

    /// Every word has its series from the start, so that a rate sees its first count too.
    template <codec::Word Word>
    void counters(const std::string& name, const std::string& help, std::string_view label,
                  const WordCounts<Word>& by_word) {
        for (std::size_t index = 0; const auto& count : by_word.counts)
            counter(name, help, [&count] { return count.load(); }, {label, word_for(static_cast<Word>(index++))});
    }

    [[nodiscard]] std::string prometheus_text() const;

private:
    enum class Kind : std::uint8_t { Gauge, Counter, Histogram };

    struct Series {
        Kind kind{};
        std::string name;
        std::string help;
        Read read;
        MetricLabel label;
        std::vector<const Histogram*> parts;
    };

    std::vector<Series> series_;
};

}  // namespace inarow
