#include "server/app/backup.hpp"

#include <sodium.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>

#include "server/app/draft_file.hpp"
#include "server/app/process.hpp"
#include "server/db/sqlite_files.hpp"
#include "server/services/recovery.hpp"
#include "server/store/backups.hpp"
#include "server/store/epochs.hpp"
#include "server/store/feed.hpp"

namespace match3::server {
namespace {

namespace fs = std::filesystem;

// SQLite's own check cannot see a changed byte inside a value, such as a key or a replay.
constexpr std::string_view seal_mark = "match3 backup 1\n";
constexpr std::uintmax_t seal_size = seal_mark.size() + crypto_hash_sha256_BYTES;

constexpr std::string_view access_reminder =
    "Staff's accounts and API keys are as they were then: remove or revoke again any that has gone since.\n";

/// Gives `take` the first `size` bytes of the stream, or all if there are fewer.
template <class Take>
void read_in_pieces(std::istream& in, std::uintmax_t size, Take take) {
    std::string piece(1024 * 1024, '\0');
    while (size > 0 && in) {
        in.read(piece.data(), static_cast<std::streamsize>(std::min<std::uintmax_t>(size, piece.size())));
        size -= in.gcount();
        take(std::string_view(piece).substr(0, in.gcount()));
    }
    if (in.bad()) throw std::runtime_error("reading failed");
}

void copy(std::istream& in, std::ostream& out) {
    read_in_pieces(in, UINTMAX_MAX, [&](std::string_view piece) {
        if (!(out << piece << std::flush)) throw std::system_error(errno, std::generic_category(), "writing failed");
    });
}

/// Of the stream's next `size` bytes.
std::string seal_for(std::istream& in, std::uintmax_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    read_in_pieces(in, size, [&](std::string_view piece) {
        crypto_hash_sha256_update(&state, reinterpret_cast<const unsigned char*>(piece.data()), piece.size());
    });
    Hash hash{};
    crypto_hash_sha256_final(&state, hash.data());
    return std::string(seal_mark).append(view(hash));
}

void add_seal(const std::string& path) {
    std::ifstream in(path, std::ios::binary);
    std::istringstream seal(seal_for(in, fs::file_size(path)));
    std::ofstream out(path, std::ios::binary | std::ios::app);
    copy(seal, out);
}

void break_seal(const std::string& path) {
    const std::uintmax_t size = std::max(fs::file_size(path), seal_size) - seal_size;
    std::ifstream in(path, std::ios::binary);
    const std::string expected = seal_for(in, size);
    const std::string found(std::istreambuf_iterator<char>(in), {});
    if (!found.starts_with(seal_mark)) throw std::runtime_error("it is cut short, or was not made by --backup");
    if (found != expected) throw std::runtime_error("it is damaged: its checksum does not match");
    fs::resize_file(path, size);
}

void make_backup(const Storage& storage, const std::string& destination) {
    const DataFolder& data = storage.data;
    const bool streamed = destination == "-";
    if (streamed && isatty(STDOUT_FILENO) != 0) throw std::runtime_error("standard output is a terminal");
    if (!streamed && fs::exists(fs::symlink_status(destination))) throw std::runtime_error("it exists already");
    if (!fs::exists(data.database_path())) throw std::runtime_error("there is no " + data.database_path());
    storage.check_release();

    give_way_to_play();
    const std::int64_t taken_ms = utc_now_ms();
    DraftFile draft(streamed ? data.database_path() : destination);
    copy_sqlite(data.database_path(), draft.path());
    backups::mark(*open_sqlite(draft.path(), Access::write), taken_ms);
    add_seal(draft.path());
    if (streamed) {
        std::ifstream in(draft.path(), std::ios::binary);
        copy(in, std::cout);
    } else {
        draft.publish();
    }
    data.note_backup();
}

/// Returns the name under which it is kept, or nothing if there is no database.
std::string keep_database(const std::string& path) {
    if (!fs::exists(path)) {
        // SQLite would play a stray write-ahead log into the restored database.
        for (const char* suffix : {"-wal", "-shm"}) fs::remove(path + suffix);
        return {};
    }
    try {
        // Closing it moves its write-ahead log in, so it stays whole if the restore is cut off from here on.
        check_release(*open_sqlite(path, Access::write));
    } catch (const StorageError&) {  // NOLINT(bugprone-empty-catch)
        // It is damaged or too new, which may be why it is being replaced.
    }
    std::string kept;
    for (std::int64_t time = utc_now_ms() / 1000; kept.empty() || fs::exists(kept); ++time) {
        kept = path + ".replaced-" + std::to_string(time);
    }
    std::error_code no_links;
    fs::create_hard_link(path, kept, no_links);
    if (no_links) fs::copy_file(path, kept);
    for (const char* suffix : {"-wal", "-shm"}) {
        if (fs::exists(path + suffix)) fs::rename(path + suffix, kept + suffix);
    }
    return kept;
}

TimelineId new_timeline() {
    TimelineId timeline{};
    randombytes_buf(timeline.data(), timeline.size());
    return timeline;
}

void restore_from(const DataFolder& data, std::istream& in) {
    DraftFile draft(data.database_path());
    std::ofstream out(draft.path(), std::ios::binary);
    copy(in, out);
    out.close();
    break_seal(draft.path());
    check_sqlite(draft.path());
    {
        const auto database = open_sqlite(draft.path(), Access::write);
        database->transaction(Access::write, [&] { prepare_database(*database, new_timeline(), utc_now_ms()); });
        // Closing does this too, but would keep quiet about a failure, such as a full disk.
        database->script("PRAGMA wal_checkpoint(TRUNCATE)");
    }
    data.give_to_owner(draft.path());
    const std::string kept = keep_database(data.database_path());
    draft.publish();
    std::cout << "Restored. Games that were unfinished in the backup are void.\n"
              << access_reminder << (kept.empty() ? "" : "The database that was here is now " + kept + "\n");
}

}  // namespace

void back_up(const Storage& storage, const std::string& destination) {
    try {
        make_backup(storage, destination);
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error("cannot back up to " + destination + ": " + failure.what());
    }
    if (destination != "-") std::cout << "Backed up to " << destination << "\n";
}

void restore(const DataFolder& data, const std::string& source) {
    try {
        std::ifstream file;
        if (source != "-") file.open(source, std::ios::binary);
        if (!file) throw std::system_error(errno, std::generic_category());
        const DataFolder::Lock lock(data);
        restore_from(data, source == "-" ? std::cin : file);
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error("cannot restore from " + source + ": " + failure.what());
    }
}

void finish_restore(const Storage& storage) {
    if (!storage.is_shared()) throw std::runtime_error("--after-restore needs --database; --restore does all itself");
    storage.explain_failure([&] {
        const auto database = storage.open(Access::write);
        database->transaction(Access::write, [&] {
            if (!database->has_table("migrations")) throw StorageError("it is empty, so nothing has been restored");
            migrate(*database);
            const std::int64_t now_ms = database->shared_time_ms(0);
            const std::vector<Member> members = epochs::members(*database);
            if (std::any_of(members.begin(), members.end(),
                            [&](const Member& each) { return each.lease_ms > now_ms; })) {
                throw StorageError("a node is using it");
            }
            backups::mark(*database, feed::last_event_ms(*database));
            prepare_database(*database, new_timeline(), utc_now_ms());
        });
    });
    std::cout << "Games that were unfinished in the backup are void.\n" << access_reminder;
}

}  // namespace match3::server
