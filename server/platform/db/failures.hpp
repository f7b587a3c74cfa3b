#pragma once

#include <stdexcept>

namespace inarow {

/// The work was not done, and its transaction did not commit. The text is fit for an operator.
struct StoreFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What was read is not what was written.
struct Damaged : StoreFailure {
    using StoreFailure::StoreFailure;
};

/// The database cannot be reached or written. Every other failure concerns only the job that met it.
struct Outage : StoreFailure {
    using StoreFailure::StoreFailure;
};

/// The answer to a commit was lost: see Database::was_committed().
struct CommitUnknown : Outage {
    using Outage::Outage;
};

/// The other servers took this one for dead, and have taken over its work.
struct Expelled : Outage {
    using Outage::Outage;
};

}  // namespace inarow
