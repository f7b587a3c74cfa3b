#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/search/square.hpp"

namespace inarow::analysis {

/// The solver's transposition table. It compares whole keys, since a false match would be a false proof, and gives up
/// proofs last, since lines are read from them.
class ProofTable {
public:
    struct Entry {
        std::uint64_t key = 0;
        /// The attacker's winning move if there is a proof, and otherwise the defence that last held.
        std::int16_t move = search::no_square;
        std::uint16_t generation = 0;
        std::uint8_t won_in = 0;  ///< It is 0 without a proof.
        /// The limits of the last search that found none.
        std::uint8_t failed_within = 0;
        std::uint8_t failed_effort = 0;
        std::uint8_t attempt = 0;

        [[nodiscard]] bool proves(int within) const { return won_in != 0 && won_in <= within; }
        [[nodiscard]] bool has_failed(int effort, int within) const {
            return failed_within >= within && failed_effort >= effort;
        }
    };

    explicit ProofTable(std::size_t bytes) : buckets_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)) {}

    void clear() {
        if (++generation_ != 0) return;
        std::ranges::fill(buckets_, Bucket{});
        generation_ = 1;
    }

    /// Lets the solver start again from its least effort, as it should when it has new hints.
    void forget_failures() { ++attempt_; }

    void prefetch(std::uint64_t key) const { __builtin_prefetch(&buckets_[index_of(key)]); }

    /// The entry is blank if the position is not in the table.
    [[nodiscard]] Entry find(std::uint64_t key) const {
        for (Entry entry : buckets_[index_of(key)].entries) {
            if (entry.key != key || entry.generation != generation_) continue;
            if (entry.attempt != attempt_) entry.failed_within = 0;
            return entry;
        }
        return {};
    }

    void store_proof(std::uint64_t key, int won_in, search::Square move) {
        Entry& entry = slot(key);
        if (entry.proves(won_in)) return;
        entry.won_in = static_cast<std::uint8_t>(won_in);
        entry.move = static_cast<std::int16_t>(move);
    }

    void store_failure(std::uint64_t key, int effort, int within, search::Square defence = search::no_square) {
        Entry& entry = slot(key);
        entry.attempt = attempt_;
        entry.failed_effort = static_cast<std::uint8_t>(effort);
        entry.failed_within = static_cast<std::uint8_t>(within);
        if (entry.won_in == 0) entry.move = static_cast<std::int16_t>(defence);
    }

private:
    struct alignas(64) Bucket {
        std::array<Entry, 4> entries;
    };

    [[nodiscard]] std::size_t index_of(std::uint64_t key) const { return (key >> 32) * buckets_.size() >> 32; }

    Entry& slot(std::uint64_t key) {
        auto& entries = buckets_[index_of(key)].entries;
        for (Entry& entry : entries) {
            if (entry.key == key && entry.generation == generation_) return entry;
        }
        const auto value = [&](const Entry& entry) {
            if (entry.generation != generation_) return -1;
            return entry.won_in != 0 ? UINT8_MAX + entry.won_in : int{entry.failed_effort};
        };
        return *std::ranges::min_element(entries, {}, value) = {.key = key, .generation = generation_};
    }

    std::vector<Bucket> buckets_;
    std::uint16_t generation_ = 1;
    std::uint8_t attempt_ = 0;
};

}  // namespace inarow::analysis
