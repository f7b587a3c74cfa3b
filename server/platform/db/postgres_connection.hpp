#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/platform/db/sql.hpp"

struct pg_conn;
struct pg_result;

namespace inarow {

/// No call waits for long, and no failure quotes the URL. After an Outage, connect() again.
class PostgresConnection final : public Sql {
public:
    /// Which of a URL's hosts will do, unless the URL itself says.
    enum class Host : std::uint8_t { Writable, Any };

    /// Checks the URL, and does not connect yet.
    explicit PostgresConnection(std::string url, Host host = Host::Writable);

    void connect();
    void disconnect() { connection_.reset(); }
    /// For work that grows with the store. It lasts until the next connect().
    void lift_time_limits();

    [[nodiscard]] Dialect dialect() const override { return Dialect::Postgres; }
    SqlRows execute(std::string_view statement, SqlArguments arguments) override;
    void for_each(const std::string& query, const std::function<void(const SqlRow&)>& visit) override;
    void run_script(const std::string& script) override;

    /// The payloads of the notifications that arrive within that time.
    std::vector<std::string> await_notifications(std::chrono::milliseconds patience);

private:
    struct Closer {
        void operator()(pg_conn* connection) const;
        void operator()(pg_result* result) const;
    };
    using Answer = std::unique_ptr<pg_result, Closer>;

    pg_conn* handle();
    bool wait_for_socket(bool to_write, std::chrono::milliseconds patience);
    Answer await_answer(int sent);
    [[noreturn]] void fail(std::string_view cause);

    std::string url_;
    Host host_;
    std::chrono::milliseconds answer_limit_{};
    std::uint64_t cursors_ = 0;
    std::unique_ptr<pg_conn, Closer> connection_;
    std::map<std::string, std::string, std::less<>> statement_names_;
};

}  // namespace inarow
