#pragma once

#include <chrono>
#include <deque>
#include <map>

#include "server/db/database.hpp"
#include "server/db/postgres_server.hpp"

namespace match3::server {

using PostgresResult = std::unique_ptr<PGresult, void (*)(PGresult*)>;

// PostgreSQL's own numbers for these types.
inline constexpr Oid bytea_type = 17;
inline constexpr Oid bigint_type = 20;
inline constexpr Oid text_type = 25;

/// A statement's values, as they travel apart from its text.
class PostgresArguments {
public:
    /// Text loses what PostgreSQL would fail the whole transaction for: broken UTF-8 and NUL.
    explicit PostgresArguments(Database::Arguments arguments);

private:
    friend class PostgresPipeline;

    /// `InvalidOid` for null.
    std::vector<Oid> types_;
    std::vector<std::string> values_;
};

/// What a pipeline throws.
struct PostgresFailure : StorageError {
    enum class Kind : std::uint8_t { refused, connection_lost, no_answer, other_instance };

    PostgresFailure(Kind how, const std::string& cause, std::string_view code = {})
        : StorageError(cause), kind(how), state(code) {}

    Kind kind;
    /// PostgreSQL's code for a refusal.
    std::string state;
};

/// One connection, on which statements are sent without waiting for those before them.
class PostgresPipeline {
public:
    /// As it is; with its "/*lock ...*/"; or also failing unless it gives a row.
    enum class Form : std::uint8_t { plain, locking, required };

    /// Connects. `patience` is how long it waits for the server to go on.
    PostgresPipeline(PostgresServer& server, std::chrono::milliseconds patience);

    /// Fills in `answer`, unless that is null, during the next exchange.
    void add(const char* sql, Database::Arguments arguments, Form form, PostgresResult* answer = nullptr) {
        add(sql, PostgresArguments(arguments), form, answer);
    }
    void add(const char* sql, const PostgresArguments& arguments, Form form, PostgresResult* answer = nullptr);
    /// Whether so much has been added that an exchange is due.
    [[nodiscard]] bool is_full() const;
    /// One round trip, for all that has been added.
    void exchange();
    /// Several statements in one text, after all that has been added. Gives the last one's answer.
    PostgresResult run_script(const std::string& sql);
    /// Ends the transaction if there is one, and fills in no more answers.
    void roll_back();

    /// False if the server has closed the connection or has been abandoned. Only between transactions.
    [[nodiscard]] bool is_usable();
    void set_patience(std::chrono::milliseconds patience) { patience_ = patience; }
    [[nodiscard]] PGconn& connection() const { return *connection_; }

private:
    using Statement = std::pair<const char*, Form>;
    /// Something that has been sent, and has yet to be answered.
    struct Sent {
        PostgresResult* answer = nullptr;
        std::optional<Statement> prepares;
        bool is_sync = false;
    };

    const std::string& prepare(const Statement& statement, const std::vector<Oid>& types);
    void sync();
    /// Null after each statement's answer.
    PostgresResult next_result();
    void wait_for_socket(bool to_write);
    void check(int succeeded) const;
    [[nodiscard]] PostgresFailure failure_of(const PGresult* result) const;

    PostgresServer& server_;
    int times_abandoned_ = server_.times_abandoned();
    std::chrono::milliseconds patience_;
    PostgresConnection connection_ = server_.connect();
    /// Their names.
    std::map<Statement, std::string> prepared_;
    int names_given_ = 0;
    std::deque<Sent> sent_;
    std::size_t bytes_since_sync_ = 0;
    std::size_t bytes_since_exchange_ = 0;
};

}  // namespace match3::server
