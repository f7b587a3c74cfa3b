#include "tests/server/scratch_store.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "server/application.hpp"
#include "server/platform/db/postgres.hpp"
#include "server/platform/db/postgres_connection.hpp"
#include "server/platform/db/sqlite.hpp"
#include "server/platform/log.hpp"

namespace inarow::test {
namespace {

const char* postgres_url() {
    return std::getenv("INAROW_TEST_DATABASE");
}

}  // namespace

ScratchStore::ScratchStore(Dialect dialect) {
    log::configure(std::getenv("INAROW_TEST_LOG") == nullptr ? log::Severity::Off : log::Severity::Debug,
                   log::Format::Text);
    static int made = 0;
    const std::string name = fmt::format("inarow_test_{}_{}", ::getpid(), ++made);
    if (dialect == Dialect::Sqlite) {
        folder_ = std::filesystem::temp_directory_path() / name;
        std::filesystem::remove_all(folder_);
        return;
    }
    PostgresConnection setup(postgres_url());
    setup.connect();
    setup.run_script(fmt::format("DROP SCHEMA IF EXISTS {0} CASCADE; CREATE SCHEMA {0}", name));
    url_ = fmt::format("{}?options=-csearch_path%3D{}", postgres_url(), name);
}

ScratchStore::~ScratchStore() {
    std::error_code ignored;
    if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

std::unique_ptr<Database> ScratchStore::open() const {
    auto database = url_.empty() ? open_sqlite(folder_, full_schema()) : open_postgres(url_, full_schema());
    database->sql().run_script(url_.empty()
                                   ? "PRAGMA synchronous = OFF"
                                   : "SET synchronous_commit = off; SET idle_in_transaction_session_timeout = 0");
    return database;
}

void StoreTest::SetUp() {
    if (GetParam() == Dialect::Postgres && postgres_url() == nullptr) GTEST_SKIP() << "INAROW_TEST_DATABASE is not set";
}

std::string name_of_store(const testing::TestParamInfo<Dialect>& instance) {
    return instance.param == Dialect::Sqlite ? "sqlite" : "postgres";
}

}  // namespace inarow::test
