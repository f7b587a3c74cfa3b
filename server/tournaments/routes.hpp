// GET /tournaments and what lies below it.
#pragma once

#include "server/platform/db/reader.hpp"
#include "server/platform/http/routes.hpp"
#include "server/platform/limits/limits.hpp"
#include "server/tournaments/mirrors.hpp"

namespace inarow::tournaments {

class Routes {
public:
    Routes(const Limits& limits, HttpRouter& routes, Reader& reader, Mirrors& mirrors);

private:
    Async<HttpResponse> get_listing(const HttpRequest& request);
    Async<HttpResponse> get_one(const HttpRequest& request);
    Async<HttpResponse> get_games(const HttpRequest& request, TournamentId id);

    Reader& reader_;
    Mirrors& mirrors_;
    /// A large tournament is far more work than other requests, so each address has a budget of bytes.
    AddressRate bytes_sent_;
};

}  // namespace inarow::tournaments
