#pragma once

#include <map>
#include <optional>
#include <set>
#include <thread>

#include "server/platform/cluster/cluster.hpp"
#include "server/platform/db/database.hpp"
#include "server/platform/db/postgres_connection.hpp"
#include "server/platform/time.hpp"

namespace inarow {

class PostgresCluster final : public Cluster {
public:
    /// Makes the cluster's own tables, in the migration's transaction. Throws if a server of an older format is alive.
    static void upgrade_tables(Sql& sql, int format);

    /// Joins as a new server.
    PostgresCluster(Sql& sql, const std::string& url);
    /// Acts for the same server as `main`, on the connection of its express lane.
    PostgresCluster(Sql& sql, const std::string& url, const PostgresCluster& main);

    /// Every transaction begins with this. The mark settles a commit whose answer was lost, and the main lane's is also
    /// the heartbeat. Throws Expelled, so that a server that was taken for dead stores nothing more.
    void mark_transaction();
    bool is_mark_stored();
    void note_commit() { committed_ = transaction_; }
    /// Follows a reconnection. It compares the stored mark with the last that was committed, and stores a new one.
    Continuity resume();

    [[nodiscard]] ServerId here() const override { return here_; }
    void leave() noexcept override;
    LockKeys try_locks(const LockKeys& keys) override;
    void await_locks(const LockKeys& keys) override;
    bool is_reachable(ServerId server) override;
    std::vector<ServerId> find_dead() override;
    void mark_taken_over(ServerId dead) override;
    void send(ServerId server, const Envelope& mail) override;
    std::vector<Envelope> collect_mail() override;
    void add_hint(ServerId server, std::string_view hint) override;
    void send_hints() override;
    void listen(std::function<void(std::string_view)> on_hint) override;
    void stop_listening() override { listener_ = {}; }

private:
    /// Each lane marks a row of its own, since a mark keeps its row locked until the commit.
    struct Marks {
        std::string_view write;
        std::string_view read;
    };
    static const Marks main_marks;
    static const Marks express_marks;

    void subscribe();
    void relay_hints(const std::stop_token& stop, const std::function<void(std::string_view)>& on_hint);

    Sql& sql_;
    const Marks& marks_;
    /// After a failover the database may give this server's id to another, but not this number.
    std::int64_t nonce_;
    ServerId here_;
    std::int64_t transaction_ = 0;
    std::int64_t committed_ = 0;
    std::string database_started_;
    Continuity continuity_ = Continuity::Unbroken;
    std::optional<Instant> reconnected_at_;

    // These belong to the present transaction.
    std::set<ServerId> reachable_;
    std::set<ServerId> mailed_;
    std::map<ServerId, std::vector<std::string>> payloads_;

    PostgresConnection listening_;
    std::jthread listener_;
};

}  // namespace inarow
