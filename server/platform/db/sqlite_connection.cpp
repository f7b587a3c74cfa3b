#include "server/platform/db/sqlite_connection.hpp"

#include <algorithm>
#include <array>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <sqlite3.h>

#include "protocol/overloaded.hpp"
#include "server/platform/db/failures.hpp"

namespace inarow {
namespace {

int bind_argument(sqlite3_stmt* statement, int index, const SqlArgument& argument) {
    return std::visit(
        Overloaded{
            [&](std::optional<std::int64_t> number) {
                return number ? sqlite3_bind_int64(statement, index, *number) : sqlite3_bind_null(statement, index);
            },
            [&](std::string_view text) {
                return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
            },
            [&](Blob blob) {
                return sqlite3_bind_blob64(statement, index, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC);
            }},
        argument.value);
}

SqlRow read_row(sqlite3_stmt* statement) {
    SqlRow row(static_cast<std::size_t>(sqlite3_column_count(statement)));
    for (int column = 0; SqlField & field : row) {
        const int type = sqlite3_column_type(statement, column);
        field.is_null = type == SQLITE_NULL;
        if (type == SQLITE_INTEGER) {
            field.integer = sqlite3_column_int64(statement, column);
        } else if (const void* bytes = sqlite3_column_blob(statement, column)) {
            field.bytes.assign(static_cast<const char*>(bytes),
                               static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
        }
        ++column;
    }
    return row;
}

}  // namespace

void SqliteConnection::Closer::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void SqliteConnection::Closer::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

SqliteConnection::SqliteConnection(const std::filesystem::path& file, Access access) {
    const bool writes = access == Access::ReadWrite || access == Access::InMemory;
    const int mode = writes ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    std::string uri =
        "file://" + boost::urls::encode(std::filesystem::absolute(file).string(), boost::urls::unreserved_chars + '/');
    if (access == Access::WithoutIndex) uri += "?vfs=unix-none";
    if (access == Access::WithoutLog) uri += "?immutable=1";
    if (access == Access::InMemory) uri += "?mode=memory";
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(uri.c_str(), &connection, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    check(code);
    sqlite3_busy_timeout(connection, 2000);
    if (access == Access::WithoutIndex) {
        // In this mode SQLite keeps the log's index in memory.
        run_script("PRAGMA locking_mode = EXCLUSIVE");
        checkpoint_on_close(false);
    }
}

SqlRows SqliteConnection::execute(std::string_view statement, SqlArguments arguments) {
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(prepared(statement), sqlite3_reset);
    for (int index = 1; const SqlArgument& argument : arguments) check(bind_argument(running.get(), index++, argument));
    SqlRows rows;
    int code = SQLITE_OK;
    while ((code = sqlite3_step(running.get())) == SQLITE_ROW) rows.push_back(read_row(running.get()));
    check(code);
    return rows;
}

void SqliteConnection::for_each(const std::string& query, const std::function<void(const SqlRow&)>& visit) {
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(prepared(query), sqlite3_reset);
    int code = SQLITE_OK;
    while ((code = sqlite3_step(running.get())) == SQLITE_ROW) visit(read_row(running.get()));
    check(code);
}

void SqliteConnection::run_script(const std::string& script) {
    check(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

void SqliteConnection::checkpoint_on_close(bool wanted) {
    check(sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr));
}

bool SqliteConnection::failed_in_writing() const {
    return last_failure_ == SQLITE_FULL || last_failure_ == SQLITE_IOERR_WRITE;
}

sqlite3_stmt* SqliteConnection::prepared(std::string_view statement) {
    if (const auto cached = statements_.find(statement); cached != statements_.end()) return cached->second.get();
    // To SQLite "$2" is a name, numbered by where it first stands, while "?2" is the second parameter.
    std::string text(statement);
    std::ranges::replace(text, '$', '?');
    sqlite3_stmt* fresh = nullptr;
    check(sqlite3_prepare_v3(connection_.get(), text.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &fresh, nullptr));
    statements_.emplace(statement, fresh);
    return fresh;
}

void SqliteConnection::check(int code) {
    if (code == SQLITE_OK || code == SQLITE_DONE) return;
    const char* cause = sqlite3_errmsg(connection_.get());
    last_failure_ = sqlite3_extended_errcode(connection_.get());
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || last_failure_ == SQLITE_IOERR_READ) throw Unreadable(cause);
    const std::array of_one_statement{SQLITE_ERROR, SQLITE_CONSTRAINT, SQLITE_MISMATCH, SQLITE_TOOBIG};
    if (std::ranges::count(of_one_statement, code) > 0) throw StoreFailure(cause);
    throw Outage(cause);
}

}  // namespace inarow
