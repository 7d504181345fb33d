#pragma once

#include "tests/sim/faulty_database.hpp"

namespace match3::server {

/// A new, empty database that counts what is asked of it, for tests of what a request costs.
class CountingDatabase final : public Database {
public:
    struct Cost {
        int statements = 0;
        int rows_read = 0;
    };

    void run(const char* sql, Arguments arguments, const Visitor& visit) override {
        ++cost.statements;
        const Visitor counting = [&](const Row& row) {
            ++cost.rows_read;
            visit(row);
        };
        real_.run(sql, arguments, visit ? counting : visit);
    }
    void script(const char* sql) override { real_.script(sql); }
    bool has_table(std::string_view name) override { return real_.has_table(name); }
    void begin(Access access) override { real_.begin(access); }
    void commit() override { real_.commit(); }
    void rollback() noexcept override { real_.rollback(); }

    Cost cost;

private:
    FaultyDatabase real_;
};

}  // namespace match3::server
