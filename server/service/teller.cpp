#include "server/service/teller.hpp"

#include <algorithm>

#include "protocol/codec.hpp"
#include "server/service/service.hpp"

namespace inarow {
namespace {

/// Encodes the message as `you` sees it.
void fill(Delivery& delivery, Message& message, std::optional<Side> you) {
    std::visit(
        [&](auto& content) {
            if constexpr (requires { content.result; }) {
                content.you = you;
                if (content.result) delivery.ends = content.result->reason;
            } else if constexpr (requires { content.code; }) {
                delivery.refusal = content.code;
            }
        },
        message);
    delivery.text = encode_message(message);
}

bool has_open_rematch(const Session& session) {
    return session.result && !session.open_offers.empty();
}

}  // namespace

Delivery delivery_of(const notice::Letter& letter) {
    return {
        .game = letter.game, .text = letter.text, .role = Delivery::Role::Player, .rematch_open = letter.rematch_open};
}

void Teller::watch(ConnectionId connection) {
    const auto place = std::ranges::lower_bound(watchers_, connection);
    if (place == watchers_.end() || *place != connection) watchers_.insert(place, connection);
}

void Teller::unwatch(ConnectionId connection) {
    const auto place = std::ranges::lower_bound(watchers_, connection);
    if (place != watchers_.end() && *place == connection) watchers_.erase(place);
}

void Teller::announce_start(const Session& session, const notice::Begun& begun) {
    // As of the start, so that both clocks are whole.
    Message state = game_view(session, worker_.service().config().time_limits, session.turn_began);
    for (const Side side : both_sides) {
        if (!is_here(session.seats[side].link)) continue;
        Delivery delivery = for_player(session, side, state);
        delivery.begins = true;
        delivery.rematch_of = begun.start.rematch_of;
        worker_.deliver(*session.seats[side].link, std::move(delivery));
    }
    if (is_here(begun.referee)) {
        watch(begun.referee->connection);
        tell_watchers(state, {.begins = true});
    }
}

void Teller::announce(const Session& session, const Event& event, const Before& before, Order* cause) {
    auto said = announcements(session, event, before, worker_.service().config().time_limits, worker_.loop().now());
    // A rematch is answered by the start of the new game.
    const bool answer_now = cause != nullptr && !std::holds_alternative<event::Rematched>(event);
    const bool is_return = answer_now && std::holds_alternative<command::Return>(cause->command);
    bool first_was_the_answer = false;
    if (answer_now && !is_return) {
        const bool with_ok = std::holds_alternative<command::Offer>(cause->command) ||
                             std::holds_alternative<command::Decline>(cause->command);
        if (with_ok) {
            answer(*cause, &session, message::Ok{}, {.stored = true});
        } else if (cause->request) {
            first_was_the_answer = true;
            answer(*cause, &session, said.front().message, {.stored = true});
        }
    }
    for (Announcement& announcement : said) {
        for (const Side side : both_sides) {
            const auto& link = session.seats[side].link;
            if (first_was_the_answer && link == cause->actor.link) continue;
            if (announcement.to.players[side] && is_here(link)) {
                worker_.deliver(*link, for_player(session, side, announcement.message));
            }
        }
        first_was_the_answer = false;
        if (announcement.to.watchers) tell_watchers(announcement.message);
    }
    if (is_return && cause->request) worker_.deliver(cause->actor.link, {.game = game_, .answers = cause->request});
    if (session.result) watchers_.clear();
}

void Teller::answer(Order& order, const Session* session, Message message, Delivery delivery) {
    if (order.answer) std::exchange(order.answer, {})(message);
    if (!order.request) return;
    const auto side = session == nullptr ? std::nullopt : session->side_of(order.actor.player);
    if (side) {
        delivery.role = Delivery::Role::Player;
        delivery.rematch_open = has_open_rematch(*session);
    }
    delivery.game = game_;
    delivery.answers = std::exchange(order.request, std::nullopt);
    fill(delivery, message, side);
    worker_.deliver(order.actor.link, std::move(delivery));
}

void Teller::write_to(const Link& to, const Session& session, const Message& message) {
    notice::Letter letter{game_, session.length, to, encode_message(message), has_open_rematch(session)};
    if (is_here(to)) return worker_.deliver(to, delivery_of(letter));
    has_written_ = true;
    worker_.service().store().insist(
        [letter = std::move(letter)](Database& database) { database.send(letter.to.server, letter); });
}

std::vector<notice::Letter> Teller::letters_about(const Session& finished, const Event& event) const {
    const Instant now = worker_.loop().now();
    Session after = finished;
    apply(after, event, now);
    std::vector<notice::Letter> letters;
    for (const auto& [to, message] : announcements(after, event, Before(finished), {}, now)) {
        for (const Side side : both_sides) {
            const auto& link = after.seats[side].link;
            if (!to.players[side] || !link || is_here(link)) continue;
            letters.push_back({game_, after.length, *link, encode_message(message), has_open_rematch(after)});
        }
    }
    return letters;
}

void Teller::release_letters(LogPosition up_to) {
    const auto is_due = [&](const notice::Letter& letter) { return letter.after <= up_to; };
    for (const notice::Letter& letter : held_letters_) {
        if (is_due(letter)) worker_.deliver(letter.to, delivery_of(letter));
    }
    std::erase_if(held_letters_, is_due);
}

bool Teller::is_here(const std::optional<Link>& link) const {
    return link && link->server == worker_.service().store().here();
}

Delivery Teller::for_player(const Session& session, Side side, Message& message) const {
    Delivery delivery{.game = game_, .role = Delivery::Role::Player, .rematch_open = has_open_rematch(session)};
    fill(delivery, message, side);
    return delivery;
}

/// Encodes once, and posts once to each other thread.
void Teller::tell_watchers(Message& message, Delivery delivery) {
    if (watchers_.empty()) return;
    delivery.game = game_;
    delivery.role = Delivery::Role::Watcher;
    fill(delivery, message, std::nullopt);
    Service& service = worker_.service();
    std::vector<std::vector<ConnectionId>> by_lane(service.workers().size());
    for (const ConnectionId watcher : watchers_) {
        by_lane[static_cast<std::size_t>(service.worker_of(watcher).lane())].push_back(watcher);
    }
    for (std::vector<ConnectionId>& watchers : by_lane) {
        if (watchers.empty()) continue;
        Worker& owner = service.worker_of(watchers.front());
        Task hand_out = [&owner, delivery, watchers = std::move(watchers)] {
            for (const ConnectionId watcher : watchers) owner.hand_over({.connection = watcher}, delivery);
        };
        if (&owner == &worker_) {
            hand_out();
        } else {
            owner.post(std::move(hand_out));
        }
    }
}

}  // namespace inarow
