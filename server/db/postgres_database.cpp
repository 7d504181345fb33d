// A statement whose rows nobody reads travels with the next one whose rows are read, or with the COMMIT. So a commit of
// moves is one round trip.

#include <algorithm>
#include <charconv>
#include <utility>

#include "server/db/interleaver.hpp"
#include "server/db/postgres.hpp"
#include "server/db/postgres_session.hpp"
#include "server/db/postgres_text.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Form = PostgresPipeline::Form;

// The longest that a statement may take: of a running node, and of a tool or a migration.
constexpr milliseconds longest_for_a_node = 1min;
constexpr milliseconds longest_for_a_tool = 1h;
// Time for the server to say that it has cancelled one.
constexpr milliseconds patience_beyond_longest = 5s;

constexpr std::string_view division_by_zero = "22012";
constexpr std::string_view read_only = "25006";

/// A deadlock, a wait that was given up, or a row that another transaction has just added or deleted.
bool is_conflict(std::string_view state) {
    return state.starts_with("40") || state == "55P03" || state == "23505" || state == "23503";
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
    /// One with a `lookout`'s patience abandons the server when its connection fails.
    PostgresDatabase(std::shared_ptr<PostgresServer> server, milliseconds longest, milliseconds lookout = {})
        : server_(std::move(server)), longest_(longest), lookout_(lookout), patience_(lookout) {}

    ~PostgresDatabase() override {
        // A start that is tried again may find another instance.
        if (is_lookout()) server_->choose_instance({});
    }

    void connect_now() {
        use([](PostgresPipeline&) {});
    }

    void run(const char* sql, Arguments arguments, const Visitor& visit) override {
        const bool writes = access_ == Access::write;
        if (writes) tasks_.hold_what_is_locked(sql, arguments);
        PostgresResult result(nullptr, PQclear);
        use([&](PostgresPipeline& pipeline) {
            pipeline.add(sql, arguments, writes ? Form::locking : Form::plain, visit ? &result : nullptr);
        });
        if (visit || !access_ || pipeline_->is_full()) tasks_.await_exchange();
        if (!visit) return;
        std::vector<std::string> names(PQnfields(result.get()));
        for (int column = 0; column < std::ssize(names); ++column) names[column] = PQfname(result.get(), column);
        for (PostgresRow row(result.get(), names); row.next();) visit(row);
    }

    void require(const char* sql, Arguments arguments, const std::string& otherwise) override {
        use([&](PostgresPipeline& pipeline) { pipeline.add(sql, arguments, Form::required); });
        unmet_ = otherwise;
        if (!access_) exchange();
    }

    void defer(const char* sql, Arguments arguments) override {
        if (!access_) return run(sql, arguments, {});
        deferred_.emplace_back(sql, arguments);
    }

    void interleave(std::size_t count, const Task& task) override {
        one_by_one() || !access_ ? Database::interleave(count, task) : tasks_.run(count, task);
    }

    void hold(std::string_view key) override {
        if (access_ == Access::write) tasks_.hold(key);
    }

    void exclude_others() override {
        hold("everything");
        // The key begins with "m3".
        run("SELECT pg_advisory_xact_lock(1832058881)", {}, {});
        // A migration that has to wait for a table gives way and tries again, since every query of that table would
        // wait behind it.
        if (access_) run("SET LOCAL lock_timeout = 700", {}, {});
    }

    [[nodiscard]] bool has_other_writers() const override { return true; }

    std::int64_t shared_time_ms(std::int64_t /*own_ms*/) override {
        return number("SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)", {});
    }

    void script(const char* sql) override {
        use([sql](PostgresPipeline& pipeline) { pipeline.run_script(in_postgres_words(sql)); });
    }

    bool has_table(std::string_view name) override {
        // Unlike to_regclass, this sees a table that another node has made since the transaction began.
        return number(
                   "SELECT count(*) FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace "
                   "WHERE c.relname = CAST($1 AS name) AND n.nspname = current_schema()",
                   {name}) != 0;
    }

    void begin(Access access) override {
        if (pipeline_ && !pipeline_->is_usable()) pipeline_.reset();
        connect_now();
        access_ = access;
        if (access == Access::write) return run("BEGIN ISOLATION LEVEL READ COMMITTED", {}, {});
        run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", {}, {});
        run("SET LOCAL idle_in_transaction_session_timeout = 60000", {}, {});
    }

    void commit() override {
        committing_ = access_ == Access::write;
        use([this](PostgresPipeline& pipeline) {
            for (const auto& [sql, arguments] : deferred_) pipeline.add(sql, arguments, Form::locking);
            pipeline.add("COMMIT", Arguments(), Form::plain);
            pipeline.exchange();
        });
        forget_transaction();
        if (pipeline_ && patience_ != lookout_) pipeline_->set_patience(patience_ = lookout_);
    }

    void rollback() noexcept override {
        forget_transaction();
        try {
            if (pipeline_) pipeline_->roll_back();
        } catch (const StorageError&) {
            pipeline_.reset();
        }
    }

private:
    void forget_transaction() {
        deferred_.clear();
        committing_ = false;
        access_.reset();
    }

    void exchange() {
        use([](PostgresPipeline& pipeline) { pipeline.exchange(); });
    }

    /// Connects if it has to, and turns a failure into what it means for the transaction.
    template <class Work>
    void use(const Work& work) {
        try {
            if (!pipeline_) connect();
            work(*pipeline_);
        } catch (const PostgresFailure& failure) {
            fail(failure);
        }
    }

    /// At a start, this also tells a server that is away from one that will never do.
    std::unique_ptr<PostgresPipeline> open_pipeline() {
        const bool at_start = !server_->has_chosen();
        try {
            auto pipeline = std::make_unique<PostgresPipeline>(*server_, is_lookout() ? patience_ : longest_for_a_node);
            if (at_start) refuse_transaction_pooling(*pipeline, *server_);
            return pipeline;
        } catch (const Unreachable& failure) {
            if (at_start && server_->refuses(failure.what())) throw StorageError(failure.what());
            throw;
        }
    }

    void connect() {
        auto fresh = open_pipeline();
        const std::string instance = set_up_session(*fresh, longest_);
        if (!is_lookout()) fresh->set_patience(longest_ + patience_beyond_longest);
        if (std::exchange(chooses_instance_, false)) server_->choose_instance(instance);
        if (!server_->is_chosen(instance)) {
            throw PostgresFailure(PostgresFailure::Kind::other_instance, "the database has restarted or failed over");
        }
        pipeline_ = std::move(fresh);
    }

    [[noreturn]] void fail(const PostgresFailure& failure) {
        using enum PostgresFailure::Kind;
        if (failure.kind == refused && failure.state != read_only) {
            if (failure.state == division_by_zero) throw StorageError(unmet_);
            if (is_conflict(failure.state)) throw RolledBack(failure.what());
            throw StorageError(failure.what());
        }
        pipeline_.reset();
        chooses_instance_ = is_lookout();
        if (is_lookout()) server_->abandon();
        // It may be only slow, and a recovery that needs longer must not fail for ever.
        if (failure.kind == no_answer) patience_ = std::min(2 * patience_, longest_);
        if (failure.kind == connection_lost && access_ && !committing_ && !is_lookout())
            throw RolledBack(failure.what());
        throw Unreachable(failure.what());
    }

    [[nodiscard]] bool is_lookout() const { return lookout_ != 0ms; }

    std::shared_ptr<PostgresServer> server_;
    milliseconds longest_;
    /// Both are 0 except for a lookout. The second grows while the server does not answer.
    milliseconds lookout_;
    milliseconds patience_;
    /// Only after a failure, which its caller has been told of.
    bool chooses_instance_ = is_lookout();
    std::unique_ptr<PostgresPipeline> pipeline_;
    Interleaver tasks_{[this] { exchange(); }};
    /// Nothing outside a transaction.
    std::optional<Access> access_;
    /// COMMIT may have reached the database.
    bool committing_ = false;
    std::vector<std::pair<const char*, PostgresArguments>> deferred_;
    /// The message of the last `require`.
    std::string unmet_;
};

}  // namespace

std::unique_ptr<Database> open_postgres(const std::string& url) {
    auto database = std::make_unique<PostgresDatabase>(std::make_shared<PostgresServer>(url), longest_for_a_tool);
    database->connect_now();
    return database;
}

PostgresConnections::PostgresConnections(std::string url) : server_(std::make_shared<PostgresServer>(std::move(url))) {}

std::unique_ptr<Database> PostgresConnections::open() const {
    return std::make_unique<PostgresDatabase>(server_, longest_for_a_node);
}

std::unique_ptr<Database> PostgresConnections::open_lookout(std::chrono::milliseconds patience) const {
    return std::make_unique<PostgresDatabase>(server_, longest_for_a_node, patience);
}

}  // namespace match3::server
