#include "server/app/database_wait.hpp"

#include <csignal>
#include <cstdlib>
#include <thread>

#include "server/db/database.hpp"
#include "server/log/log.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr auto between_tries = 500ms;
constexpr auto between_reminders = 1min;

}  // namespace

void wait_for_database(const std::function<void()>& start) {
    // Nobody has been served, so nothing needs tidying. A container's first process ignores a signal with no handler.
    for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, [](int) { std::_Exit(0); });
    std::string cause;
    for (steady_clock::time_point remind_at;; std::this_thread::sleep_for(between_tries)) {
        try {
            return start();
        } catch (const Unreachable& failure) {
            if (cause == failure.what() && steady_clock::now() < remind_at) continue;
            cause = failure.what();
            remind_at = steady_clock::now() + between_reminders;
            log::warn("waiting for the database", {{"cause", cause}});
        }
    }
}

}  // namespace match3::server
