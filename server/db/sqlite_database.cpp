#include <sqlite3.h>

#include <unordered_map>
#include <vector>

#include "server/db/database.hpp"

namespace match3::server {
namespace {

// Only an operator's own tool can hold a lock that long.
constexpr int busy_timeout_ms = 2'000;

class SqliteRow final : public Row {
public:
    SqliteRow(sqlite3_stmt* statement, std::span<const std::string> names) : Row(names), statement_(statement) {}

    [[nodiscard]] bool is_null(int column) const override {
        return sqlite3_column_type(statement_, column) == SQLITE_NULL;
    }
    [[nodiscard]] std::int64_t integer(int column) const override { return sqlite3_column_int64(statement_, column); }
    [[nodiscard]] std::string_view bytes(int column) const override {
        const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
        return {data != nullptr ? data : "", static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
    }

private:
    sqlite3_stmt* statement_;
};

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
    if (std::holds_alternative<std::nullptr_t>(value)) return sqlite3_bind_null(statement, index);
    if (const auto* number = std::get_if<std::int64_t>(&value)) return sqlite3_bind_int64(statement, index, *number);
    // SQLite takes a null pointer for NULL, whatever the length.
    const auto data = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        return sqlite3_bind_text64(statement, index, data(*text), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    const std::string_view bytes = std::get<Blob>(value).bytes;
    return sqlite3_bind_blob64(statement, index, data(bytes), bytes.size(), SQLITE_STATIC);
}

class SqliteDatabase final : public Database {
public:
    SqliteDatabase(const std::string& path, Access access) {
        const int mode = access == Access::write ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
        sqlite3* handle = nullptr;
        const int status = sqlite3_open_v2(path.c_str(), &handle, mode | SQLITE_OPEN_NOMUTEX, nullptr);
        handle_.reset(handle);
        check(status);
        sqlite3_busy_timeout(handle, busy_timeout_ms);
        // A container may have nowhere else to put them.
        check(sqlite3_exec(handle, "PRAGMA temp_store = MEMORY", nullptr, nullptr, nullptr));
        if (access == Access::read) return;
        // A long read, such as a backup's, makes the write-ahead log grow. The size limit gives that room back.
        check(sqlite3_exec(handle,
                           "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; "
                           "PRAGMA journal_size_limit = 67108864",
                           nullptr, nullptr, nullptr));
    }

    void run(const char* sql, Arguments arguments, const Visitor& visit) override {
        const Prepared& prepared = prepare(sql);
        sqlite3_stmt* statement = prepared.statement.get();
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> reset(statement, sqlite3_reset);
        for (std::size_t i = 0; i < prepared.argument_of.size(); ++i) {
            if (prepared.argument_of[i] >= arguments.size())
                throw StorageError("too few arguments for " + std::string(sql));
            check(bind_value(statement, static_cast<int>(i) + 1, arguments[prepared.argument_of[i]]));
        }
        int status = SQLITE_OK;
        while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
            if (visit) visit(SqliteRow(statement, prepared.column_names));
        }
        if (status != SQLITE_DONE) check(status);
    }

    void script(const char* sql) override { check(sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr)); }

    bool has_table(std::string_view name) override {
        return any("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = $1", {name});
    }

    [[nodiscard]] bool wrote_nothing() const override { return sqlite3_total_changes64(handle_.get()) == changes_; }

    void begin(Access access) override {
        changes_ = sqlite3_total_changes64(handle_.get());
        run(access == Access::write ? "BEGIN IMMEDIATE" : "BEGIN", {}, {});
    }
    void commit() override { run("COMMIT", {}, {}); }
    void rollback() noexcept override {
        if (sqlite3_get_autocommit(handle_.get()) == 0)
            sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }

private:
    struct Prepared {
        std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement{nullptr, sqlite3_finalize};
        /// SQLite numbers parameters by their first appearance, whatever their names.
        std::vector<std::size_t> argument_of;
        std::vector<std::string> column_names;
    };

    const Prepared& prepare(const char* sql) {
        Prepared& prepared = statements_[sql];
        if (prepared.statement) return prepared;
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
        prepared.statement.reset(statement);
        for (int i = 1; i <= sqlite3_bind_parameter_count(statement); ++i) {
            prepared.argument_of.push_back(std::stoul(sqlite3_bind_parameter_name(statement, i) + 1) - 1);
        }
        for (int i = 0; i < sqlite3_column_count(statement); ++i)
            prepared.column_names.emplace_back(sqlite3_column_name(statement, i));
        return prepared;
    }

    void check(int status) const {
        if (status != SQLITE_OK) throw StorageError(sqlite3_errmsg(handle_.get()));
    }

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close_v2};
    std::unordered_map<const char*, Prepared> statements_;
    /// Before this transaction.
    std::int64_t changes_ = 0;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::string& path, Access access) {
    return std::make_unique<SqliteDatabase>(path, access);
}

}  // namespace match3::server
