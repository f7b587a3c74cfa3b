// The public queues, as jobs in the store enter them and look at them again.
#pragma once

#include <functional>

#include "server/lobby/pairing.hpp"
#include "server/lobby/waits.hpp"

namespace inarow::lobby {

Tables queue_tables();

using RatingOf = std::function<int(Transaction&, PlayerId, Variant)>;

class Queues {
public:
    Queues(const Limits& limits, Store& store, games::Repository& games, RatingOf rating_of);

    /// The caller has admitted the visitor, and has filled in what the connection knows of the ticket.
    Seating enter(Transaction& transaction, const Visitor& who, const Settings& settings, Ticket ticket);

private:
    /// Pairs those whom time has brought within reach of each other.
    void look_again(Transaction& transaction);
    /// Leaves in `queue` those who still wait.
    void pair_waiting(Transaction& transaction, std::vector<Wait>& queue);
    [[nodiscard]] Debts read_debts(Transaction& transaction, std::span<const Wait> queue) const;
    void start(Transaction& transaction, const Wait& earlier, const Wait& later, Debts& debts);

    bool limits_addresses_;
    games::Repository& games_;
    RatingOf rating_of_;
};

}  // namespace inarow::lobby
