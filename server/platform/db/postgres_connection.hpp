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
    /// Checks the URL, and does not connect yet.
    explicit PostgresConnection(std::string url);

    void connect();
    void disconnect() { connection_.reset(); }

    [[nodiscard]] Dialect dialect() const override { return Dialect::Postgres; }
    SqlRows execute(std::string_view statement, SqlArguments arguments) override;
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
    std::unique_ptr<pg_conn, Closer> connection_;
    std::map<std::string, std::string, std::less<>> statement_names_;
};

}  // namespace inarow
