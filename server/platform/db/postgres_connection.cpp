#include "server/platform/db/postgres_connection.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <libpq-fe.h>
#include <poll.h>

#include "protocol/overloaded.hpp"
#include "server/platform/db/failures.hpp"

namespace inarow {
namespace {

constexpr Oid boolean_type = 16;
constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid integer_type = 23;
constexpr Oid text_type = 25;
constexpr int binary_format = 1;

/// This is longer than a lock may be waited for, which is longer than a frozen server may hold one.
constexpr std::chrono::seconds answer_limit{6};

/// Statements are prepared once, perhaps while the tables are empty, and every one of them has an index to use.
constexpr const char* session_settings = R"sql(
    SET lock_timeout = '4s';
    SET idle_in_transaction_session_timeout = '2s';
    SET default_transaction_isolation = 'read committed';
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
)sql";

/// libpq's own complaints quote the URL, and with an unescaped "@" or "/" a part of the password becomes the host.
void check_url(const std::string& url) {
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(PQconninfoParse(url.c_str(), nullptr),
                                                                               PQconninfoFree);
    bool sound = options != nullptr;
    for (const PQconninfoOption* option = options.get(); sound && option->keyword != nullptr; ++option) {
        const std::string_view name = option->keyword;
        if (option->val == nullptr || (name != "host" && name != "port" && name != "dbname")) continue;
        sound = std::string_view(option->val).find('@') == std::string_view::npos;
    }
    if (!sound) throw StoreFailure("the database URL cannot be read; percent-encode any symbols in its password");
}

struct Parameters {
    explicit Parameters(SqlArguments arguments) {
        numbers.reserve(arguments.size());
        for (const SqlArgument& argument : arguments) {
            std::visit(Overloaded{[this](std::optional<std::int64_t> number) { add_number(number); },
                                  [this](std::string_view text) { add(text_type, text); },
                                  [this](Blob blob) { add(bytea_type, blob.bytes); }},
                       argument.value);
        }
    }

    void add_number(std::optional<std::int64_t> number) {
        if (!number) return add(bigint_type, {});
        auto& bytes = numbers.emplace_back();
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            bytes[index] = static_cast<char>(*number >> (56 - (8 * index)));
        }
        add(bigint_type, {bytes.data(), bytes.size()});
    }

    void add(Oid type, std::string_view bytes) {
        types.push_back(type);
        values.push_back(bytes.data());
        lengths.push_back(static_cast<int>(bytes.size()));
        formats.push_back(binary_format);
    }

    std::vector<std::array<char, 8>> numbers;
    std::vector<Oid> types;
    std::vector<const char*> values;
    std::vector<int> lengths;
    std::vector<int> formats;
};

SqlField read_field(const PGresult* result, int row, int column) {
    if (PQgetisnull(result, row, column) != 0) return {.is_null = true};
    const std::string_view bytes(PQgetvalue(result, row, column),
                                 static_cast<std::size_t>(PQgetlength(result, row, column)));
    const Oid type = PQftype(result, column);
    if (type != bigint_type && type != integer_type && type != boolean_type) return {.bytes = std::string(bytes)};
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
    return {.integer = static_cast<std::int64_t>(number)};
}

bool has_failed(const PGresult* result) {
    return PQresultStatus(result) != PGRES_COMMAND_OK && PQresultStatus(result) != PGRES_TUPLES_OK;
}

/// These SQLSTATE classes concern the connection, a read-only server, its resources, its shutdown and its disk.
bool is_outage(const PGresult* result) {
    const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const std::array classes{"08", "25006", "25P03", "53", "57P", "58"};
    return state == nullptr ||
           std::ranges::any_of(classes, [&](const char* start) { return std::string_view(state).starts_with(start); });
}

/// The later lines of an error may quote stored values.
std::string first_line(std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
}

}  // namespace

void PostgresConnection::Closer::operator()(pg_conn* connection) const {
    PQfinish(connection);
}

void PostgresConnection::Closer::operator()(pg_result* result) const {
    PQclear(result);
}

