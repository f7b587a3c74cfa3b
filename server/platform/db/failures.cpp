#include "server/platform/db/failures.hpp"

#include <atomic>

#include <fmt/format.h>

#include "server/platform/log.hpp"

namespace inarow {
namespace {

std::atomic<std::int64_t> damage_reports = 0;

}  // namespace

bool is_damage(const std::exception& failure) {
    return dynamic_cast<const Damaged*>(&failure) != nullptr || dynamic_cast<const Unreadable*>(&failure) != nullptr;
}

void report_failure(std::string_view consequence, const std::exception& failure) {
    if (is_damage(failure)) ++damage_reports;
    log::error(fmt::format("{}: {}{}", consequence, failure.what(),
                           is_damage(failure) ? " (the store is damaged: run inarow-server check)" : ""));
}

std::int64_t damage_reported() {
    return damage_reports;
}

}  // namespace inarow
