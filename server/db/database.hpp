#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "match3/replay/bytes.hpp"

namespace match3::server {

/// The database failed. Whether an interrupted commit took effect is unknown.
struct StorageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The transaction has certainly had no effect, and may succeed if it is tried again.
struct RolledBack : StorageError {
    using StorageError::StorageError;
};

/// The database is away, or takes no writes just now.
struct Unreachable : StorageError {
    using StorageError::StorageError;
};

struct Blob {
    std::string_view bytes;
};

/// A string view is text.
struct SqlValue : std::variant<std::nullptr_t, std::int64_t, std::string_view, Blob> {
    SqlValue(std::nullptr_t = nullptr) {}
    SqlValue(std::string_view text) : variant(text) {}
    SqlValue(const std::string& text) : variant(std::string_view(text)) {}
    SqlValue(Blob bytes) : variant(bytes) {}
    template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number> SqlValue(Number number)
        : variant(static_cast<std::int64_t>(number)) {}
    template <std::size_t size>
    SqlValue(const Bytes<size>& bytes) : variant(Blob{view(bytes)}) {}
    template <class Value>
    SqlValue(const std::optional<Value>& value) : SqlValue(value ? SqlValue(*value) : SqlValue()) {}
};

/// Null in place of 0 or empty text.
inline SqlValue or_null(std::int64_t number) {
    return number != 0 ? SqlValue(number) : nullptr;
}
inline SqlValue or_null(std::string_view text) {
    return !text.empty() ? SqlValue(text) : nullptr;
}

class Row {
public:
    // By the column's name. Null is 0, false or empty.

    [[nodiscard]] bool is_null(std::string_view name) const { return is_null(place_of(name)); }
    [[nodiscard]] std::int64_t integer(std::string_view name) const { return integer(place_of(name)); }
    [[nodiscard]] bool flag(std::string_view name) const { return integer(name) != 0; }
    [[nodiscard]] std::string_view bytes(std::string_view name) const { return bytes(place_of(name)); }
    [[nodiscard]] std::string text(std::string_view name) const { return std::string(bytes(name)); }

    /// A number or an enumeration, or else bytes of a fixed length.
    template <class Value>
    [[nodiscard]] Value as(std::string_view name) const {
        if constexpr (std::is_scalar_v<Value>) {
            return static_cast<Value>(integer(name));
        } else {
            const auto value = from_bytes<Value>(bytes(name));
            if (!value) throw StorageError("a stored id or key has the wrong length");
            return *value;
        }
    }

    template <class Value>
    [[nodiscard]] std::optional<Value> maybe(std::string_view name) const {
        return is_null(name) ? std::nullopt : std::optional(as<Value>(name));
    }

    // By its place, from 0, for code that takes any table.

    [[nodiscard]] virtual bool is_null(int column) const = 0;
    /// 0 for null.
    [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
    /// Of text or a blob; empty for null. Valid until the next row.
    [[nodiscard]] virtual std::string_view bytes(int column) const = 0;

protected:
    explicit Row(std::span<const std::string> names) : names_(names) {}
    ~Row() = default;

private:
    [[nodiscard]] int place_of(std::string_view name) const;

    std::span<const std::string> names_;
};

enum class Access : std::uint8_t { read, write };

/// A driver: one connection, for one thread at a time. Everything throws `StorageError`, though a statement whose rows
/// nobody reads may fail only in a later call of its transaction.
///
/// Where several may write at once, each statement sees what others have committed by then, so a write that depends on
/// a read needs a lock. A statement asks for one in a comment, as in "/*lock FOR UPDATE*/", which counts only there,
/// and only in a transaction that writes. If it ends in UPDATE, the statement also holds its first argument, as `hold`
/// does. The functions that have a body here are right for a single writer whose database is not far away.
class Database {
public:
    /// Valid only for the call that it is made for.
    struct Arguments : std::span<const SqlValue> {
        Arguments() = default;
        Arguments(std::initializer_list<SqlValue> values) : span(values.begin(), values.size()) {}
        explicit Arguments(const std::vector<SqlValue>& values) : span(values) {}
    };
    using Visitor = std::function<void(const Row&)>;
    using Task = std::function<void(std::size_t index)>;

    virtual ~Database() = default;

    /// Runs one statement whose parameters are $1, $2 and so on. `sql` must outlive the connection, as a literal does:
    /// its address is the key of the prepared statement.
    virtual void run(const char* sql, Arguments arguments, const Visitor& visit) = 0;
    void run(const char* sql, Arguments arguments) { run(sql, arguments, {}); }

