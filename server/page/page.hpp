#pragma once

#include "server/platform/http/routes.hpp"

namespace inarow::page {

/// Serves the browser client's files and /schema.json.
void add_page_routes(HttpRouter& routes);

}  // namespace inarow::page
