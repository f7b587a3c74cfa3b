// The asynchronous face of the database. It hands jobs to its lanes, delivers mail, and sees an outage through.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>

#include "server/platform/async.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/db/lane.hpp"
#include "server/platform/db/retention_clock.hpp"
#include "server/platform/event_loop.hpp"

namespace inarow {

/// Counts the starts and ends of outages, so it is odd during one.
enum class Era : std::uint64_t {};

struct PruningRound {
    /// Ages count from this, since it does not follow a jump of the clock at once: see RetentionClock.
    WallTime now;
    std::size_t portion = 0;  ///< The most rows to delete.
};

class Store {
public:
    Store(std::unique_ptr<Database> database, const EventLoops& loops, const WallClock& wall_clock);
    ~Store();

    // Features add these before open(). They are called on the main lane's thread, or on the one that hears hints.

    template <class Mail>
    void on_mail(const std::function<void(Mail)>& handler) {
        mail_handlers_[std::string(Mail::kind)] = [handler](std::string_view bytes) {
            handler(stored::decode<Mail>(bytes));
        };
    }
    /// Runs `work` at the start and then at intervals, or again at once if it gives true.
    void every(Millis interval, std::function<bool(Transaction&)> work);
    /// Runs `prune` as every() does, each minute, and also while a full disk keeps all other work from being stored.
    void prune_with(std::function<bool(Transaction&, const PruningRound&)> prune, Recover recover = {});
    /// Takes over a portion of what a dead server left, and gives true if there is more. A later handler is called
    /// once the earlier ones are done. On SQLite the dead server is this one's last run.
    void on_dead_server(std::function<bool(Transaction&, ServerId)> take_over);
    Hook<std::string_view> on_hint;
    Hook<> on_outage_over;
    /// These follow a failover of PostgreSQL, before any new job. After the first, what was heard from other servers
    /// may not be stored. After the second, which comes with the first, nor may what this server has stored itself.
    Hook<Transaction&> on_history_doubted;
    Hook<Transaction&> on_history_lost;
    /// The others have declared this server dead, and the store stays down.
    Hook<> on_expelled;

    /// Takes over from dead servers, and listens for hints. Throws StoreFailure.
    void open();
    /// Starts the threads. Without them, step() does the work.
    void start();
    /// Finishes the transactions in hand, drops the rest and leaves the cluster.
    void stop();
    /// Runs one transaction in each lane, or tries once to end an outage.
    void step(Instant now);

    [[nodiscard]] ServerId here() const { return here_; }
    [[nodiscard]] bool is_shared() const { return cluster_ != nullptr; }
    [[nodiscard]] Era era() const { return Era{era_.load()}; }
    /// What was learned in an earlier era than this may have been lost in a failover.
    [[nodiscard]] Era trusted_since() const { return trusted_since_; }
    [[nodiscard]] bool is_up() const { return era_ % 2 == 0; }
    [[nodiscard]] std::vector<const Histogram*> commit_times() const;
    /// See Database::empty_log(). Call it in a task after a commit.
    bool empty_log() { return main().database().empty_log(); }
    std::unique_ptr<Sql> connect_reader() { return main().database().connect_reader(); }

    /// The job starts when its loop's turn ends. During an outage it fails at once.
    void submit(Job job, Priority priority = Priority::Normal);
    /// For work that nobody waits for. It outlasts an outage, and keeps its place before later work.
    void submit_until_done(Work work);

    /// Runs `work(Transaction&)`, and gives its result on the loop after the commit. Throws StoreFailure.
    template <class Function, class Value = std::invoke_result_t<Function, Transaction&>>
    Async<Value> transact(EventLoop& loop, Function work, Priority priority = Priority::Normal) {
        std::optional<Value> result;
        co_await Suspend([&](const Task& resume) {
            submit({[&](Transaction& transaction) { result = work(transaction); },
                    [&, resume](bool committed) {
                        if (!committed) result.reset();
                        loop.post(resume);
                    }},
                   priority);
        });
        if (!result) throw StoreFailure("the transaction failed");
        co_return std::move(*result);
    }

private:
    Lane& main() { return lanes_.front(); }
    /// SQLite has one writer, so there this is the main lane.
    Lane& express() { return lanes_.back(); }

    void step_main(Instant now);
    bool take_over_dead_servers(Transaction& transaction);
    void deliver(const Envelope& mail);
    void go_down(std::string_view cause);
    void try_to_recover(Instant now);
    void prune_in_outage(Instant now);
    void face_failover(Continuity continuity);

    Cluster* cluster_;
    ServerId here_;
    std::map<std::string, std::function<void(std::string_view)>> mail_handlers_;
    std::vector<std::function<bool(Transaction&, ServerId)>> takeovers_;
    std::atomic<std::uint64_t> era_ = 0;
    std::atomic<Era> trusted_since_{};
    std::atomic<bool> is_stopped_ = false;

    // Only the main lane's thread uses these.
    RetentionClock retention_clock_;
    Continuity continuity_ = Continuity::Unbroken;  ///< The worst that a lane has found in this outage.
    bool expelled_ = false;

    std::deque<Lane> lanes_;
};

}  // namespace inarow
