// Preloaded into a server, it moves the calendar by the seconds that are written in a file. libfaketime would do it,
// but it also rewrites timerfd's deadlines, and Asio's timers then never fire.

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <fstream>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" [[gnu::visibility("default")]] int clock_gettime(clockid_t clock, timespec* time) noexcept {
    if (syscall(SYS_clock_gettime, clock, time) != 0) return -1;
    const char* path = clock == CLOCK_REALTIME ? secure_getenv("CALENDAR_OFFSET_FILE") : nullptr;
    if (std::time_t offset = 0; path != nullptr && std::ifstream(path) >> offset) time->tv_sec += offset;
    return 0;
}
