#include "clients/gomocup/settings.hpp"

#include <algorithm>
#include <array>

#include "clients/gomocup/words.hpp"

namespace inarow::gomocup {
namespace {

constexpr Milliseconds default_turn{1000};
constexpr double moves_to_plan_for = 15;
/// A search that saves time takes about this share of what it is allowed.
constexpr double usual_share = 1.0 / 3;
/// Even a move with no thought takes some time, and a long game may end in a hundred of them.
constexpr Milliseconds match_reserve{200};
constexpr std::int64_t most_threads = 64;
constexpr std::int64_t mebibyte = 1 << 20;
/// This covers the program and its libraries, the pattern tables and the stack.
constexpr std::int64_t fixed_memory = 12 * mebibyte;
constexpr std::int64_t memory_per_helper = 3 * mebibyte;

}  // namespace

std::optional<std::string> Settings::set(std::string_view key, std::string_view value) {
    constexpr std::array keys{"timeout_turn", "timeout_match", "time_left", "max_memory", "rule", "thread_num"};
    if (std::ranges::find(keys, key) == keys.end()) return std::nullopt;
    const auto number = parse_number(value);
    // A clock that has run out may be negative.
    if (!number || (*number < 0 && key != "time_left")) {
        return "INFO " + std::string(key) + " needs a whole number from 0 up, and was ignored";
    }
    const Milliseconds time(*number);
    if (key == "timeout_turn") turn_ = time;
    if (key == "timeout_match") match_ = time;
    if (key == "time_left") told_left_ = time;
    if (key == "max_memory") memory_ = *number;
    if (key == "thread_num") threads_ = std::clamp<std::int64_t>(*number, 1, most_threads);
    return key == "rule" ? set_rule(*number) : std::nullopt;
}

std::optional<std::string> Settings::set_rule(std::int64_t bits) {
    const bool exactly_five = (bits & 1) != 0;
    const bool continuous = (bits & 2) != 0;
    variant_ = exactly_five ? Variant::Standard : Variant::Freestyle;
    if ((bits & 8) != 0) variant_ = Variant::Caro;
    if ((bits & 4) != 0) variant_ = Variant::Renju;
    if (continuous) return "continuous games are not supported: playing for the first five";
    if (variant_ == Variant::Caro && !exactly_five) return "rule 8 is not supported: playing by rule 9";
    return std::nullopt;
}

void Settings::start_game() {
    // What is left of an earlier game says nothing about this one.
    if (spent_ > Milliseconds::zero()) told_left_.reset();
    spent_ = {};
}

void Settings::spend(Milliseconds time) {
    spent_ += time;
    if (told_left_) *told_left_ -= time;
}

std::optional<Milliseconds> Settings::time_left() const {
    if (match_ == Milliseconds::zero()) return std::nullopt;
    return !told_left_ && match_ ? *match_ - spent_ : told_left_;
}

Milliseconds Settings::turn_limit() const {
    return turn_.value_or(time_left() && match_ ? *time_left() : default_turn);
}

Pace Settings::pace() const {
    return time_left() && *time_left() / (moves_to_plan_for * usual_share) <= turn_limit() ? Pace::Saving
                                                                                           : Pace::Spending;
}

Milliseconds Settings::thinking_time(Pace pace) const {
    Milliseconds limit = turn_limit();
    if (const auto left = time_left()) {
        limit =
            std::min(limit, (*left - match_reserve) / (moves_to_plan_for * (pace == Pace::Saving ? usual_share : 1)));
    }
    const Milliseconds margin = Milliseconds(3) + std::min(limit * 0.03, Milliseconds(200));
    return std::max(limit - margin, Milliseconds::zero());
}

std::size_t Settings::threads() const {
    // The helpers may take half of what the program itself leaves.
    const std::int64_t affordable = 1 + std::max<std::int64_t>(memory_ - fixed_memory, 0) / 2 / memory_per_helper;
    return static_cast<std::size_t>(memory_ > 0 ? std::min(threads_, affordable) : threads_);
}

std::size_t Settings::table_bytes() const {
    // A table larger than the search can fill only costs cache misses and page faults.
    const double useful = turn_.value_or(default_turn).count() * 32 * 1024;
    auto bytes = static_cast<std::int64_t>(std::clamp<double>(useful, mebibyte, 256 * mebibyte));
    const std::int64_t spare = memory_ - fixed_memory - static_cast<std::int64_t>(threads() - 1) * memory_per_helper;
    if (memory_ > 0) bytes = std::min(bytes, std::max(mebibyte / 16, spare / 4 * 3));
    return static_cast<std::size_t>(bytes);
}

}  // namespace inarow::gomocup
