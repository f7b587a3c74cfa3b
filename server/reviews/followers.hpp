// Sends a review again as it grows. Any server may be making it, so this reads its progress a few times a second for as
// long as anybody here is waiting.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/platform/db/reader.hpp"
#include "server/platform/router/router.hpp"
#include "server/reviews/review.hpp"

namespace inarow::reviews {

class Followers {
public:
    Followers(EventLoop& loop, Router& router, Reader& reader);

    // Only the connection's own loop may call these.

    /// Throws Refusal if the connection follows all the other reviews that it may.
    static void require_room(Connection& connection, ReviewId id);
    /// The connection is about to be sent `told`, and gets whatever is newer.
    void follow(Connection& connection, ReviewId id, const message::Review& told);

private:
    struct Followed {
        std::shared_ptr<const message::Review> told;
        std::set<ConnectionId> connections;
    };
    struct Update {
        ReviewId id{};
        std::shared_ptr<const message::Review> review;
        std::shared_ptr<const std::string> text;
    };
    using Told = std::map<ReviewId, std::shared_ptr<const message::Review>>;

    void unfollow(ConnectionId connection, ReviewId id);
    void poll_later();
    Async<bool> poll();
    static std::vector<Update> read_updates(Sql& sql, const Told& told);
    void send(const Update& update, ConnectionId follower);

    EventLoop& loop_;
    Router& router_;
    Reader& reader_;

    // Only `loop_` uses these.
    std::map<ReviewId, Followed> followed_;
    Timer timer_;
    std::optional<Async<bool>> poll_;
    bool is_polling_ = false;
};

}  // namespace inarow::reviews
