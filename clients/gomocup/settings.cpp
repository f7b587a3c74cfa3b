#include "clients/gomocup/settings.hpp"

#include <algorithm>

#include "clients/gomocup/words.hpp"

namespace inarow::gomocup {
namespace {

constexpr Milliseconds default_turn{1000};
constexpr double moves_to_plan_for = 15;
constexpr std::int64_t mebibyte = 1 << 20;
/// This covers the program and its libraries, the pattern tables and the stack.
constexpr std::int64_t fixed_memory = 12 * mebibyte;

}  // namespace

std::optional<std::string> Settings::set(std::string_view key, std::string_view value) {
    if (key != "timeout_turn" && key != "timeout_match" && key != "time_left" && key != "max_memory" && key != "rule") {
        return std::nullopt;
    }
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

Milliseconds Settings::thinking_time() const {
    std::optional<Milliseconds> left = told_left_;
    if (!left && match_) left = *match_ - spent_;
    if (match_ == Milliseconds::zero()) left.reset();

    Milliseconds limit = turn_.value_or(left && match_ ? *left : default_turn);
    if (left) limit = std::min(limit, *left / moves_to_plan_for);
    const Milliseconds margin = Milliseconds(5) + std::min(limit / 20, Milliseconds(200));
    return std::max(limit - margin, Milliseconds::zero());
}

std::size_t Settings::table_bytes() const {
    // A table larger than the search can fill only costs cache misses and page faults.
    const double useful = turn_.value_or(default_turn).count() * 32 * 1024;
    auto bytes = static_cast<std::int64_t>(std::clamp<double>(useful, mebibyte, 256 * mebibyte));
    if (memory_ > 0) bytes = std::min(bytes, std::max(mebibyte / 16, (memory_ - fixed_memory) / 4 * 3));
    return static_cast<std::size_t>(bytes);
}

}  // namespace inarow::gomocup
