#pragma once

#include <stdexcept>

namespace inarow {

/// The store cannot do it now, and the transaction did not commit. The text is fit for an operator.
struct StoreFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What was read makes no sense.
struct Damaged : StoreFailure {
    using StoreFailure::StoreFailure;
};

/// The answer to a commit was lost: see Backend::was_committed().
struct CommitUnknown : StoreFailure {
    using StoreFailure::StoreFailure;
};

/// The other servers took this one for dead, and have taken over its games.
struct Dismissed : StoreFailure {
    using StoreFailure::StoreFailure;
};

}  // namespace inarow
