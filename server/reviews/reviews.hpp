// Reviews of games: asking for one, within the limits, and reading it. This class also joins the feature's parts.
#pragma once

#include <atomic>
#include <map>

#include "server/platform/http/routes.hpp"
#include "server/platform/metrics.hpp"
#include "server/platform/workers.hpp"
#include "server/reviews/analyses.hpp"
#include "server/reviews/followers.hpp"
#include "server/reviews/reviewer.hpp"

namespace inarow::reviews {

class Reviews {
public:
    Reviews(const Limits& limits, const EventLoops& loops, Router& router, HttpRouter& routes, Store& store,
            Reader& reader, Metrics& metrics, games::BotPool& pool);

    void start() { record_readers_.start(); }
    void stop() { record_readers_.stop(); }

private:
    struct Found;

    static Found find(Sql& sql, ReviewId id, const std::optional<PlayedMoves>& played);
    Async<Reply> review(Connection& connection, request::Review request);
    Async<HttpResponse> get_review(const HttpRequest& request);
    std::optional<message::Error> enqueue(Transaction& transaction, const Asker& asker, const Found& found);

    Store& store_;
    Reader& reader_;
    bool limits_askers_;
    AskerRate moves_reviewed_;
    AskerRate moves_read_;
    /// Who asked this server for each unfinished review. Only the store's thread uses it.
    std::map<ReviewId, Asker> askers_;
    std::atomic<std::int64_t> reviews_queued_ = 0;
    Reviewer reviewer_;
    Followers followers_;
    Analyses analyses_;
    Workers record_readers_;
};

}  // namespace inarow::reviews
