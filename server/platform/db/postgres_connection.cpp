#include "server/platform/db/postgres_connection.hpp"

#include <algorithm>
#include <array>
#include <ranges>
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

/// An error of libpq's own has no SQLSTATE, and counts as one of the connection.
bool has_state(const PGresult* result, std::initializer_list<std::string_view> classes) {
    const char* field = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const std::string_view state = field == nullptr ? "08" : field;
    return std::ranges::any_of(classes, [&](std::string_view start) { return state.starts_with(start); });
}

/// These concern the connection, a read-only server, its resources and its shutdown.
bool is_outage(const PGresult* result) {
    return has_state(result, {"08", "25006", "25P03", "53", "57P"});
}

/// The later lines of an error may quote stored values.
std::string first_line(std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
}

[[noreturn]] void throw_statement_failure(const PGresult* result) {
    const std::string cause = first_line(PQresultErrorMessage(result));
    // A page or an index is corrupt, or a file cannot be read.
    if (has_state(result, {"XX001", "XX002", "58"})) throw Unreadable(cause);
    throw StoreFailure(cause);
}

/// Each host's reason starts a line, and advice is indented below it.
std::string reasons_of_all_hosts(std::string_view text) {
    std::string reasons;
    for (const auto line : std::views::split(text, '\n')) {
        if (line.empty() || line.front() == '\t') continue;
        (reasons += reasons.empty() ? "" : "; ").append(line.begin(), line.end());
    }
    return reasons;
}

}  // namespace

void PostgresConnection::Closer::operator()(pg_conn* connection) const {
    PQfinish(connection);
}

void PostgresConnection::Closer::operator()(pg_result* result) const {
    PQclear(result);
}

PostgresConnection::PostgresConnection(std::string url, Host host) : url_(std::move(url)), host_(host) {
    check_url(url_);
}

void PostgresConnection::connect() {
    statement_names_.clear();
    answer_limit_ = answer_limit;
    // The URL comes last, so what it says wins.
    const std::array<const char*, 5> names{"connect_timeout", "fallback_application_name", "target_session_attrs",
                                           "dbname", nullptr};
    const std::array<const char*, 5> values{"3", "inarow-server", host_ == Host::Any ? "any" : "read-write",
                                            url_.c_str(), nullptr};
    connection_.reset(PQconnectdbParams(names.data(), values.data(), 1));
    if (PQstatus(handle()) != CONNECTION_OK || PQsetnonblocking(handle(), 1) != 0) {
        fail(reasons_of_all_hosts(PQerrorMessage(handle())));
    }
    PQsetNoticeProcessor(handle(), [](void*, const char*) {}, nullptr);
    run_script(session_settings);
}

void PostgresConnection::lift_time_limits() {
    run_script("SET idle_in_transaction_session_timeout = '10min'; SET statement_timeout = 0; RESET enable_seqscan");
    answer_limit_ = std::chrono::hours(24);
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

void PostgresConnection::for_each(const std::string& query, const std::function<void(const SqlRow&)>& visit) {
    const std::string cursor = fmt::format("c{}", ++cursors_);
    run_script(fmt::format("DECLARE {} NO SCROLL CURSOR FOR {}", cursor, query));
    for (SqlRows rows; !(rows = run("FETCH 500 FROM " + cursor)).empty();) std::ranges::for_each(rows, visit);
    run_script("CLOSE " + cursor);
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
            if (!wait_for_socket(unsent > 0, answer_limit_)) fail("PostgreSQL does not answer");
            continue;
        }
        Answer answer(PQgetResult(handle()));
        if (!answer && has_failed(last.get())) throw_statement_failure(last.get());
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
