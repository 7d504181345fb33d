#include "tests/sim/faulty_database.hpp"

#include <cstdlib>
#include <utility>

#include "server/storage/postgres.hpp"

namespace match3::server {
namespace {

const char* postgres_url() {
    return std::getenv("MATCH3_TEST_POSTGRES");
}

}  // namespace

FaultyDatabase::FaultyDatabase()
    : real_(is_postgres() ? open_postgres(postgres_url()) : open_sqlite(":memory:", Access::write)) {
    if (is_postgres()) real_->script("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
}

bool FaultyDatabase::is_postgres() {
    return postgres_url() != nullptr;
}

void FaultyDatabase::commit() {
    const Fault now = std::exchange(fault, Fault::none);
    if (now != Fault::commit_fails) real_->commit();
    if (now != Fault::none) throw StorageError(planted);
}

std::int64_t FaultyDatabase::number(const char* sql) {
    std::int64_t value = -1;
    run(sql, {}, [&](const Row& row) { value = row.integer(0); });
    return value;
}

}  // namespace match3::server
