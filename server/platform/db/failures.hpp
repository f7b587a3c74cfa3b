#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace inarow {

/// The work was not done, and its transaction did not commit. The text is fit for an operator.
struct StoreFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A record that was read is not what was written. A job may catch this and go on.
struct Damaged : StoreFailure {
    using StoreFailure::StoreFailure;
};

/// The database has found one of its own pages damaged. Its transaction cannot go on, so no job catches this.
struct Unreadable : StoreFailure {
    using StoreFailure::StoreFailure;
};

/// The database cannot be reached or written. Every other failure concerns only the job that met it.
struct Outage : StoreFailure {
    using StoreFailure::StoreFailure;
};

/// A commit may or may not have happened, since its answer was lost or its sync failed: see Database::was_committed().
struct CommitUnknown : Outage {
    using Outage::Outage;
};

/// The other servers took this one for dead, and have taken over its work.
struct Expelled : Outage {
    using Outage::Outage;
};

bool is_damage(const std::exception& failure);

/// Logs a failure that concerns one request or job, and counts it if it is damage.
void report_failure(std::string_view consequence, const std::exception& failure);
std::int64_t damage_reported();

}  // namespace inarow
