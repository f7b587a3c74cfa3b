#include "server/platform/db/store.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/platform/log.hpp"

namespace inarow {

Store::Store(std::unique_ptr<Database> database, const EventLoops& loops, const WallClock& wall_clock)
    : cluster_(database->cluster()), here_(is_shared() ? cluster_->here() : ServerId{0}) {
    const Lane::Owner owner{wall_clock, [this] { return is_up(); }, std::bind_front(&Store::go_down, this)};
    Lane::Owner with_mail = owner;
    with_mail.deliver = std::bind_front(&Store::deliver, this);
    lanes_.emplace_back(std::move(database), with_mail);
    if (is_shared()) {
        every(Cluster::heartbeat_interval, std::bind_front(&Store::take_over_dead_servers, this));
        // A connection that is never used may be cut without a word, and the next move would be the one to find out.
        lanes_.emplace_back(main().database().connect_express(), owner)
            .add_chore({std::chrono::seconds(5), [](Transaction&) { return false; }});
    }
    for (EventLoop* loop : loops) {
        loop->at_end_of_turn([this] {
            for (Lane& lane : lanes_) lane.wake();
            return 0;
        });
    }
}

Store::~Store() {
    stop();
}

void Store::every(Millis interval, std::function<bool(Transaction&)> work) {
    main().add_chore({interval, std::move(work)});
}

void Store::prune_with(std::function<bool(Transaction&, const PruningRound&)> prune, Recover recover) {
    const auto work = [this, prune = std::move(prune)](Transaction& transaction) {
        const WallTime now = retention_clock_.read(transaction.sql(), transaction.now(), main().step_began());
        // On a full disk there is little room for the write-ahead log.
        return prune(transaction, {now, is_up() ? 200U : 10U});
    };
    main().add_chore(
        {.interval = std::chrono::minutes(1), .work = work, .recover = std::move(recover), .frees_space = true});
}

void Store::on_dead_server(std::function<bool(Transaction&, ServerId)> take_over) {
    takeovers_.push_back(std::move(take_over));
}

void Store::open() {
    if (!main().run_alone(std::bind_front(&Store::take_over_dead_servers, this)))
        throw StoreFailure("cannot take up the unfinished games: see the log");
    if (!is_shared()) return;
    cluster_->listen([this](std::string_view hint) {
        if (hint != Cluster::mail_hint) return on_hint(hint);
        submit({[](Transaction&) {}, [](bool) {}});
        main().wake();
    });
}

void Store::start() {
    main().start(std::bind_front(&Store::step_main, this));
    if (is_shared()) express().start([this](Instant now) { express().step(now); });
}

void Store::stop() {
    if (is_stopped_.exchange(true)) return;
    for (Lane& lane : lanes_) lane.stop();
    if (!is_shared()) return;
    if (is_up()) cluster_->leave();
    cluster_->stop_listening();
}

void Store::step(Instant now) {
    const bool was_up = is_up();
    if (is_shared()) express().step(now);
    if (is_up() == was_up) step_main(now);
}

void Store::step_main(Instant now) {
    is_up() ? main().step(now) : try_to_recover(now);
}

std::vector<const Histogram*> Store::commit_times() const {
    std::vector<const Histogram*> times;
    times.reserve(lanes_.size());
    for (const Lane& lane : lanes_) times.push_back(&lane.commit_times());
    return times;
}

void Store::submit(Job job, Priority priority) {
    (priority == Priority::Express ? express() : main()).submit(std::move(job), priority);
}

void Store::submit_until_done(Work work) {
    // A lock that timed out or a deadlock may not happen again, while a damaged row will.
    submit({.work = std::move(work), .recover = [tries = 0](const std::exception&) mutable { return ++tries < 3; }});
}

bool Store::take_over_dead_servers(Transaction& transaction) {
    for (const ServerId dead : is_shared() ? cluster_->find_dead() : std::vector{here_}) {
        transaction.lock({all_locks});
        if (std::ranges::any_of(takeovers_, [&](const auto& take_over) { return take_over(transaction, dead); })) {
            return true;
        }
        if (is_shared()) cluster_->mark_taken_over(dead);
    }
    return false;
}

void Store::deliver(const Envelope& mail) {
    try {
        const auto handler = mail_handlers_.find(mail.kind);
        if (handler == mail_handlers_.end()) throw Damaged("its kind is unknown");
        handler->second(mail.bytes);
    } catch (const std::exception& failure) {
        report_failure("dropping mail from another server", failure);
    }
}

void Store::go_down(std::string_view cause) {
    // Both lanes may meet one outage.
    if (era_.fetch_or(1) % 2 == 1) return;
    log::error(fmt::format("cannot store games, and refusing requests until that works again: {}", cause));
    for (Lane& lane : lanes_) lane.refuse_queued();
}

void Store::try_to_recover(Instant now) {
    if (expelled_) return;
    try {
        for (Lane& lane : lanes_) continuity_ = std::max(continuity_, lane.resume());
    } catch (const Expelled& expulsion) {
        log::warning(expulsion.what());
        expelled_ = true;
        return on_expelled();
    } catch (const StoreFailure& failure) {
        log::debug(fmt::format("still cannot store games: {}", failure.what()));
        if (!is_shared()) prune_in_outage(now);
        return;
    }
    face_failover(std::exchange(continuity_, Continuity::Unbroken));
    ++era_;
    main().make_chores_due();
    log::info("storing games again");
    on_outage_over();
}

/// PostgreSQL gains nothing by this, since it frees the space of deleted rows only later.
void Store::prune_in_outage(Instant now) {
    try {
        main().free_space(now);
    } catch (const StoreFailure& failure) {
        log::debug(fmt::format("cannot prune either: {}", failure.what()));
    }
}

void Store::face_failover(Continuity continuity) {
    if (continuity == Continuity::Unbroken) return;
    trusted_since_ = Era{era_ + 1};
    if (continuity == Continuity::Broken) {
        log::error(
            "the database has lost commits, as after a failover to a standby that was behind; games go on from "
            "what survived");
        submit_until_done([this](Transaction& transaction) { on_history_lost(transaction); });
    }
    submit_until_done([this](Transaction& transaction) { on_history_doubted(transaction); });
}

}  // namespace inarow
