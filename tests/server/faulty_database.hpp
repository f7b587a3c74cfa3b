// A real database, with its failures, and who is alive and which hints arrive, in the test's hands.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "server/platform/cluster/cluster.hpp"
#include "server/platform/db/database.hpp"
#include "server/platform/db/failures.hpp"

namespace inarow::test {

enum class Outcome : std::uint8_t {
    Normal,
    Refused,     ///< Commits fail, and say so.
    LostCommit,  ///< The commit does not happen, and its answer is lost.
    LostAnswer,  ///< The commit happens, and its answer is lost.
};

struct Faults {
    /// Anything but Normal begins an outage at the next commit, which lasts until this is Normal again.
    Outcome commits = Outcome::Normal;
    /// What the end of an outage claims. No commit is really lost.
    Continuity after_outage = Continuity::Unbroken;
    /// It sees each statement first, and may throw.
    std::function<void(std::string_view, SqlArguments)> before_statement;
};

/// What the servers of a cluster would learn from PostgreSQL's clock, sessions and notifications.
struct ClusterView {
    std::set<ServerId> unreachable;
    std::set<ServerId> dead;
    std::map<ServerId, std::deque<std::string>> hints;
    std::map<ServerId, std::function<void(std::string_view)>> listeners;
    std::uint64_t commits = 0;
};

class FaultyDatabase final : public Database, public Sql, public Cluster {
public:
    FaultyDatabase(std::unique_ptr<Database> real, const Faults& faults, ClusterView& view)
        : real_(std::move(real)), faults_(faults), view_(view) {}

    Sql& real_sql() { return real_->sql(); }

    Sql& sql() override { return *this; }
    Cluster* cluster() override { return real_->cluster() == nullptr ? nullptr : this; }
    std::unique_ptr<Sql> connect_reader() override { return real_->connect_reader(); }
    std::unique_ptr<Database> connect_express() override {
        return std::make_unique<FaultyDatabase>(real_->connect_express(), faults_, view_);
    }
    void roll_back() noexcept override { real_->roll_back(); }

    void begin() override {
        check_membership();
        unsent_hints_.clear();
        real_->begin();
    }

    void commit() override {
        if (faults_.commits == Outcome::Refused || unknown_outcome_) throw Outage("it cannot be written");
        faults_.commits == Outcome::LostCommit ? real_->roll_back() : real_->commit();
        ++view_.commits;
        if (faults_.commits == Outcome::Normal) return;
        unknown_outcome_ = faults_.commits;
        throw CommitUnknown("the line is cut");
    }

    bool was_committed() override {
        if (faults_.commits != Outcome::Normal) throw Outage("it is still away");
        return std::exchange(unknown_outcome_, std::nullopt) == Outcome::LostAnswer;
    }

    Continuity probe() override {
        if (faults_.commits != Outcome::Normal) throw Outage("it is still away");
        check_membership();
        unknown_outcome_.reset();
        return faults_.after_outage;
    }

    [[nodiscard]] Dialect dialect() const override { return real_->sql().dialect(); }
    void run_script(const std::string& script) override { real_->sql().run_script(script); }
    void for_each(const std::string& query, const std::function<void(const SqlRow&)>& visit) override {
        real_->sql().for_each(query, visit);
    }

    SqlRows execute(std::string_view statement, SqlArguments arguments) override {
        if (faults_.before_statement) faults_.before_statement(statement, arguments);
        return real_->sql().execute(statement, arguments);
    }

    [[nodiscard]] ServerId here() const override {
        return real_->cluster() == nullptr ? ServerId{0} : real_->cluster()->here();
    }
    void leave() noexcept override {}
    LockKeys try_locks(const LockKeys& keys) override { return real_->cluster()->try_locks(keys); }
    void await_locks(const LockKeys& keys) override { real_->cluster()->await_locks(keys); }
    bool is_reachable(ServerId server) override { return !view_.unreachable.contains(server); }

    /// The table says who has been taken over, since that must roll back with its transaction.
    std::vector<ServerId> find_dead() override {
        auto servers =
            first_column<ServerId>(real_sql().run("SELECT id FROM servers WHERE NOT taken_over ORDER BY id"));
        std::erase_if(servers, [&](ServerId server) { return !view_.dead.contains(server); });
        return servers;
    }
    void mark_taken_over(ServerId dead) override { real_->cluster()->mark_taken_over(dead); }

    void send(ServerId server, const Envelope& mail) override {
        real_->cluster()->send(server, mail);
        add_hint(server, mail_hint);
    }
    std::vector<Envelope> collect_mail() override {
        if (faults_.before_statement) faults_.before_statement("DELETE FROM mail", {});
        return real_->cluster()->collect_mail();
    }

    void add_hint(ServerId server, std::string_view hint) override { unsent_hints_.emplace_back(server, hint); }
    void send_hints() override {
        for (auto& [server, hint] : std::exchange(unsent_hints_, {})) view_.hints[server].push_back(std::move(hint));
    }
    void listen(std::function<void(std::string_view)> on_hint) override {
        view_.listeners[here()] = std::move(on_hint);
    }
    void stop_listening() override { view_.listeners.erase(here()); }

private:
    void check_membership() const {
        if (view_.dead.contains(here())) throw Expelled("the others have taken over");
    }

    std::unique_ptr<Database> real_;
    const Faults& faults_;
    ClusterView& view_;
    std::optional<Outcome> unknown_outcome_;
    std::vector<std::pair<ServerId, std::string>> unsent_hints_;
};

}  // namespace inarow::test
