#pragma once

#include <cstdint>
#include <vector>

#include "server/platform/cluster/cluster.hpp"
#include "server/platform/db/sql.hpp"
#include "server/platform/hook.hpp"

namespace inarow {

/// What a job may do in the store. Many jobs share one transaction, and if one of them fails the others are run
/// again. So a job changes nothing outside the database, but for its own result and through the tasks below.
class Transaction {
public:
    Transaction(Sql& sql, Cluster* cluster, std::int64_t& last_moment, std::chrono::system_clock::time_point now)
        : sql_(sql), cluster_(cluster), last_moment_(last_moment), now_(now) {}

    [[nodiscard]] Sql& sql() const { return sql_; }
    SqlRows run(std::string_view statement, std::initializer_list<SqlArgument> arguments = {}) {
        return sql_.execute(statement, arguments);
    }

    [[nodiscard]] WallTime now() const { return std::chrono::floor<Millis>(now_); }
    /// Gives microseconds since 1970, never the same twice, so that they can order rows.
    std::int64_t next_moment() {
        const auto micros = std::chrono::floor<std::chrono::microseconds>(now_.time_since_epoch());
        return last_moment_ = std::max(last_moment_ + 1, micros.count());
    }

    [[nodiscard]] bool is_shared() const { return cluster_ != nullptr; }
    [[nodiscard]] ServerId here() const { return is_shared() ? cluster_->here() : ServerId{0}; }
    bool is_reachable(ServerId server) { return !is_shared() || cluster_->is_reachable(server); }

    /// Keeps other servers' jobs from these locks until the commit. Take a lock before reading what it guards, and in
    /// any order. If one is busy, the transaction is rolled back, and runs again once it has it.
    void lock(std::initializer_list<LockKey> keys) { try_to_lock(keys, true); }
    /// As lock(), for the first act of a job that may be overtaken. If one is busy, the other jobs go on without it.
    void lock_first(std::initializer_list<LockKey> keys) { try_to_lock(keys, false); }

    /// Once this has committed, that server's Store::on_mail handler gets the record.
    template <class Mail>
    void send(ServerId server, const Mail& mail) {
        Envelope envelope{std::string(Mail::kind), stored::encode(mail)};
        if (server != here()) return cluster_->send(server, envelope);
        effects_.emplace_back(std::move(envelope));
    }

    /// These run on the lane's thread. Those after the commit keep their order among the mail and the jobs' results.
    void after_commit(Task task) { effects_.emplace_back(std::move(task)); }
    void after_rollback(Task task) { undo_.push_back(std::move(task)); }
    /// It comes after all else that follows the commit, and may add hints.
    using Hinting = std::function<void(Sql&, Cluster&)>;
    void hint_after_commit(Hinting add_hints) { hintings_.push_back(std::move(add_hints)); }

private:
    friend class Lane;

    /// It is no std::exception, so that no job catches it.
    struct Contended {
        LockKeys keys;
        bool has_begun = false;
    };

    void try_to_lock(std::initializer_list<LockKey> keys, bool has_begun);
    void await_locks(const LockKeys& keys);

    Sql& sql_;
    Cluster* cluster_;
    std::int64_t& last_moment_;
    std::chrono::system_clock::time_point now_;
    std::vector<std::variant<Envelope, Task>> effects_;
    std::vector<Hinting> hintings_;
    std::vector<Task> undo_;
    LockKeys held_;
    LockKeys busy_;
};

}  // namespace inarow
