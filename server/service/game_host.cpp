#include "server/service/game_host.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "protocol/words.hpp"
#include "server/log.hpp"
#include "server/secrets.hpp"
#include "server/service/service.hpp"
#include "server/session/decide.hpp"
#include "server/store/stored_form.hpp"

namespace inarow {
namespace {

template <class Kind>
bool is(const Order& order) {
    return std::holds_alternative<Kind>(order.command);
}

}  // namespace

GameHost::GameHost(Worker& worker, GameId id)
    : worker_(worker),
      store_(worker.service().store()),
      id_(id),
      era_(store_.era()),
      teller_(worker, id),
      bot_(worker),
      deadline_(worker.timers()) {}

GameHost::~GameHost() {
    count_as_active(false);
}

void GameHost::begin(const notice::Begun& begun) {
    session_.emplace(id_, begun.start, worker_.loop().now());
    count_as_active(true);
    // Hints that came before this notice found no game to tell.
    held_ = behind_ = store_.is_shared();
    if (log::shows(log::Severity::Debug)) {
        log::debug(fmt::format("game {} begins: {} against {}", to_string(id_), begun.start.players.x.name,
                               begun.start.players.o.name));
    }
    teller_.announce_start(*session_, begun);
    run();
}

void GameHost::submit(Order order) {
    queue_.push_back(std::move(order));
    stalled_ = false;
    run();
}

void GameHost::adopt(const Roster& roster) {
    held_ = store_.is_shared();
    submit({.command = command::Recover{roster}, .arrived = worker_.loop().now(), .must_happen = true});
}

bool GameHost::is_needed() const {
    if (in_flight_ || reading_ || !queue_.empty()) return true;
    if (!active_) return false;
    const Links links = session_->links();
    const auto is_here = [this](const std::optional<Link>& link) { return link && link->server == store_.here(); };
    return teller_.has_watchers() || is_here(links.x) || is_here(links.o) || links == Links{};
}

void GameHost::run() {
    while (!in_flight_ && !reading_ && !stalled_) {
        if (behind_ || (!session_ && !queue_.empty())) return catch_up();
        if (!session_) return;
        if (active_ && era_ != store_.era() && store_.is_up()) make_good_outage();
        if (queue_.empty()) {
            watch_deadline();
            auto move = bot_.prompt(*session_);
            if (!move) return;
            queue_.push_back(std::move(*move));
        }
        step();
    }
}

void GameHost::step() {
    Order& order = queue_.front();
    const bool may_be_stale = !order.up_to_date && !is<command::Tick>(order);
    // A finished game does not follow its players, so the store must say where they are.
    if (session_->result && may_be_stale) return catch_up();
    if (!is<command::Recover>(order)) {
        const auto ending = overdue(*session_, worker_.service().config().time_limits, store_.here(), order.arrived);
        if (ending) return store_event(*ending, false);
    }

    Decision decision = decide(*session_, order.actor, order.command, {order.arrived, whereabouts_});
    if (auto* event = std::get_if<Event>(&decision)) return store_event(std::move(*event), true);
    if (std::holds_alternative<StartRematch>(decision)) {
        const auto rematch = std::make_shared<const NewGame>(NewGame{new_game_id(), rematch_of(*session_)});
        return store_event(event::Rematched{rematch->id}, true, rematch);
    }
    // An append would find out that another server was ahead. An answer without one has to ask.
    if (store_.is_shared() && may_be_stale) return catch_up();
    if (auto* refusal = std::get_if<message::Error>(&decision)) {
        teller_.answer(order, &*session_, std::move(*refusal));
    } else {
        conclude(order);
    }
    queue_.erase(queue_.begin());
}

/// Answers an order that is sound and has nothing to store.
void GameHost::conclude(Order& order) {
    std::visit(Overloaded{[&](const command::Look& request) { look(order, request.keep_watching); },
                          [&](const command::Unwatch&) {
                              teller_.unwatch(order.actor.link.connection);
                              teller_.answer(order, nullptr, message::Ok{}, {.role = Delivery::Role::Unwatched});
                          },
                          [&](const command::Return&) { look(order, false); },
                          [&](const command::Say& say) {
                              const Side side = *session_->side_of(order.actor.player);
                              const message::Said said{id_, side, say.text};
                              teller_.answer(order, &*session_, said);
                              const Links links = session_->result ? whereabouts_ : session_->links();
                              if (const auto& hearer = links[other(side)]) teller_.write_to(*hearer, *session_, said);
                          },
                          [&](const auto&) { teller_.answer(order, &*session_, message::Ok{}); }},
               order.command);
}

void GameHost::look(Order& order, bool keep_watching) {
    message::Game state = game_view(*session_, worker_.service().config().time_limits, worker_.loop().now());
    Delivery delivery;
    if (session_->result) {
        for (const Side side : both_sides) state.players[side].online = state.players[side].bot || whereabouts_[side];
    } else if (keep_watching && !session_->side_of(order.actor.player)) {
        teller_.watch(order.actor.link.connection);
        delivery.role = Delivery::Role::Watcher;
    }
    teller_.answer(order, &*session_, std::move(state), std::move(delivery));
}

/// A timer that is set too early is left alone, so that most moves touch none.
void GameHost::watch_deadline() {
    const auto deadline = next_deadline(*session_, worker_.service().config().time_limits, store_.here());
    if (!deadline || deadline_.fires_by(deadline->at)) return;
    deadline_.start(deadline->at, [&worker = worker_, id = id_] {
        worker.submit(id, {.command = command::Tick{}, .arrived = worker.loop().now()});
    });
}

void GameHost::make_good_outage() {
    era_ = store_.era();
    put_first({.command = command::Recover{.certain = true}, .arrived = worker_.loop().now(), .must_happen = true});
}

void GameHost::store_event(Event event, bool for_order, std::shared_ptr<const NewGame> rematch) {
    StampedEvent stamped{worker_.loop().wall_now(), std::move(event)};
    Append append{.game = id_,
                  .position = session_->length,
                  .bytes = stored::encode(stamped),
                  .ends_game = ends_game(*session_, stamped.event),
                  .follows_letter = teller_.has_written(),
                  .rematch = std::move(rematch),
                  .era = active_ ? era_ : store_.era()};
    if (session_->result) append.letters = teller_.letters_about(*session_, stamped.event);
    in_flight_ = InFlight{std::move(stamped.event), for_order};
    worker_.append(std::move(append));
}

void GameHost::appended(Append::Status status) {
    const InFlight flight = *std::exchange(in_flight_, std::nullopt);
    if (status == Append::Status::Failed) {
        stall();
    } else if (status == Append::Status::Conflict) {
        behind_ = conflicted_ = true;
    } else if (flight.for_order) {
        Order cause = std::move(queue_.front());
        queue_.erase(queue_.begin());
        if (std::holds_alternative<event::Moved>(flight.event)) {
            ++worker_.figures().moves;
            worker_.figures().move_times.record(worker_.loop().now() - cause.arrived);
        }
        absorb(flight.event, &cause, true);
    } else {
        absorb(flight.event, nullptr, true);
    }
    run();
}

void GameHost::absorb(const Event& event, Order* cause, bool ours) {
    const Before before(*session_);
    const Ply ply = session_->position.ply();
    apply(*session_, event, worker_.loop().now());
    // Before the telling, so that whoever hears of the end finds room for a new game.
    if (session_->result) count_as_active(false);
    if (ours || !before.over) teller_.announce(*session_, event, before, cause);
    teller_.release_letters(session_->length);
    if (session_->result || session_->position.ply() != ply) bot_.forget();

    if (const auto* offer = std::get_if<event::Offered>(&event); offer != nullptr && ours) {
        if (auto answer = bot_.answer_offer(*session_, *offer)) put_first(std::move(*answer));
    }
    if (session_->result && !before.over) {
        for (Order& order : queue_) order.up_to_date = false;
        if (log::shows(log::Severity::Debug)) {
            log::debug(fmt::format("game {} ends: {}", to_string(id_), word_for(session_->result->reason)));
        }
    }
}

void GameHost::hear(const notice::Grew& grew) {
    if (session_ && grew.position < session_->length) return;
    // That is the position being written: the append's own result will tell whose event it holds.
    if (in_flight_ && grew.position == session_->length) return;
    if (session_ && !reading_ && grew.position == session_->length && grew.event) {
        absorb(*grew.event, nullptr, false);
    } else {
        behind_ = true;
    }
    run();
}

void GameHost::relay(const notice::Letter& letter) {
    teller_.hold(letter);
    if (session_) teller_.release_letters(session_->length);
    if (!session_ || letter.after > session_->length) behind_ = true;
    run();
}

void GameHost::catch_up() {
    reading_ = true;
    behind_ = false;
    for (Order& order : queue_) order.up_to_date = true;
    const LogPosition from = session_ ? session_->length : LogPosition{0};
    store_.submit(
        worker_.lane(), [id = id_, from](Database& database) { return database.load(id, from); },
        [&worker = worker_, id = id_, from](std::optional<LoadedGame> loaded) {
            worker.if_game(id, [&](GameHost& host) {
                host.caught_up(from, std::move(loaded));
                host.run();
            });
        });
}

void GameHost::caught_up(LogPosition from, std::optional<LoadedGame> loaded) {
    reading_ = false;
    if (!loaded) {
        behind_ = session_.has_value();
        return stall();
    }
    const bool vanished = loaded->events.empty() && (conflicted_ || !session_);
    conflicted_ = false;
    whereabouts_ = loaded->whereabouts;
    if (session_) {
        for (const StampedEvent& entry : loaded->events) {
            if (std::exchange(from, next(from)) == session_->length) absorb(entry.event, nullptr, false);
        }
    } else if (!vanished) {
        session_ = replay(id_, loaded->events, worker_.loop().now(), worker_.loop().wall_now());
        count_as_active(session_ && !session_->result);
        // Whoever appended while we asked to hear of it did not know to tell us.
        behind_ = active_ && store_.is_shared();
        held_ = held_ || behind_;
        if (active_ && loaded->interrupted) make_good_outage();
        if (session_) teller_.release_letters(session_->length);
    }
    if (vanished || loaded->damaged || !session_) {
        refuse_all(vanished && !loaded->damaged
                       ? message::Error{ErrorCode::NoSuchGame, "There is no game with that id."}
                       : message::Error{ErrorCode::Unavailable, "The stored record of that game is damaged."});
        queue_.clear();
        behind_ = false;
        count_as_active(false);
    }
}

void GameHost::refuse_all(const message::Error& refusal) {
    for (Order& order : queue_) teller_.answer(order, nullptr, refusal);
}

void GameHost::stall() {
    refuse_all(store_unavailable());
    std::erase_if(queue_, [](const Order& order) { return !order.must_happen; });
    for (Order& order : queue_) order.up_to_date = false;
    bot_.forget();
    stalled_ = !store_.is_up();
}

void GameHost::count_as_active(bool active) {
    if (std::exchange(active_, active) == active) return;
    worker_.figures().games += active ? 1 : -1;
    Admission& admission = worker_.service().admission();
    if (active) return admission.open_game(id_);
    admission.close_game(id_);
}

}  // namespace inarow
