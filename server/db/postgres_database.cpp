// Statements whose rows nobody reads are gathered, and travel with the next one as a single message, which PostgreSQL
// acts on only once it has all of it. So a commit of moves is one round trip, and holds no lock while it waits for us.

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "server/db/postgres.hpp"
#include "server/db/postgres_connection.hpp"
#include "server/db/postgres_text.hpp"

namespace match3::server {
namespace {

// PostgreSQL's own numbers for these types.
constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;

constexpr std::size_t max_gathered_bytes = 1024 * 1024;

// The keys of both locks begin with "m3". A migration that has to wait for a table gives way and tries again, since
// every query of that table would wait behind it.
constexpr std::string_view take_exclusive_lock =
    "SELECT pg_advisory_xact_lock(1832058881); SET LOCAL lock_timeout = 700;";
constexpr std::string_view take_commit_lock = "SELECT pg_advisory_xact_lock(1832058882);";

constexpr std::string_view division_by_zero = "22012";

/// A deadlock, a wait that was given up, or a row that another transaction has just added or deleted.
bool is_conflict(std::string_view state) {
    return state.starts_with("40") || state == "55P03" || state == "23505" || state == "23503";
}

Oid type_of(const SqlValue& value) {
    if (std::holds_alternative<std::int64_t>(value)) return bigint_type;
    if (std::holds_alternative<Blob>(value)) return bytea_type;
    return std::holds_alternative<std::string_view>(value) ? text_type : InvalidOid;
}

std::string_view field_of(const PGresult* result, int field) {
    const char* text = PQresultErrorField(result, field);
    return text != nullptr ? text : "";
}

class PostgresRow final : public Row {
public:
    PostgresRow(const PGresult* result, std::span<const std::string> names)
        : Row(names), result_(result), decoded_(PQnfields(result)) {}

    bool next() {
        if (++row_ >= PQntuples(result_)) return false;
        for (int column = 0; column < std::ssize(decoded_); ++column) {
            if (PQftype(result_, column) == bytea_type)
                decoded_[column] = read_bytea(PQgetvalue(result_, row_, column));
        }
        return true;
    }

    [[nodiscard]] bool is_null(int column) const override { return PQgetisnull(result_, row_, column) != 0; }
    [[nodiscard]] std::int64_t integer(int column) const override {
        const std::string_view digits = text(column);
        std::int64_t number = digits == "t" ? 1 : 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number;
    }
    [[nodiscard]] std::string_view bytes(int column) const override {
        return PQftype(result_, column) == bytea_type ? decoded_[column] : text(column);
    }

private:
    [[nodiscard]] std::string_view text(int column) const {
        return {PQgetvalue(result_, row_, column), static_cast<std::size_t>(PQgetlength(result_, row_, column))};
    }

    const PGresult* result_;
    int row_ = -1;
    std::vector<std::string> decoded_;
};

class PostgresDatabase final : public Database {
public:
    explicit PostgresDatabase(std::string url) : url_(std::move(url)), connection_(connect_to_postgres(url_)) {}

    void run(const char* sql, Arguments arguments, const Visitor& visit) override {
        append(gathered_, sql, arguments, access_ == Access::write ? Form::locking : Form::plain);
        if (!visit && access_ && gathered_.size() < max_gathered_bytes) return;
        const PostgresResult result = send();
        std::vector<std::string> names(PQnfields(result.get()));
        for (int column = 0; column < std::ssize(names); ++column) names[column] = PQfname(result.get(), column);
        for (PostgresRow row(result.get(), names); visit && row.next();) visit(row);
    }

    void require(const char* sql, Arguments arguments, const std::string& otherwise) override {
        append(gathered_, sql, arguments, Form::required);
        unmet_ = otherwise;
        if (!access_) send();
    }

    void defer(const char* sql, Arguments arguments) override {
        access_ ? append(deferred_, sql, arguments, Form::locking) : run(sql, arguments, {});
    }

    void exclude_others() override { gathered_ += take_exclusive_lock; }

    std::int64_t shared_time_ms(std::int64_t /*own_ms*/) override {
        return number("SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)", {});
    }

