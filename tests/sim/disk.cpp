#include "tests/sim/disk.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace match3::server {
namespace {

// The most that a disk writes all at once or not at all.
constexpr std::size_t sector_bytes = 512;

/// A write, or with no bytes a change of size to `offset`.
struct Change {
    std::size_t offset;
    std::string bytes;
};

void write_into(std::string& contents, std::size_t offset, std::string_view bytes) {
    contents.resize(bytes.empty() ? offset : std::max(contents.size(), offset + bytes.size()));
    std::copy(bytes.begin(), bytes.end(), contents.data() + offset);
}

struct File {
    std::string seen;
    std::string durable;
    std::vector<Change> unsynced;
    /// SQLite's index of its write-ahead log, which is only ever in memory.
    std::map<int, std::vector<char>> shared_pages;
};

}  // namespace

struct Disk::State {
    sqlite3_vfs vfs{};
    sqlite3_vfs* displaced = sqlite3_vfs_find(nullptr);
    std::map<std::string, File> files;
    std::optional<int> operations_left;

    [[nodiscard]] bool has_power() const { return operations_left != 0; }

    bool spend_operation() {
        if (!has_power()) return false;
        if (operations_left) --*operations_left;
        return true;
    }
};

namespace {

struct Handle {
    sqlite3_file base;
    Disk::State* disk;
    File* file;
};

Handle& handle(sqlite3_file* file) {
    return *reinterpret_cast<Handle*>(file);
}

Disk::State& disk_of(sqlite3_vfs* vfs) {
    return *static_cast<Disk::State*>(vfs->pAppData);
}

int change(sqlite3_file* opened, std::size_t offset, std::string_view bytes) {
    if (!handle(opened).disk->spend_operation()) return SQLITE_IOERR_WRITE;
    File& file = *handle(opened).file;
    write_into(file.seen, offset, bytes);
    file.unsynced.push_back({offset, std::string(bytes)});
    return SQLITE_OK;
}

int read_file(sqlite3_file* opened, void* out, int size, sqlite3_int64 offset) {
    const std::string& seen = handle(opened).file->seen;
    const std::size_t copied = seen.copy(static_cast<char*>(out), size, std::min<std::size_t>(offset, seen.size()));
    std::memset(static_cast<char*>(out) + copied, 0, size - copied);
    return copied == static_cast<std::size_t>(size) ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

int sync_file(sqlite3_file* opened, int /*flags*/) {
    if (!handle(opened).disk->spend_operation()) return SQLITE_IOERR_FSYNC;
    File& file = *handle(opened).file;
    for (const Change& each : file.unsynced) write_into(file.durable, each.offset, each.bytes);
    file.unsynced.clear();
    return SQLITE_OK;
}

int map_shared_page(sqlite3_file* opened, int page, int size, int /*extend*/, void volatile** out) {
    *out = handle(opened).file->shared_pages.try_emplace(page, size).first->second.data();
    return SQLITE_OK;
}

const sqlite3_io_methods file_methods{
    .iVersion = 2,
    .xClose = [](sqlite3_file*) { return SQLITE_OK; },
    .xRead = read_file,
    .xWrite =
        [](sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
            return change(file, offset, {static_cast<const char*>(bytes), static_cast<std::size_t>(size)});
        },
    .xTruncate = [](sqlite3_file* file, sqlite3_int64 size) { return change(file, size, ""); },
    .xSync = sync_file,
    .xFileSize =
        [](sqlite3_file* file, sqlite3_int64* size) {
            *size = std::ssize(handle(file).file->seen);
            return SQLITE_OK;
        },
    .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xCheckReservedLock =
        [](sqlite3_file*, int* reserved) {
            *reserved = 0;
            return SQLITE_OK;
        },
    .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
    .xSectorSize = [](sqlite3_file*) { return static_cast<int>(sector_bytes); },
    // What SQLite assumes of a real disk too: a write harms no bytes beside it.
    .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_POWERSAFE_OVERWRITE; },
    .xShmMap = map_shared_page,
    .xShmLock = [](sqlite3_file*, int, int, int) { return SQLITE_OK; },
    .xShmBarrier = [](sqlite3_file*) {},
    .xShmUnmap =
        [](sqlite3_file* file, int) {
            handle(file).file->shared_pages.clear();
            return SQLITE_OK;
        },
};

}  // namespace

Disk::Disk() : state_(std::make_unique<State>()) {
    sqlite3_vfs& vfs = state_->vfs = *state_->displaced;
    vfs.zName = "simulated disk";
    vfs.szOsFile = sizeof(Handle);
    vfs.pAppData = state_.get();
    vfs.xOpen = [](sqlite3_vfs* own, const char* name, sqlite3_file* file, int flags, int* granted) {
        handle(file) = {{&file_methods}, &disk_of(own), &disk_of(own).files[name]};
        if (granted != nullptr) *granted = flags;
        return SQLITE_OK;
    };
    vfs.xDelete = [](sqlite3_vfs* own, const char* name, int) {
        if (!disk_of(own).spend_operation()) return SQLITE_IOERR_DELETE;
        disk_of(own).files[name] = {};
        return SQLITE_OK;
    };
    vfs.xAccess = [](sqlite3_vfs* own, const char* name, int, int* exists) {
        *exists = disk_of(own).files[name].seen.empty() ? 0 : 1;
        return SQLITE_OK;
    };
    sqlite3_vfs_register(&vfs, 1);
}

Disk::~Disk() {
    sqlite3_vfs_unregister(&state_->vfs);
    sqlite3_vfs_register(state_->displaced, 1);
}

void Disk::cut_power_after(int operations) {
    state_->operations_left = operations;
}

bool Disk::has_power() const {
    return state_->has_power();
}

int Disk::restore_power(std::mt19937_64& random_bits) {
    // Nothing survives, or half, or nearly all.
    const std::uint64_t survivors_in_16 = std::array<std::uint64_t, 3>{0, 8, 15}[random_bits() % 3];
    int lost = 0;
    for (auto& [name, file] : state_->files) {
        for (const auto& [offset, bytes] : std::exchange(file.unsynced, {})) {
            std::size_t done = 0;
            do {
                const std::string_view sector =
                    std::string_view(bytes).substr(done, sector_bytes - (offset + done) % sector_bytes);
                const bool survives = random_bits() % 16 < survivors_in_16;
                if (survives) write_into(file.durable, offset + done, sector);
                lost += survives ? 0 : 1;
                done += sector.size();
            } while (done < bytes.size());
        }
        file.seen = file.durable;
        file.shared_pages.clear();
    }
    state_->operations_left.reset();
    return lost;
}

}  // namespace match3::server
