#include "server/db/copy.hpp"

#include <deque>

#include "match3/replay/crypto.hpp"
#include "server/db/migrations.hpp"
#include "server/db/postgres.hpp"

namespace match3::server {
namespace {

struct Table {
    std::string name;
    /// With commas between.
    std::string columns;
    /// Of each column, in SQLite's words.
    std::vector<std::string> types;
};

/// Stands for a table's rows, in whatever order they come.
struct Digest {
    std::int64_t rows = 0;
    std::array<std::uint64_t, sizeof(Hash) / 4> sums{};

    void add(const Table& table, const Row& row) {
        std::string text;
        for (int column = 0; column < std::ssize(table.types); ++column) {
            const std::string_view value = row.bytes(column);
            text.append(row.is_null(column) ? "-" : std::to_string(value.size())).append(":").append(value);
        }
        const Hash hash = sha256({text});
        for (std::size_t i = 0; i < hash.size(); ++i) sums[i / 4] += std::uint64_t{hash[i]} << i % 4 * 8;
        ++rows;
    }

    friend bool operator==(const Digest&, const Digest&) = default;
};

SqlValue value_of(const Table& table, const Row& row, int column) {
    if (row.is_null(column)) return nullptr;
    if (table.types[column] == "INTEGER") return row.integer(column);
    return table.types[column] == "BLOB" ? SqlValue(Blob{row.bytes(column)}) : row.bytes(column);
}

class Copier {
public:
    Copier(const std::string& path, const std::string& url, const std::function<void(double)>& progress)
        : from_(open_sqlite(path, Access::read)), to_(open_postgres(url)), progress_(progress) {}

    std::vector<CopiedTable> run() {
        from_->begin(Access::read);
        check_source();
        const std::vector<Table> tables = list_tables();
        for (const Table& table : tables) all_rows_ += from_->number(keep("SELECT count(*) FROM " + table.name));

        to_->begin(Access::write);
        to_->script("SET LOCAL idle_in_transaction_session_timeout = 0");
        to_->exclude_others();
        if (to_->has_table("migrations")) throw StorageError("the target is not empty: match3 has used it before");
        migrate(*to_, schema_version(*from_));
        std::vector<CopiedTable> copied;
        for (const Table& table : tables) {
            const Digest written = copy(table);
            if (read_back(table) != written) throw StorageError("the copy of " + table.name + " differs");
            copied.push_back({table.name, written.rows});
        }
        // No number is to be given out twice, even if its row has been deleted.
        from_->run("SELECT name, seq FROM sqlite_sequence WHERE seq > 0", {}, [this](const Row& row) {
            to_->run("SELECT setval(pg_get_serial_sequence($1, 'number'), $2)", {row.bytes(0), row.integer(1)});
        });
        migrate(*to_);
        to_->commit();
        return copied;
    }

private:
    const char* keep(std::string sql) { return statements_.emplace_back(std::move(sql)).c_str(); }

    void check_source() {
        if (!from_->has_table("migrations")) throw StorageError("the source is not a match3 database");
        if (schema_version(*from_) > std::ssize(migrations())) {
            throw StorageError("the source was last used by a later release; run that release's match3 migrate");
        }
    }

    /// In the order of their making, so each comes after those that it refers to.
    std::vector<Table> list_tables() {
        std::vector<Table> tables;
        from_->run(
            "SELECT t.name, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND substr(t.name, 1, 7) <> 'sqlite_' ORDER BY t.rowid, c.cid",
            {}, [&](const Row& row) {
                const std::string name = checked(row.bytes(0));
                if (tables.empty() || tables.back().name != name) tables.push_back({name});
                Table& table = tables.back();
                table.columns += (table.types.empty() ? "" : ", ") + checked(row.bytes(1));
                table.types.emplace_back(row.bytes(2));
            });
        return tables;
    }

    /// It goes into statements as it is.
    static std::string checked(std::string_view name) {
        if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos) return std::string(name);
        throw StorageError("the source has a table or a column that is not match3's");
    }

    Digest copy(const Table& table) {
        std::string marks;
        for (std::size_t i = 1; i <= table.types.size(); ++i) marks += (i == 1 ? "$" : ", $") + std::to_string(i);
        const char* insert = keep("INSERT INTO " + table.name + " (" + table.columns + ") VALUES (" + marks + ")");
        // The schema gives some tables their first row.
        to_->script(keep("DELETE FROM " + table.name));
        Digest digest;
        std::vector<SqlValue> values(table.types.size());
        from_->run(keep("SELECT " + table.columns + " FROM " + table.name), {}, [&](const Row& row) {
            for (int column = 0; column < std::ssize(values); ++column) values[column] = value_of(table, row, column);
            to_->run(insert, Database::Arguments(values));
            digest.add(table, row);
            step();
        });
        return digest;
    }

    Digest read_back(const Table& table) {
        to_->script(keep("DECLARE copied CURSOR FOR SELECT " + table.columns + " FROM " + table.name));
        Digest digest;
        for (std::int64_t before = -1; before != digest.rows;) {
            before = digest.rows;
            to_->run("FETCH 2000 FROM copied", {}, [&](const Row& row) {
                digest.add(table, row);
                step();
            });
        }
        to_->script("CLOSE copied");
        return digest;
    }

    void step() {
        constexpr std::int64_t rows_per_report = 1'000;
        if (++steps_ % rows_per_report == 0)
            progress_(static_cast<double>(steps_) / static_cast<double>(2 * all_rows_));
    }

    /// They must outlive the connections.
    std::deque<std::string> statements_;
    std::unique_ptr<Database> from_;
    std::unique_ptr<Database> to_;
    const std::function<void(double)>& progress_;
    std::int64_t all_rows_ = 0;
    std::int64_t steps_ = 0;
};

}  // namespace

std::vector<CopiedTable> copy_to_postgres(const std::string& path, const std::string& url,
                                          const std::function<void(double)>& progress) {
    return Copier(path, url, progress).run();
}

}  // namespace match3::server
