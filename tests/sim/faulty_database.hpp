#pragma once

#include "server/db/interleaver.hpp"

namespace match3::server {

/// A real database whose commits can be made to fail: SQLite in memory, or the PostgreSQL one that the variable
/// MATCH3_TEST_POSTGRES names, which it empties.
class FaultyDatabase final : public Database {
public:
    enum class Fault : std::uint8_t { none, commit_fails, answer_is_lost };
    static constexpr const char* planted = "a planted fault";

    FaultyDatabase();
    /// Null for SQLite.
    [[nodiscard]] static const char* postgres_url();
    [[nodiscard]] static bool is_postgres() { return postgres_url() != nullptr; }

    using Database::run;
    void run(const char* sql, Arguments arguments, const Visitor& visit) override;
    void require(const char* sql, Arguments arguments, const std::string& otherwise) override {
        real_->require(sql, arguments, otherwise);
    }
    void defer(const char* sql, Arguments arguments) override { real_->defer(sql, arguments); }
    void interleave(std::size_t count, const Task& task) override;
    void hold(std::string_view key) override { is_postgres() ? real_->hold(key) : tasks_.hold(key); }
    void exclude_others() override { real_->exclude_others(); }
    [[nodiscard]] bool has_other_writers() const override { return is_shared; }
    [[nodiscard]] bool wrote_nothing() const override { return !is_shared && real_->wrote_nothing(); }
    std::int64_t shared_time_ms(std::int64_t /*own_ms*/) override { return clock(); }
    void script(const char* sql) override { real_->script(sql); }
    bool has_table(std::string_view name) override { return real_->has_table(name); }
    void begin(Access access) override { real_->begin(access); }
    void commit() override;
    void rollback() noexcept override { real_->rollback(); }

    void replace(std::unique_ptr<Database> other) { real_ = std::move(other); }

    /// Befalls one commit only: the next, or the one after it if `spare_next` is set.
    Fault fault = Fault::none;
    bool spare_next = false;
    /// Whether it behaves as one that nodes share.
    bool is_shared = false;
    /// Each breaks every connection.
    int failovers = 0;
    std::function<std::int64_t()> clock;
    /// Has tasks take turns on SQLite too, as they do on PostgreSQL.
    bool is_far = false;
    /// Those that such a database would have taken, but for the one that ends each transaction.
    std::int64_t round_trips = 0;

private:
    std::unique_ptr<Database> real_;
    Interleaver tasks_{[this] { ++round_trips; }};
    /// Statements whose rows are being read. SQLite cannot run one of them for another task meanwhile.
    int reading_ = 0;
};

}  // namespace match3::server
