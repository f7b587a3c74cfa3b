// Runs one game on this server: it decides, stores, applies and announces, for one order after another.
//
// It is in memory while the game has a connection here, or none anywhere; a finished game only while it has orders.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "server/games/announcer.hpp"
#include "server/games/appender.hpp"
#include "server/games/bot_player.hpp"
#include "server/games/config.hpp"
#include "server/games/repository.hpp"

namespace inarow::games {

/// What the hosts of one loop work with.
struct HostTools {
    EventLoop& loop;
    const Config& config;
    Store& store;
    Repository& repository;
    Appender& express_appender;
    Appender& appender;
    Sessions& sessions;
    GameQuota& quota;
    BotPool& bots;
    Hosts& hosts;
    /// It runs from a move's arrival until the move is stored, and so also counts the moves.
    Histogram& move_times;
    /// A game counts on the server that stores its end.
    WordCounts<Reason>& endings;
};

class Host {
public:
    Host(const HostTools& tools, GameId id);
    ~Host();

    // These tell it what has happened. Hosts calls run() after each.

    void begin(const Begun& begun);
    void submit(Order order);
    void recover(command::Recover recovery);
    /// After a failover, a game that had ended here may be unfinished in the store.
    void revive();
    void change_presence(const players::Presence& presence);
    void hear(const Growth& growth);
    void relay(const Letter& letter);
    void appended(Append::Status status);
    void loaded(LogPosition from, const std::optional<LoadedGame>& loaded);
    void unwatch(ConnectionId connection) { announcer_.unwatch(connection); }
    /// Tries again after a failure.
    void resume();

    /// Works until it must wait.
    void run();

    [[nodiscard]] bool is_needed() const;
    /// Gives none until the game has been loaded.
    [[nodiscard]] std::optional<Context> context(Instant now) const;

private:
    struct Idle {};
    struct Loading {};
    struct Storing {
        StampedEvent event;
        bool has_cause = false;  ///< That is the first order in the queue. An event that was due has none.
        std::shared_ptr<const Summary> summary;
    };
    /// The store has failed, and nothing is tried until the next order or resume().
    struct Suspended {};

    [[nodiscard]] Context context_at(Instant now) const;
    [[nodiscard]] bool is_active() const { return game_ && !game_->ending; }
    void put_first(Command command);
    void refresh();

    bool find_work();
    void step();
    void watch_deadline(const Context& context);

    void store(Event event, bool has_cause);
    void absorb(const StampedEvent& event, Order* cause);
    void set_presence(Seat seat, const players::Presence& presence, Instant away_since);

    void note_era();
    void load();
    bool open(const LoadedGame& loaded);
    bool catch_up(LogPosition from, const LoadedGame& loaded);
    [[nodiscard]] bool is_confirmed_by(std::span<const StampedEvent> log) const;
    bool reopen(const LoadedGame& loaded);
    void drop(const message::Error& refusal);
    void suspend();

    const HostTools& tools_;
    GameId id_;
    std::variant<Idle, Loading, Storing, Suspended> activity_;
    std::vector<Order> queue_;
    std::optional<Game> game_;
    BySeat<Occupant> occupants_;
    /// The store's era when the game was last known to be undisturbed.
    Era era_;
    /// The sum of the stamps of the events in memory, which tells them from another history of the same length.
    Millis stamps_{};
    /// The store may have lost events that were announced, so the next load reads the whole log.
    bool is_in_doubt_ = false;
    Announcer announcer_;
    BotPlayer bot_;
    Timer timer_;
};

}  // namespace inarow::games
