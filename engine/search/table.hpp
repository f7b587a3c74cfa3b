#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "engine/search/square.hpp"

namespace inarow::search {

enum class Bound : std::uint8_t { None, Upper, Lower, Exact };

/// The transposition table keeps the results of searches, as far as they fit.
class TranspositionTable {
public:
    struct Entry {
        std::uint32_t check;
        std::int16_t score;
        std::int16_t depth;
        std::int16_t move;
        Bound bound;
        std::uint8_t age;
    };

    /// calloc's pages cost nothing until they are touched, so a short search does not pay for a large table.
    explicit TranspositionTable(std::size_t bytes)
        : size_(std::clamp<std::size_t>(bytes / sizeof(Entry), 1, UINT32_MAX)),
          entries_(static_cast<Entry*>(std::calloc(size_, sizeof(Entry)))) {
        if (!entries_) throw std::bad_alloc();
    }

    void clear() { std::fill_n(entries_.get(), size_, Entry{}); }
    /// Ages the stored entries, so that the next search may replace any of them.
    void new_search() { ++age_; }

    void prefetch(std::uint64_t key) const { __builtin_prefetch(&slot(key)); }

    /// The entry's bound is `None` if the position is not in the table.
    [[nodiscard]] Entry find(std::uint64_t key) const {
        const Entry& entry = slot(key);
        if (entry.bound != Bound::None && entry.check == static_cast<std::uint32_t>(key)) return entry;
        return {.move = no_square};
    }

    void store(std::uint64_t key, int score, int depth, Square move, Bound bound) {
        Entry& entry = slot(key);
        const auto check = static_cast<std::uint32_t>(key);
        if (entry.bound != Bound::None && entry.age == age_ && entry.check != check && entry.depth > 2 * depth) return;
        entry = {check,
                 static_cast<std::int16_t>(score),
                 static_cast<std::int16_t>(depth),
                 static_cast<std::int16_t>(move),
                 bound,
                 age_};
    }

private:
    struct Free {
        void operator()(Entry* entries) const { std::free(entries); }
    };

    [[nodiscard]] Entry& slot(std::uint64_t key) const { return entries_.get()[(key >> 32) * size_ >> 32]; }

    std::size_t size_;
    std::unique_ptr<Entry, Free> entries_;
    std::uint8_t age_ = 0;
};

}  // namespace inarow::search
