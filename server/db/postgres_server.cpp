#include "server/db/postgres_server.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>

#include "server/db/database.hpp"

namespace match3::server {
namespace {

/// Calls one of libpq's functions that take keywords and values.
template <class Function>
auto with_parameters(Function function, const PostgresParameters& parameters) {
    std::vector<const char*> keywords;
    std::vector<const char*> values;
    for (const auto& [keyword, value] : parameters) {
        keywords.push_back(keyword.c_str());
        values.push_back(value.c_str());
    }
    keywords.push_back(nullptr);
    values.push_back(nullptr);
    return function(keywords.data(), values.data(), 0);
}

bool mentions(std::string_view problem, std::initializer_list<std::string_view> phrases) {
    return std::any_of(phrases.begin(), phrases.end(),
                       [&](std::string_view phrase) { return problem.find(phrase) != std::string_view::npos; });
}

}  // namespace

PostgresServer::PostgresServer(std::string url) : url_(std::move(url)), parameters_(postgres_parameters(url_)) {}

PostgresConnection PostgresServer::connect() {
    std::unique_lock lock(mutex_);
    PostgresParameters parameters = last_host_;
    const int abandoned_before = times_abandoned_;
    parameters.insert(parameters_.begin(), parameters_.end());
    lock.unlock();
    PostgresConnection connection(with_parameters(PQconnectdbParams, parameters), PQfinish);
    PGconn* made = connection.get();
    lock.lock();
    if (PQstatus(made) != CONNECTION_OK) {
        // libpq tries no further host after one that takes a connection and drops it, as a dead server's proxy does.
        try_host_last(parameters_, PQhost(made), PQport(made));
        last_host_.clear();
        std::string problem = problem_of(*made);
        if (verifies_tls_by_default(url_) && mentions(problem, {"SSL", "certificate"})) {
            problem +=
                "; a database on another host must prove who it is, so add sslrootcert=FILE to the URL, or "
                "sslmode=disable on a network that you trust";
        }
        throw Unreachable(problem);
    }
    if (abandoned_before == times_abandoned_)
        last_host_ = {{"host", PQhost(made)}, {"hostaddr", PQhostaddr(made)}, {"port", PQport(made)}};
    PQsetNoticeProcessor(
        made, [](void*, const char*) {}, nullptr);
    return connection;
}

bool PostgresServer::refuses(std::string_view problem) const {
    // libpq gives no code for a connection that failed. With several hosts, the problem tells of each that it tried.
    if (mentions(problem, {"authentication failed", "no password supplied"})) return true;
    if (mentions(problem, {"read-only", "too many", "connection slots", "timeout", "the database system is"}))
        return false;
    PostgresParameters parameters = postgres_parameters(url_);
    parameters["sslmode"] = "allow";
    return !mentions(problem, {"Connection refused"}) && with_parameters(PQpingParams, parameters) == PQPING_OK;
}

void PostgresServer::choose_instance(std::string instance) {
    const std::lock_guard lock(mutex_);
    instance_ = std::move(instance);
}

bool PostgresServer::has_chosen() {
    const std::lock_guard lock(mutex_);
    return !instance_.empty();
}

bool PostgresServer::is_chosen(const std::string& instance) {
    const std::lock_guard lock(mutex_);
    return instance_.empty() || instance_ == instance;
}

void PostgresServer::abandon() {
    const std::lock_guard lock(mutex_);
    if (!last_host_.empty()) try_host_last(parameters_, last_host_["host"], last_host_["port"]);
    last_host_.clear();
    ++times_abandoned_;
}

std::string problem_of(const PGconn& connection) {
    std::istringstream lines(PQerrorMessage(&connection));
    std::string problem;
    for (std::string line; std::getline(lines, line);) {
        // A line that is indented goes on with the one before it.
        if (!problem.empty()) problem += line.starts_with('\t') ? " " : "; ";
        problem += boost::trim_copy(line);
    }
    return problem;
}

}  // namespace match3::server
