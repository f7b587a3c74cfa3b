#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "engine/search/square.hpp"

namespace inarow::search {

enum class Bound : std::uint8_t { None, Upper, Lower, Exact };

/// The transposition table keeps the results of searches, as far as they fit. Threads may `find` and `store` at once.
class TranspositionTable {
public:
    struct Entry {
        std::int16_t score;
        std::int16_t depth;
        std::int16_t move;
        Bound bound;
        std::uint8_t age;
    };

    static constexpr std::size_t slot_bytes = 16;

    /// calloc's pages cost nothing until they are touched, so a short search does not pay for a large table.
    explicit TranspositionTable(std::size_t bytes)
        : size_(std::clamp<std::size_t>(bytes / slot_bytes, 1, UINT32_MAX)),
          slots_(static_cast<Slot*>(std::calloc(size_, sizeof(Slot)))) {
        if (!slots_) throw std::bad_alloc();
    }

    void clear() { std::fill_n(slots_.get(), size_, Slot{}); }
    /// Ages the stored entries, so that the next search may replace any of them.
    void new_search() { ++age_; }

    void prefetch(std::uint64_t key) const { __builtin_prefetch(&slot(key)); }

    /// The entry's bound is `None` if the position is not in the table.
    [[nodiscard]] Entry find(std::uint64_t key) const {
        const auto [stored_key, entry] = read(slot(key));
        return stored_key == key && entry.bound != Bound::None ? entry : Entry{.move = no_square};
    }

    void store(std::uint64_t key, int score, int depth, Square move, Bound bound) {
        Slot& to = slot(key);
        const auto [old_key, old] = read(to);
        if (old.bound != Bound::None && old.age == age_ && old_key != key && old.depth > 2 * depth) return;
        const auto bits =
            std::bit_cast<std::uint64_t>(Entry{static_cast<std::int16_t>(score), static_cast<std::int16_t>(depth),
                                               static_cast<std::int16_t>(move), bound, age_});
        std::atomic_ref(to.entry).store(bits, std::memory_order_relaxed);
        std::atomic_ref(to.check).store(key ^ bits, std::memory_order_relaxed);
    }

private:
    /// The check is the key XOR the entry, so a slot that two threads have each half written matches no key.
    struct alignas(8) Slot {
        std::uint64_t entry;
        std::uint64_t check;
    };

    static_assert(sizeof(Slot) == slot_bytes);

    struct Keyed {
        std::uint64_t key;
        Entry entry;
    };

    struct Free {
        void operator()(Slot* slots) const { std::free(slots); }
    };

    static Keyed read(Slot& slot) {
        const std::uint64_t bits = std::atomic_ref(slot.entry).load(std::memory_order_relaxed);
        return {std::atomic_ref(slot.check).load(std::memory_order_relaxed) ^ bits, std::bit_cast<Entry>(bits)};
    }

    [[nodiscard]] Slot& slot(std::uint64_t key) const { return slots_.get()[(key >> 32) * size_ >> 32]; }

    std::size_t size_;
    std::unique_ptr<Slot, Free> slots_;
    std::uint8_t age_ = 0;
};

}  // namespace inarow::search
