#pragma once

#include "server/platform/db/schema.hpp"

namespace inarow::migration {

/// Brings a store of format 1 up to date, in the caller's transaction. It is a Schema's `migrate`.
void migrate(Sql& sql, const Schema& schema, int format);

}  // namespace inarow::migration
