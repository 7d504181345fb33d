#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

namespace match3::server {

/// The database failed. Whether an interrupted commit took effect is unknown.
struct StorageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Blob {
    std::string_view bytes;
};

/// A string view is text.
using SqlValue = std::variant<std::nullptr_t, std::int64_t, std::string_view, Blob>;

/// Null in place of 0 or empty text.
inline SqlValue or_null(std::int64_t number) {
    return number != 0 ? SqlValue(number) : nullptr;
}
inline SqlValue or_null(std::string_view text) {
    return !text.empty() ? SqlValue(text) : nullptr;
}

class Row {
public:
    [[nodiscard]] virtual bool is_null(int column) const = 0;
    /// 0 for null.
    [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
    /// Of text or a blob; empty for null. Valid until the next row.
    [[nodiscard]] virtual std::string_view bytes(int column) const = 0;

protected:
    ~Row() = default;
};

enum class Access : std::uint8_t { read, write };

/// A driver: one connection, for one thread at a time. Everything throws `StorageError`.
class Database {
public:
    using Arguments = std::initializer_list<SqlValue>;
    using Visitor = std::function<void(const Row&)>;

    virtual ~Database() = default;

    /// Runs one statement whose parameters are $1, $2 and so on. `sql` must be a literal: its address is the key
    /// of the prepared statement.
    virtual void run(const char* sql, Arguments arguments, const Visitor& visit) = 0;
    void run(const char* sql, Arguments arguments) { run(sql, arguments, {}); }

    /// Runs several statements with no parameters.
    virtual void script(const char* sql) = 0;

    [[nodiscard]] virtual bool has_table(std::string_view name) = 0;

    virtual void begin(Access access) = 0;
    /// Returns once the transaction would survive a power cut.
    virtual void commit() = 0;
    /// Does nothing outside a transaction.
    virtual void rollback() noexcept = 0;

    template <class Work>
    void transaction(Access access, Work work) {
        begin(access);
        try {
            work();
            commit();
        } catch (...) {
            rollback();
            throw;
        }
    }
};

/// `path` may be ":memory:". A connection opened for reading needs the file to exist.
[[nodiscard]] std::unique_ptr<Database> open_sqlite(const std::string& path, Access access);

}  // namespace match3::server
