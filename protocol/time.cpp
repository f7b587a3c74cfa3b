#include "protocol/time.hpp"

#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace inarow {

std::string to_rfc3339(WallTime time) {
    const auto second = std::chrono::floor<std::chrono::seconds>(time);
    const std::tm utc = fmt::gmtime(static_cast<std::time_t>(second.time_since_epoch().count()));
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", utc, (time - second).count());
}

std::optional<WallTime> parse_rfc3339(std::string_view text) {
    using namespace std::chrono;
    const std::string terminated(text);
    std::tm parts{};
    const char* rest = strptime(terminated.c_str(), "%Y-%m-%dT%H:%M:%S", &parts);
    if (rest == nullptr) return std::nullopt;
    Millis fraction{};
    if (*rest == '.') {
        ++rest;
        for (int weight = 100; *rest >= '0' && *rest <= '9'; ++rest, weight /= 10) {
            fraction += Millis{(*rest - '0') * weight};
        }
    }
    if (strptime(rest, "%z", &parts) != terminated.c_str() + terminated.size()) return std::nullopt;

    const year_month_day date = year{parts.tm_year + 1900} / (parts.tm_mon + 1) / parts.tm_mday;
    const WallTime time = sys_days{date} + hours{parts.tm_hour} + minutes{parts.tm_min} +
                          seconds{parts.tm_sec - parts.tm_gmtoff} + fraction;
    // An offset can carry a time out of the years that have four digits.
    if (!date.ok() || time < sys_days{year{0} / 1 / 1} || time >= sys_days{year{10000} / 1 / 1}) return std::nullopt;
    return time;
}

}  // namespace inarow
