#include "server/db/postgres_pipeline.hpp"

#include <poll.h>

#include <boost/algorithm/string/replace.hpp>

#include "server/db/postgres_text.hpp"
#include "server/log/text.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using Kind = PostgresFailure::Kind;

constexpr std::size_t max_bytes_per_exchange = std::size_t{1024} * 1024;
// At 64 KB libpq would send a part of a statement. PostgreSQL keeps its locks for as long as the rest of that takes,
// whereas after a sync it ends the transaction of a node that has frozen.
constexpr std::size_t max_bytes_per_sync = std::size_t{32} * 1024;
// About what the protocol adds to each statement, and to each value.
constexpr std::size_t statement_overhead = 40;
constexpr std::size_t value_overhead = 6;
// How soon a connection that is waiting notices that its server has been abandoned.
constexpr std::chrono::milliseconds between_looks = 100ms;

std::string text_of(const char* sql, PostgresPipeline::Form form) {
    using enum PostgresPipeline::Form;
    if (form == plain) return sql;
    return form == locking ? with_lock(sql) : "SELECT 1 / count(*) FROM (" + with_lock(sql) + ") AS found";
}

bool has_failed(const PGresult* result) {
    const ExecStatusType status = PQresultStatus(result);
    return status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_PIPELINE_SYNC;
}

}  // namespace

PostgresArguments::PostgresArguments(Database::Arguments arguments) {
    for (const SqlValue& value : arguments) {
        if (const auto* blob = std::get_if<Blob>(&value)) {
            types_.push_back(bytea_type);
            values_.emplace_back(blob->bytes);
        } else if (const auto* text = std::get_if<std::string_view>(&value)) {
            types_.push_back(text_type);
            values_.push_back(boost::replace_all_copy(valid_utf8(*text), std::string(1, '\0'), "\uFFFD"));
        } else {
            const auto* number = std::get_if<std::int64_t>(&value);
            types_.push_back(number != nullptr ? bigint_type : InvalidOid);
            values_.push_back(number != nullptr ? std::to_string(*number) : "");
        }
    }
}

PostgresPipeline::PostgresPipeline(PostgresServer& server, std::chrono::milliseconds patience)
    : server_(server), patience_(patience) {
    check(PQsetnonblocking(connection_.get(), 1) == 0 ? PQenterPipelineMode(connection_.get()) : 0);
}

void PostgresPipeline::add(const char* sql, const PostgresArguments& arguments, Form form, PostgresResult* answer) {
    std::vector<const char*> values;
    std::vector<int> sizes;
    std::vector<int> are_binary;
    std::size_t size = statement_overhead;
    for (std::size_t i = 0; i < arguments.values_.size(); ++i) {
        const std::string& value = arguments.values_[i];
        values.push_back(arguments.types_[i] != InvalidOid ? value.c_str() : nullptr);
        sizes.push_back(static_cast<int>(value.size()));
        are_binary.push_back(arguments.types_[i] == bytea_type ? 1 : 0);
        size += value_overhead + value.size();
    }
    if (bytes_since_sync_ > max_bytes_per_sync) sync();
    bytes_since_sync_ += size;
    bytes_since_exchange_ += size;
    if (values.empty()) {
        check(PQsendQueryParams(connection_.get(), text_of(sql, form).c_str(), 0, {}, {}, {}, {}, 0));
    } else {
        check(PQsendQueryPrepared(connection_.get(), prepare({sql, form}, arguments.types_).c_str(),
                                  static_cast<int>(values.size()), values.data(), sizes.data(), are_binary.data(), 0));
    }
    sent_.push_back({answer});
}

const std::string& PostgresPipeline::prepare(const Statement& statement, const std::vector<Oid>& types) {
    const auto [place, is_new] = prepared_.try_emplace(statement);
    std::string& name = place->second;
    if (!is_new) return name;
    name = "s" + std::to_string(++names_given_);
    check(PQsendPrepare(connection_.get(), name.c_str(), text_of(statement.first, statement.second).c_str(),
                        static_cast<int>(types.size()), types.data()));
    sent_.push_back({.prepares = statement});
    return name;
}

bool PostgresPipeline::is_full() const {
    return bytes_since_exchange_ > max_bytes_per_exchange;
}

void PostgresPipeline::sync() {
    check(PQpipelineSync(connection_.get()));
    sent_.push_back({.is_sync = true});
    bytes_since_sync_ = 0;
}

