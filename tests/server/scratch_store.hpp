// An empty store of either kind. PostgreSQL needs the URL of a database in INAROW_TEST_DATABASE, which
// tests/e2e/test_store_suite.py provides to the tests whose names end in "/postgres".
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <gtest/gtest.h>

#include "server/platform/db/database.hpp"

namespace inarow::test {

class ScratchStore {
public:
    explicit ScratchStore(Dialect dialect);
    ScratchStore(const ScratchStore&) = delete;
    ScratchStore& operator=(const ScratchStore&) = delete;
    ~ScratchStore();

    /// It neither waits for the disk nor gives up on a slow machine.
    [[nodiscard]] std::unique_ptr<Database> open() const;

private:
    std::filesystem::path folder_;
    std::string url_;
};

/// A suite that derives from this is instantiated with ON_BOTH_STORES or ON_POSTGRES.
class StoreTest : public testing::TestWithParam<Dialect> {
protected:
    void SetUp() override;
};

std::string name_of_store(const testing::TestParamInfo<Dialect>& instance);

#define ON_BOTH_STORES(Suite) \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Dialect::Sqlite, Dialect::Postgres), name_of_store)
#define ON_POSTGRES(Suite) INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Dialect::Postgres), name_of_store)

}  // namespace inarow::test