    void script(const char* sql) override {
        gathered_ += in_postgres_words(sql);
        send();
    }

    bool has_table(std::string_view name) override {
        // Unlike to_regclass, this sees a table that another node has made since the transaction began.
        return number(
                   "SELECT count(*) FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace "
                   "WHERE c.relname = CAST($1 AS name) AND n.nspname = current_schema()",
                   {name}) != 0;
    }

    void begin(Access access) override {
        if (!is_connected()) {
            connection_ = connect_to_postgres(url_);
            prepared_.clear();
        }
        access_ = access;
        gathered_ = access == Access::write ? "BEGIN ISOLATION LEVEL READ COMMITTED;"
                                            : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
                                              "SET LOCAL idle_in_transaction_session_timeout = 60000;";
    }

    void commit() override {
        if (!deferred_.empty()) (gathered_ += take_commit_lock) += std::exchange(deferred_, {});
        gathered_ += "COMMIT";
        committing_ = access_ == Access::write;
        send();
        committing_ = false;
        access_.reset();
    }

    void rollback() noexcept override {
        gathered_.clear();
        deferred_.clear();
        committing_ = false;
        access_.reset();
        if (is_connected() && PQtransactionStatus(connection_.get()) != PQTRANS_IDLE) {
            PQclear(PQexec(connection_.get(), "ROLLBACK"));
        }
    }

private:
    enum class Form : std::uint8_t { plain, locking, required };

    static std::string text_of(const char* sql, Form form) {
        if (form == Form::plain) return sql;
        return form == Form::locking ? with_lock(sql) : "SELECT 1 / count(*) FROM (" + with_lock(sql) + ") AS found";
    }

    [[nodiscard]] bool is_connected() const { return PQstatus(connection_.get()) == CONNECTION_OK; }

    void append(std::string& statements, const char* sql, Arguments arguments, Form form) {
        if (arguments.empty()) {
            (statements += text_of(sql, form)) += ';';
            return;
        }
        statements += prepare(sql, arguments, form);
        for (const SqlValue& value : arguments) {
            append_literal(*connection_, statements, value);
            statements += ',';
        }
        statements.back() = ')';
        statements += ';';
    }

    /// Returns all that comes before the arguments.
    const std::string& prepare(const char* sql, Arguments arguments, Form form) {
        if (const auto found = prepared_.find({sql, form}); found != prepared_.end()) return found->second;
        const std::string name = "s" + std::to_string(prepared_.size());
        std::vector<Oid> types(arguments.size());
        std::transform(arguments.begin(), arguments.end(), types.begin(), type_of);
        const PostgresResult result(PQprepare(connection_.get(), name.c_str(), text_of(sql, form).c_str(),
                                              static_cast<int>(types.size()), types.data()),
                                    PQclear);
        check(result.get());
        return prepared_[{sql, form}] = "EXECUTE " + name + "(";
    }

    /// Returns the result of the last statement.
    PostgresResult send() {
        PostgresResult result(PQexec(connection_.get(), gathered_.c_str()), PQclear);
        gathered_.clear();
        check(result.get());
        return result;
    }

    void check(const PGresult* result) const {
        const ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return;
        const std::string_view state = field_of(result, PG_DIAG_SQLSTATE);
        if (state == division_by_zero) throw StorageError(unmet_);
        const std::string cause(state.empty() ? problem_of(*connection_) : field_of(result, PG_DIAG_MESSAGE_PRIMARY));
        if (is_connected() ? is_conflict(state) : !committing_) throw RolledBack(cause);
        throw StorageError(cause);
    }

    std::string url_;
    PostgresConnection connection_;
    std::map<std::pair<const char*, Form>, std::string> prepared_;
    /// Nothing outside a transaction.
    std::optional<Access> access_;
    /// COMMIT may have reached the database.
    bool committing_ = false;
    std::string gathered_;
    std::string deferred_;
    /// The message of the last `require`.
    std::string unmet_;
};

}  // namespace

std::unique_ptr<Database> open_postgres(const std::string& url) {
    return std::make_unique<PostgresDatabase>(url);
}

}  // namespace match3::server
