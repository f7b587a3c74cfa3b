#include "server/lobby/queues.hpp"

#include <algorithm>
#include <set>

namespace inarow::lobby {
namespace {

/// Two players in one queue will meet once a rating window has grown, or an allowance has come back.
void mark_if_pending(Transaction& transaction, std::span<const Wait> queue) {
    const auto is_another = [&](const Wait& wait) { return wait.who.player != queue.front().who.player; };
    if (std::ranges::none_of(queue, is_another)) return;
    transaction.run("INSERT INTO pending_queues (place, since_us) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                    {queue.front().place.key, transaction.next_moment()});
}

/// A debt that is larger than any can be was written before the system's clock was set back.
bool forget_debts(Transaction& transaction) {
    const Millis now = transaction.now().time_since_epoch();
    transaction.lock({all_locks});
    transaction.run("DELETE FROM queue_debts WHERE paid_ms NOT BETWEEN $1 AND $2",
                    {now.count(), (now + (2 * opponents_at_once * time_per_opponent)).count()});
    return false;
}

}  // namespace

Tables queue_tables() {
    return {.transient = R"sql(
        CREATE TABLE pending_queues (place text PRIMARY KEY, since_us bigint NOT NULL);
        CREATE INDEX pending_queues_by_age ON pending_queues (since_us);
        CREATE TABLE queue_debts (address text PRIMARY KEY, paid_ms bigint NOT NULL);
    )sql"};
}

Queues::Queues(const Limits& limits, Store& store, games::Repository& games, RatingOf rating_of)
    : limits_addresses_(limits.requests_per_second > 0 && limits.sockets_per_address > 0),
      games_(games),
      rating_of_(std::move(rating_of)) {
    store.every(std::chrono::seconds(1), [this](Transaction& transaction) {
        look_again(transaction);
        return false;
    });
    store.every(std::chrono::minutes(1), forget_debts);
}

Seating Queues::enter(Transaction& transaction, const Visitor& who, const Settings& settings, Ticket ticket) {
    if (auto refusal = check_account(transaction, who.player, settings)) return *refusal;
    ticket.since = transaction.now();
    if (settings.rated) ticket.rating = rating_of_(transaction, who.player, settings.rules.variant);
    Wait wait{.role = Wait::Role::Stranger,
              .place = queue_for(settings),
              .who = who,
              .settings = settings,
              .ticket = std::move(ticket)};

    std::vector<Wait> queue = waits_at(transaction, wait.place);
    queue.push_back(wait);
    Debts debts = read_debts(transaction, queue);
    if (const Wait* opponent = choose_opponent(wait, queue, debts, transaction.now())) {
        start(transaction, *opponent, wait, debts);
        return Seated{};
    }
    add_wait(transaction, wait);
    mark_if_pending(transaction, queue);
    return wait;
}

void Queues::look_again(Transaction& transaction) {
    // The queues take turns, so that many of them cost a transaction no more than a few do.
    std::size_t waits_read = 0;
    for (SqlRow& row : transaction.run("SELECT place FROM pending_queues ORDER BY since_us LIMIT 32")) {
        const Place place{std::move(row[0].bytes)};
        transaction.lock({place.lock()});
        transaction.run("DELETE FROM pending_queues WHERE place = $1", {place.key});
        std::vector<Wait> queue = waits_at(transaction, place);
        waits_read += queue.size();
        const bool may_have_more = queue.size() == most_waits_read;
        pair_waiting(transaction, queue);
        mark_if_pending(transaction, may_have_more ? waits_at(transaction, place) : queue);
        if (waits_read >= most_waits_read) return;
    }
}

void Queues::pair_waiting(Transaction& transaction, std::vector<Wait>& queue) {
    Debts debts = read_debts(transaction, queue);
    for (std::ptrdiff_t index = 0; index < std::ssize(queue);) {
        const auto seeker = queue.begin() + index;
        const Wait* opponent = choose_opponent(*seeker, {seeker + 1, queue.end()}, debts, transaction.now());
        if (opponent == nullptr) {
            ++index;
            continue;
        }
        const bool was_first = seeker->ticket.since <= opponent->ticket.since;
        start(transaction, was_first ? *seeker : *opponent, was_first ? *opponent : *seeker, debts);
        queue.erase(queue.begin() + (opponent - queue.data()));
        queue.erase(queue.begin() + index);
    }
}

Debts Queues::read_debts(Transaction& transaction, std::span<const Wait> queue) const {
    std::set<std::string> addresses;
    for (const Wait& wait : queue) addresses.insert(wait.ticket.address);
    Debts debts;
    if (!limits_addresses_ || addresses.size() < 2) return debts;
    for (const std::string& address : addresses) {
        for (const SqlRow& row : transaction.run("SELECT paid_ms FROM queue_debts WHERE address = $1", {address}))
            debts[address] = std::max(WallTime(row[0].as<Millis>()) - transaction.now(), Millis{0});
    }
    return debts;
}

void Queues::start(Transaction& transaction, const Wait& earlier, const Wait& later, Debts& debts) {
    start_game(transaction, games_, pair_up(earlier, Side::X, later.who));
    if (!limits_addresses_) return;
    for (const auto& [address, debt] : debts_after_meeting(earlier.ticket, later.ticket, debts)) {
        debts[address] = debt;
        transaction.lock({lock_key("address", address)});
        transaction.run(
            "INSERT INTO queue_debts (address, paid_ms) VALUES ($1, $2)"
            " ON CONFLICT (address) DO UPDATE SET paid_ms = $2",
            {address, (transaction.now() + debt).time_since_epoch().count()});
    }
}

}  // namespace inarow::lobby
