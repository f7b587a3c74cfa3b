#include "server/games/host.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/words.hpp"
#include "server/games/consequences.hpp"
#include "server/games/decide.hpp"
#include "server/games/effects.hpp"
#include "server/games/holders.hpp"
#include "server/games/hosts.hpp"
#include "server/platform/log.hpp"
#include "server/platform/secrets.hpp"

namespace inarow::games {
namespace {

message::Error game_is_damaged() {
    return {ErrorCode::Unavailable, "The stored record of that game is damaged."};
}

Millis sum_of_stamps(std::span<const StampedEvent> log) {
    Millis sum{};
    for (const StampedEvent& event : log) sum += event.stamp.time_since_epoch();
    return sum;
}

}  // namespace

Host::Host(const HostTools& tools, GameId id)
    : tools_(tools),
      id_(id),
      era_(tools.store.era()),
      announcer_(tools.loop, tools.sessions, tools.store, id),
      timer_(tools.loop) {}

Host::~Host() {
    if (is_active()) tools_.quota.close(id_);
}

Context Host::context_at(Instant now) const {
    return {*game_, occupants_, tools_.config.time_limits, tools_.store.here(), now};
}

std::optional<Context> Host::context(Instant now) const {
    return game_ ? std::optional(context_at(now)) : std::nullopt;
}

bool Host::is_needed() const {
    if (std::holds_alternative<Loading>(activity_) || std::holds_alternative<Storing>(activity_) || !queue_.empty())
        return true;
    if (!is_active()) return false;
    const Context now = context_at({});
    return announcer_.has_watchers() || now.presence(Seat::First).is_on(now.here) ||
           now.presence(Seat::Second).is_on(now.here) || now.is_deserted();
}

void Host::begin(const Begun& begun) {
    const Instant now = tools_.loop.now();
    // Mail that could not be read comes late, and by then the game may have been loaded and played in.
    if (game_) return announcer_.announce_start(context_at(now), begun);
    game_.emplace(id_, begun.start, begun.started_at, now);
    stamps_ = begun.started_at.time_since_epoch();
    for (const Seat seat : both_seats) occupants_[seat] = {begun.presence[seat], now};
    tools_.quota.open(id_);
    if (tools_.store.is_shared()) {
        // Before this mail came, an earlier host may have let the game go, and hints found no game to tell.
        tools_.store.submit_until_done([id = id_, players = begun.start.players](Transaction& transaction) {
            // Under their locks, each change of presence is either read by the next load or mailed to this server.
            if (hold(transaction, id, transaction.here())) lock_players(transaction, players);
        });
        refresh();
    }
    if (log::shows(log::Severity::Debug)) {
        log::debug(fmt::format("game {} begins: {} against {}", to_string(id_), to_string(begun.start.players.first.id),
                               to_string(begun.start.players.second.id)));
    }
    announcer_.announce_start(context_at(now), begun);
}

void Host::submit(Order order) {
    queue_.push_back(std::move(order));
    resume();
}

void Host::resume() {
    if (std::holds_alternative<Suspended>(activity_)) activity_ = Idle{};
}

void Host::put_first(Command command) {
    const auto* storing = std::get_if<Storing>(&activity_);
    queue_.insert(queue_.begin() + (storing != nullptr && storing->has_cause ? 1 : 0),
                  {.command = std::move(command), .arrived = tools_.loop.now()});
}

void Host::recover(command::Recover recovery) {
    put_first(recovery);
}

void Host::revive() {
    if (game_) return;
    is_in_doubt_ = true;
    recover({});
}

void Host::refresh() {
    const auto is_pending = [](const Order& order) { return order.is<command::Refresh>() && !order.is_up_to_date; };
    if (std::ranges::none_of(queue_, is_pending)) put_first(command::Refresh{});
}

void Host::change_presence(const players::Presence& presence) {
    // A load from the start reads the presence under the player's lock, so it finds this change or a later one.
    if (!game_) return refresh();
    if (const auto seat = game_->seat_of(presence.player)) set_presence(*seat, presence, tools_.loop.now());
}

void Host::set_presence(Seat seat, const players::Presence& presence, Instant away_since) {
    Occupant& occupant = occupants_[seat];
    if (presence.version <= occupant.presence.version && is_active()) return;
    if (presence.away_since != occupant.presence.away_since || occupant.presence.is_online())
        occupant.away_since = away_since;
    const players::Presence before = std::exchange(occupant.presence, presence);
    if (!is_active()) return;
    announcer_.note_mail();
    const Context now = context_at(tools_.loop.now());
    announcer_.announce(now, announce_presence(now, seat, before));
}

void Host::hear(const Growth& growth) {
    if (game_ && growth.position < game_->length) return;
    const bool is_next = game_ && growth.position == game_->length;
    // That is the position being written, and the append's own result will tell whose event it holds.
    if (is_next && std::holds_alternative<Storing>(activity_)) return;
    if (is_next && growth.event && !std::holds_alternative<Loading>(activity_) &&
        can_apply(*game_, growth.event->event)) {
        return absorb(*growth.event, nullptr);
    }
    refresh();
}

void Host::relay(const Letter& letter) {
    announcer_.hold(letter);
    if (game_) announcer_.release_letters(game_->length);
    if (!game_ || letter.after > game_->length) refresh();
}

void Host::note_era() {
    if (!is_active() || era_ == tools_.store.era() || !tools_.store.is_up()) return;
    if (std::exchange(era_, tools_.store.era()) < tools_.store.trusted_since()) is_in_doubt_ = true;
    recover({});
}

void Host::run() {
    while (std::holds_alternative<Idle>(activity_)) {
        note_era();
        if (queue_.empty() && !find_work()) return;
        step();
    }
}

/// Queues what the game needs with no order waiting, and gives false if that is nothing.
bool Host::find_work() {
    if (!is_active()) return false;
    const Context now = context_at(tools_.loop.now());
    if (due_event(now)) {
        put_first(command::Tick{});
        return true;
    }
    watch_deadline(now);
    if (!bot_.is_due(now)) return false;
    auto move = bot_.prompt(now, tools_.loop, tools_.hosts, tools_.bots, tools_.config.bot_think);
    if (move) queue_.push_back(std::move(*move));
    return move.has_value();
}

/// A timer that is set too early is left alone, so that most moves touch none.
void Host::watch_deadline(const Context& context) {
    const auto deadline = next_deadline(context);
    if (!deadline || timer_.fires_by(deadline->at)) return;
    timer_.start(deadline->at, [&hosts = tools_.hosts, id = id_] { hosts.if_present(id, &Host::resume); });
}

void Host::step() {
    Order& order = queue_.front();
    // A finished game does not follow its players, so the store must say where they are.
    if (!game_ || is_in_doubt_ || (!order.is_up_to_date && (game_->ending || order.is<command::Refresh>())))
        return load();
    // An append finds out that another server was ahead, but not that a player has come back there.
    const bool may_be_stale = tools_.store.is_shared() && !order.is_up_to_date;
    const Context context = context_at(order.arrived);
    if (!order.is<command::Recover>() && !order.is<command::Refresh>()) {
        if (auto event = due_event(context)) return may_be_stale ? load() : store(std::move(*event), false);
    }

    Decision decision = decide(context, order.actor, order.command);
    if (std::holds_alternative<StartRematch>(decision)) decision = event::Rematched{new_game_id()};
    if (auto* event = std::get_if<Event>(&decision)) return store(std::move(*event), true);
    if (may_be_stale) return load();
    Order taken = std::move(order);
    queue_.erase(queue_.begin());
    if (const auto* refusal = std::get_if<message::Error>(&decision)) {
        announcer_.tell_referee(context, taken, refusal->code);
        return announcer_.refuse(taken, *refusal);
    }
    announcer_.conclude(context_at(tools_.loop.now()), taken);
}

void Host::store(Event event, bool has_cause) {
    StampedEvent stamped{tools_.loop.wall_now(), std::move(event)};
    auto [append, summary] = effects_of(*game_, stamped, tools_.repository);
    append.needs_load = announcer_.take_has_mailed() || append.needs_load;
    append.era = is_active() ? era_ : tools_.store.era();
    // An event that others must load must not overtake the mail before it. With one lane, nothing can.
    const bool is_express = !tools_.store.is_shared() || !(append.takes_locks || append.needs_load);
    (is_express ? tools_.express_appender : tools_.appender).add(tools_.loop, std::move(append));
    activity_ = Storing{std::move(stamped), has_cause, std::move(summary)};
}

void Host::appended(Append::Status status) {
    const auto [event, has_cause, summary] = std::get<Storing>(std::exchange(activity_, Idle{}));
    if (status == Append::Status::Stored) {
        if (summary) {
            game_->rating_change = summary->rating_change;
            tools_.endings.add(summary->ending->reason);
        }
        if (!has_cause) return absorb(event, nullptr);
        Order& cause = queue_.front();
        if (std::holds_alternative<event::Moved>(event.event))
            tools_.move_times.record(tools_.loop.now() - cause.arrived);
        absorb(event, &cause);
        queue_.erase(queue_.begin());
        return;
    }
    if (status == Append::Status::Damaged) return drop(game_is_damaged());
    status == Append::Status::Conflict ? put_first(command::Refresh{}) : suspend();
}

void Host::absorb(const StampedEvent& event, Order* cause) {
    const Before before(*game_);
    const auto progress = [this] { return std::pair(game_->position.ply(), game_->opening_acts.size()); };
    const auto progress_before = progress();
    const bool was_active = is_active();
    const Instant now = tools_.loop.now();
    apply(*game_, event, now);
    stamps_ += event.stamp.time_since_epoch();
    if (game_->ending || progress() != progress_before) bot_.stop_thinking();

    if (was_active && game_->ending) {
        // This comes before the telling, so that whoever hears of the end finds room for a new game.
        tools_.quota.close(id_);
        for (Order& order : queue_) order.is_up_to_date = false;
        if (log::shows(log::Severity::Debug)) {
            log::debug(fmt::format("game {} ends: {}", to_string(id_), word_for(game_->ending->reason)));
        }
    }
    // What happens after the end is told by letters, and a rematch is answered by the start of the new game.
    const Context context = context_at(now);
    if (was_active) {
        announcer_.announce(context, announce_event(context, event.event, before), cause);
    } else if (!std::holds_alternative<event::Rematched>(event.event)) {
        announcer_.announce(context, {}, cause);
    }
    announcer_.release_letters(game_->length);
}

void Host::load() {
    activity_ = Loading{};
    for (Order& order : queue_) order.is_up_to_date = true;
    const LogPosition from = game_ && !is_in_doubt_ ? game_->length : LogPosition{0};
    const auto result = std::make_shared<std::optional<LoadedGame>>();
    const auto is_unreadable = [result] { return *result && (*result)->status == LoadedGame::Status::Damaged; };
    // A failover puts every game in doubt at once, and one transaction for them all would hold its locks too long.
    tools_.store.submit(
        {[&repository = tools_.repository, id = id_, from, result, is_unreadable](Transaction& transaction) {
             if (!is_unreadable()) *result = repository.load(transaction, id, from);
         },
         [&hosts = tools_.hosts, id = id_, from, result](bool committed) {
             if (!committed) result->reset();
             hosts.post(id, [from, result](Host& host) { host.loaded(from, *result); });
         },
         [id = id_, result](const std::exception& failure) {
             if (!is_damage(failure)) return false;
             report_damaged_game(id, failure);
             *result = LoadedGame{LoadedGame::Status::Damaged};
             return true;
         }},
        is_in_doubt_ ? Priority::Low : Priority::Normal);
}

void Host::loaded(LogPosition from, const std::optional<LoadedGame>& loaded) {
    activity_ = Idle{};
    if (!loaded) return suspend();
    note_era();
    // What survives of a log that has shrunk is still a game.
    if (loaded->status == LoadedGame::Status::Damaged && from != LogPosition{0} && tools_.store.is_shared())
        is_in_doubt_ = true;
    if (is_in_doubt_ && from != LogPosition{0}) return load();
    if (loaded->status == LoadedGame::Status::Missing) {
        if (is_active()) absorb({tools_.loop.wall_now(), event::Ended{std::nullopt, Reason::Aborted}}, nullptr);
        return drop({ErrorCode::NoSuchGame, "There is no game with that id."});
    }
    if (loaded->status == LoadedGame::Status::Damaged) return drop(game_is_damaged());
    const bool is_playable = std::exchange(is_in_doubt_, false) ? reopen(*loaded)
                             : game_                            ? catch_up(from, *loaded)
                                                                : open(*loaded);
    if (!is_playable || (loaded->is_finished && !game_->ending)) {
        report_damaged_game(id_, Damaged("its log is no possible game"));
        return drop(game_is_damaged());
    }
    if (game_->ending && !loaded->has_rematch_offer) game_->open_offers.clear();
    announcer_.release_letters(game_->length);
}

bool Host::open(const LoadedGame& loaded) {
    const Instant now = tools_.loop.now();
    const WallTime wall_now = tools_.loop.wall_now();
    game_ = replay(id_, loaded.events, now, wall_now);
    stamps_ = sum_of_stamps(loaded.events);
    if (!game_) return false;
    for (const Seat seat : both_seats) {
        // A tournament seats players who left long before, and their grace begins with the game.
        const WallTime away_since = std::max(loaded.presence[seat].away_since, game_->started_at);
        occupants_[seat] = {loaded.presence[seat], instant_of(away_since, now, wall_now)};
    }
    game_->rating_change = loaded.rating_change;
    if (game_->ending) return true;
    tools_.quota.open(id_);
    if (loaded.has_lost_holder) recover({});
    // Whoever appended while this server became a holder did not know to tell it.
    if (tools_.store.is_shared()) refresh();
    return true;
}

bool Host::catch_up(LogPosition from, const LoadedGame& loaded) {
    const auto update_presence = [&] {
        for (const Seat seat : both_seats) set_presence(seat, loaded.presence[seat], tools_.loop.now());
    };
    if (is_active()) update_presence();
    game_->rating_change = loaded.rating_change;
    for (const StampedEvent& event : loaded.events) {
        if (std::exchange(from, next(from)) != game_->length) continue;
        if (!can_apply(*game_, event.event)) return false;
        absorb(event, nullptr);
    }
    update_presence();
    return true;
}

bool Host::is_confirmed_by(std::span<const StampedEvent> log) const {
    const auto length = static_cast<std::size_t>(game_->length);
    return log.size() >= length && sum_of_stamps(log.first(length)) == stamps_;
}

bool Host::reopen(const LoadedGame& loaded) {
    if (game_ && is_confirmed_by(loaded.events)) {
        // The versions of presence may have gone back as well.
        for (const Seat seat : both_seats) occupants_[seat].presence.version = -1;
        return catch_up(LogPosition{0}, loaded);
    }
    const bool was_active = is_active();
    bot_.stop_thinking();
    // These were meant for a position that is gone.
    std::erase_if(queue_, [&](Order& order) {
        if (order.request) announcer_.refuse(order, store_unavailable());
        return order.request || order.is<request::Move>();
    });
    const bool is_playable = open(loaded);
    if (was_active && !is_active()) tools_.quota.close(id_);
    if (is_playable && (was_active || is_active())) announcer_.announce_afresh(context_at(tools_.loop.now()));
    return is_playable;
}

void Host::drop(const message::Error& refusal) {
    for (Order& order : std::exchange(queue_, {})) announcer_.refuse(order, refusal);
    if (is_active()) tools_.quota.close(id_);
    game_.reset();
    is_in_doubt_ = false;
}

void Host::suspend() {
    activity_ = Suspended{};
    bot_.stop_thinking();
    for (Order& order : std::exchange(queue_, {})) {
        // Nobody waits for these two, and they are still needed afterwards.
        if (order.is<command::Recover>() || order.is<command::Refresh>()) {
            queue_.push_back({.command = order.command, .arrived = order.arrived});
        } else {
            announcer_.refuse(order, store_unavailable());
        }
    }
    // The end of an outage resumes every game. Any other failure is this game's own.
    if (!tools_.store.is_up()) return;
    timer_.start(tools_.loop.now() + std::chrono::seconds(1),
                 [&hosts = tools_.hosts, id = id_] { hosts.if_present(id, &Host::resume); });
}

}  // namespace inarow::games
