#include "clients/connection/clock_flag.hpp"

#include <charconv>
#include <chrono>
#include <optional>
#include <stdexcept>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace inarow::connection {
namespace {

using Seconds = std::chrono::duration<double>;
using Minutes = std::chrono::duration<double, std::ratio<60>>;

std::optional<double> read_amount(std::string_view typed) {
    const auto text = fold_typed(typed);
    double amount = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount, std::chars_format::fixed);
    if (error == std::errc{} && end == text.data() + text.size() && amount >= 0) return amount;
    return std::nullopt;
}

}  // namespace

TimeControl parse_clock(std::string_view text) {
    const auto folded = fold_typed(text);
    const auto plus = folded.find('+');
    const auto minutes = read_amount(folded.substr(0, plus));
    const auto seconds = plus == std::string::npos ? 0 : read_amount(folded.substr(plus + 1));
    if (!minutes || !seconds) {
        throw std::invalid_argument(
            fmt::format("'{}' is not a clock: give minutes plus seconds a move, such as 5+2", printable(text)));
    }
    if (Minutes(*minutes) < Millis(100) || Minutes(*minutes) > std::chrono::hours(3)) {
        throw std::invalid_argument("a clock starts with between 0.1 seconds and 180 minutes");
    }
    if (Seconds(*seconds) > std::chrono::minutes(3)) {
        throw std::invalid_argument("a clock gains at most 180 seconds a move");
    }
    return {std::chrono::round<Millis>(Minutes(*minutes)), std::chrono::round<Millis>(Seconds(*seconds))};
}

std::string format_clock(const TimeControl& clock) {
    return fmt::format("{:g}+{:g}", Minutes(clock.initial).count(), Seconds(clock.increment).count());
}

}  // namespace inarow::connection
