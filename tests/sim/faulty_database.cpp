#include "tests/sim/faulty_database.hpp"

#include <cstdlib>
#include <utility>

#include "server/db/postgres.hpp"

namespace match3::server {
namespace {

// With those of SQLite's functions that tests use. On PostgreSQL even a commit that changes nothing leaves a mark.
constexpr const char* fresh_schema = R"sql(
DROP SCHEMA public CASCADE;
CREATE SCHEMA public;
CREATE FUNCTION hex(bytea) RETURNS text RETURN encode($1, 'hex');
CREATE FUNCTION zeroblob(int) RETURNS bytea RETURN decode(repeat('00', $1), 'hex');
CREATE FUNCTION randomblob(int) RETURNS bytea RETURN substr(sha256(uuid_send(gen_random_uuid())), 1, $1);
CREATE FUNCTION total_changes() RETURNS numeric RETURN
    (SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_user_tables WHERE relname <> 'commit_marks') +
    (SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_xact_user_tables WHERE relname <> 'commit_marks');
)sql";

}  // namespace

FaultyDatabase::FaultyDatabase()
    : real_(is_postgres() ? open_postgres(postgres_url()) : open_sqlite(":memory:", Access::write)) {
    if (is_postgres()) real_->script(fresh_schema);
}

const char* FaultyDatabase::postgres_url() {
    return std::getenv("MATCH3_TEST_POSTGRES");
}

void FaultyDatabase::run(const char* sql, Arguments arguments, const Visitor& visit) {
    if (is_postgres() || !is_far || reading_ > 0) return real_->run(sql, arguments, visit);
    tasks_.hold_what_is_locked(sql, arguments);
    {
        ++reading_;
        const std::unique_ptr<int, void (*)(int*)> ends(&reading_, [](int* count) { --*count; });
        real_->run(sql, arguments, visit);
    }
    if (visit) tasks_.await_exchange();
}

void FaultyDatabase::interleave(std::size_t count, const Task& task) {
    if (one_by_one() || (!is_postgres() && !is_far)) return Database::interleave(count, task);
    is_postgres() ? real_->interleave(count, task) : tasks_.run(count, task);
}

void FaultyDatabase::commit() {
    const Fault now = std::exchange(spare_next, false) ? Fault::none : std::exchange(fault, Fault::none);
    if (now != Fault::commit_fails) real_->commit();
    if (now != Fault::none) throw StorageError(planted);
}

}  // namespace match3::server