void PostgresPipeline::exchange() {
    if (sent_.empty()) return;
    sync();
    bytes_since_exchange_ = 0;
    std::optional<PostgresFailure> first_failure;
    for (; !sent_.empty(); sent_.pop_front()) {
        const Sent& sent = sent_.front();
        PostgresResult result = next_result();
        if (has_failed(result.get())) {
            const PostgresFailure failure = failure_of(result.get());
            if (failure.kind != Kind::refused) throw PostgresFailure(failure);
            if (!first_failure) first_failure = failure;
            if (sent.prepares) prepared_.erase(*sent.prepares);
        }
        if (sent.answer != nullptr) *sent.answer = std::move(result);
        if (!sent.is_sync) next_result();
    }
    if (first_failure) throw PostgresFailure(*first_failure);
}

PostgresResult PostgresPipeline::run_script(const std::string& sql) {
    exchange();
    check(PQexitPipelineMode(connection_.get()));
    check(PQsendQuery(connection_.get(), sql.c_str()));
    // PostgreSQL stops at a statement that fails, so that one is the last.
    PostgresResult last(nullptr, PQclear);
    while (PostgresResult result = next_result()) last = std::move(result);
    check(PQenterPipelineMode(connection_.get()));
    if (has_failed(last.get())) throw failure_of(last.get());
    return last;
}

void PostgresPipeline::roll_back() {
    for (Sent& sent : sent_) sent.answer = nullptr;
    try {
        exchange();
    } catch (const PostgresFailure& failure) {
        if (failure.kind != Kind::refused) throw;
    }
    if (PQtransactionStatus(connection_.get()) == PQTRANS_IDLE) return;
    add("ROLLBACK", Database::Arguments(), Form::plain);
    exchange();
}

bool PostgresPipeline::is_usable() {
    // A server speaks unasked mostly to say goodbye.
    pollfd socket{PQsocket(connection_.get()), POLLIN, 0};
    while (poll(&socket, 1, 0) > 0) {
        if (PQconsumeInput(connection_.get()) == 0) return false;
    }
    return times_abandoned_ == server_.times_abandoned();
}

PostgresResult PostgresPipeline::next_result() {
    while (PQisBusy(connection_.get()) != 0) {
        const int unsent = PQflush(connection_.get());
        check(unsent >= 0 ? 1 : 0);
        // Sending also reads, and may have read the answer.
        if (PQisBusy(connection_.get()) == 0) break;
        wait_for_socket(unsent != 0);
        check(PQconsumeInput(connection_.get()));
    }
    return {PQgetResult(connection_.get()), PQclear};
}

void PostgresPipeline::wait_for_socket(bool to_write) {
    pollfd socket{PQsocket(connection_.get()), static_cast<short>(to_write ? POLLIN | POLLOUT : POLLIN), 0};
    // By counting, and not by the clock, so that a process which was frozen does not blame the server.
    for (std::chrono::milliseconds waited{}; waited < patience_; waited += between_looks) {
        if (poll(&socket, 1, static_cast<int>(between_looks.count())) > 0) return;
        if (times_abandoned_ != server_.times_abandoned())
            throw PostgresFailure(Kind::no_answer, "the database has stopped answering");
    }
    throw PostgresFailure(Kind::no_answer,
                          "the database has not answered for " + std::to_string(patience_.count()) + " ms");
}

void PostgresPipeline::check(int succeeded) const {
    if (succeeded == 0) throw PostgresFailure(Kind::connection_lost, problem_of(*connection_));
}

PostgresFailure PostgresPipeline::failure_of(const PGresult* result) const {
    const auto field = [result](int code) {
        const char* text = PQresultErrorField(result, code);
        return std::string(text != nullptr ? text : "");
    };
    if (PQresultStatus(result) == PGRES_PIPELINE_ABORTED) return {Kind::refused, "an earlier statement failed"};
    if (field(PG_DIAG_SQLSTATE).empty()) return {Kind::connection_lost, problem_of(*connection_)};
    const Kind kind = field(PG_DIAG_SEVERITY_NONLOCALIZED) == "ERROR" ? Kind::refused : Kind::connection_lost;
    return {kind, field(PG_DIAG_MESSAGE_PRIMARY), field(PG_DIAG_SQLSTATE)};
}

}  // namespace match3::server