PostgresConnection::PostgresConnection(std::string url) : url_(std::move(url)) {
    check_url(url_);
}

void PostgresConnection::connect() {
    statement_names_.clear();
    // The URL comes last, so what it says wins.
    const std::array<const char*, 4> names{"connect_timeout", "fallback_application_name", "dbname", nullptr};
    const std::array<const char*, 4> values{"3", "inarow-server", url_.c_str(), nullptr};
    connection_.reset(PQconnectdbParams(names.data(), values.data(), 1));
    if (PQstatus(handle()) != CONNECTION_OK || PQsetnonblocking(handle(), 1) != 0) fail(PQerrorMessage(handle()));
    PQsetNoticeProcessor(handle(), [](void*, const char*) {}, nullptr);
    run_script(session_settings);
}

SqlRows PostgresConnection::execute(std::string_view statement, SqlArguments arguments) {
    const Parameters parameters(arguments);
    const int count = static_cast<int>(arguments.size());
    auto known = statement_names_.find(statement);
    if (known == statement_names_.end()) {
        const std::string text(statement);
        const std::string name = fmt::format("s{}", statement_names_.size());
        await_answer(PQsendPrepare(handle(), name.c_str(), text.c_str(), count, parameters.types.data()));
        known = statement_names_.emplace(text, name).first;
    }
    const std::string& name = known->second;
    const Answer answer =
        await_answer(PQsendQueryPrepared(handle(), name.c_str(), count, parameters.values.data(),
                                         parameters.lengths.data(), parameters.formats.data(), binary_format));
    SqlRows rows(static_cast<std::size_t>(PQntuples(answer.get())));
    for (int row = 0; SqlRow & fields : rows) {
        for (int column = 0; column < PQnfields(answer.get()); ++column) {
            fields.push_back(read_field(answer.get(), row, column));
        }
        ++row;
    }
    return rows;
}

void PostgresConnection::run_script(const std::string& script) {
    await_answer(PQsendQuery(handle(), script.c_str()));
}

std::vector<std::string> PostgresConnection::await_notifications(std::chrono::milliseconds patience) {
    std::vector<std::string> payloads;
    const auto collect = [&] {
        while (PGnotify* notification = PQnotifies(handle())) {
            payloads.emplace_back(notification->extra);
            PQfreemem(notification);
        }
    };
    collect();
    if (payloads.empty() && wait_for_socket(false, patience)) collect();
    return payloads;
}

pg_conn* PostgresConnection::handle() {
    if (!connection_) throw Outage("not connected to PostgreSQL");
    return connection_.get();
}

bool PostgresConnection::wait_for_socket(bool to_write, std::chrono::milliseconds patience) {
    pollfd socket{PQsocket(handle()), static_cast<short>(to_write ? POLLIN | POLLOUT : POLLIN), 0};
    if (::poll(&socket, 1, static_cast<int>(patience.count())) == 0) return false;
    if (PQconsumeInput(handle()) == 0) fail(PQerrorMessage(handle()));
    return true;
}

/// Gives the last result of what was just sent.
PostgresConnection::Answer PostgresConnection::await_answer(int sent) {
    if (sent == 0) fail(PQerrorMessage(handle()));
    for (Answer last;;) {
        const int unsent = PQflush(handle());
        if (unsent < 0) fail(PQerrorMessage(handle()));
        if (unsent > 0 || PQisBusy(handle()) != 0) {
            if (!wait_for_socket(unsent > 0, answer_limit)) fail("PostgreSQL does not answer");
            continue;
        }
        Answer answer(PQgetResult(handle()));
        if (!answer && has_failed(last.get())) throw StoreFailure(first_line(PQresultErrorMessage(last.get())));
        if (!answer) return last;
        if (has_failed(answer.get()) && is_outage(answer.get())) fail(PQresultErrorMessage(answer.get()));
        last = std::move(answer);
    }
}

void PostgresConnection::fail(std::string_view cause) {
    const std::string line = first_line(cause);
    disconnect();
    throw Outage(line);
}

}  // namespace inarow
