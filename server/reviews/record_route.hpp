#pragma once

#include "server/platform/http/routes.hpp"
#include "server/platform/workers.hpp"

namespace inarow::reviews {

/// `POST /records`. The records are read on `workers`.
void add_record_route(HttpRouter& routes, Workers& workers);

/// The answer to such a request, whatever it holds. Its cost is in proportion to the body.
HttpResponse record_response(const HttpRequest& request);

}  // namespace inarow::reviews