    /// What `read` makes of each row.
    template <class Read>
    auto all(const char* sql, Arguments arguments, Read read) {
        std::vector<std::invoke_result_t<Read, const Row&>> values;
        run(sql, arguments, [&](const Row& row) { values.push_back(read(row)); });
        return values;
    }

    /// The same, for a query that gives one row at most.
    template <class Read>
    auto one(const char* sql, Arguments arguments, Read read) {
        std::optional<std::invoke_result_t<Read, const Row&>> value;
        run(sql, arguments, [&](const Row& row) { value = read(row); });
        return value;
    }

    // For a query with one column. Without a row, the first two give 0 and nothing. That of `ids` is named "id".
    std::int64_t number(const char* sql, Arguments arguments = {});
    std::string bytes(const char* sql, Arguments arguments);
    std::vector<std::int64_t> numbers(const char* sql, Arguments arguments = {});
    std::vector<Bytes<16>> ids(const char* sql, Arguments arguments);

    int count_rows(const char* sql, Arguments arguments);
    bool any(const char* sql, Arguments arguments = {}) { return count_rows(sql, arguments) != 0; }

    /// Fails the transaction with the message unless the query gives a row.
    virtual void require(const char* sql, Arguments arguments, const std::string& otherwise) {
        if (!any(sql, arguments)) throw StorageError(otherwise);
    }

    /// These statements run in their order, at the latest with the commit. So nobody waits for a row that they lock
    /// while its writer thinks.
    virtual void defer(const char* sql, Arguments arguments) { run(sql, arguments); }

    /// Runs a task for each index below `count`. Whenever one waits for rows the next runs, so that all share their
    /// round trips. A task may call this too, and those that it starts share what it holds.
    virtual void interleave(std::size_t count, const Task& task) {
        for (std::size_t index = 0; index < count; ++index) task(index);
    }

    /// Tasks of one transaction share its locks. This keeps them apart: the task waits until no other holds the key,
    /// and then holds it until it ends. Those that wait get it in turn.
    virtual void hold(std::string_view /*key*/) {}

    /// Until its end, the transaction is the only one that has called this.
    virtual void exclude_others() {}

    /// Whether other connections may be writing at the same time.
    [[nodiscard]] virtual bool has_other_writers() const { return false; }
    /// True only if the transaction is sure to have changed no row so far, and so costs nothing to commit.
    [[nodiscard]] virtual bool wrote_nothing() const { return false; }

    /// UTC by the one clock that all nodes share, given the caller's own.
    [[nodiscard]] virtual std::int64_t shared_time_ms(std::int64_t own_ms) { return own_ms; }

    /// Runs several statements with no parameters. Tables are declared in SQLite's words, of which other drivers
    /// translate INTEGER, TEXT, BLOB, PRIMARY KEY AUTOINCREMENT, STRICT and WITHOUT ROWID.
    virtual void script(const char* sql) = 0;

    [[nodiscard]] virtual bool has_table(std::string_view name) = 0;

    /// One that only reads sees a single instant.
    virtual void begin(Access access) = 0;
    /// Returns once the transaction would survive a power cut.
    virtual void commit() = 0;
    /// Does nothing outside a transaction.
    virtual void rollback() noexcept = 0;

    /// Names a player whose inbox the transaction changes, so that they can be told once it is durable.
    void add_addressee(const Bytes<16>& player) { addressees_.push_back(player); }
    /// Those of the last transaction.
    [[nodiscard]] std::vector<Bytes<16>> take_addressees() { return std::exchange(addressees_, {}); }

    /// `work` may be run more than once.
    template <class Work>
    void transaction(Access access, Work work) {
        for (tries_ = 1;; ++tries_) {
            try {
                addressees_.clear();
                begin(access);
                work();
                return commit();
            } catch (const RolledBack&) {
                rollback();
                if (tries_ == max_tries) throw;
            } catch (...) {
                rollback();
                throw;
            }
        }
    }

protected:
    /// Whether a conflict has come back so often that it may be among the transaction's own tasks.
    [[nodiscard]] bool one_by_one() const { return tries_ > max_interleaved_tries; }

private:
    static constexpr int max_interleaved_tries = 3;
    static constexpr int max_tries = 8;

    int tries_ = 0;
    std::vector<Bytes<16>> addressees_;
};

/// `path` may be ":memory:". A connection opened for reading needs the file to exist.
[[nodiscard]] std::unique_ptr<Database> open_sqlite(const std::string& path, Access access);

}  // namespace match3::server
