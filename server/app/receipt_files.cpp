#include "server/app/receipt_files.hpp"

#include <pthread.h>

#include <condition_variable>
#include <cstring>
#include <fstream>
#include <sstream>

#include "match3/replay/crypto.hpp"
#include "server/log/log.hpp"

namespace match3::server {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds between_writes{100};
constexpr std::size_t max_line_bytes = 1'024;

/// The SHA-256 of the rest comes first, since a line may be read while it is being written.
std::string line_for(const Receipt& receipt) {
    std::ostringstream fields;
    fields << receipt.epoch << ' ' << receipt.id << ' ' << receipt.logged;
    for (const std::int64_t commits : receipt.marked) fields << ' ' << commits;
    for (const TimelineId& timeline : receipt.timelines) fields << ' ' << to_hex(timeline);
    return to_hex(sha256({fields.str()})) + ' ' + fields.str();
}

std::optional<Receipt> read_receipt(const fs::path& path) {
    std::array<char, max_line_bytes> line{};
    std::ifstream(path).getline(line.data(), line.size());
    std::istringstream fields(line.data());
    Receipt receipt;
    std::string word;
    fields >> word >> receipt.epoch >> receipt.id >> receipt.logged;
    for (std::int64_t& commits : receipt.marked) fields >> commits;
    while (fields >> word) receipt.timelines.push_back(from_hex<TimelineId>(word).value_or(TimelineId{}));
    return line_for(receipt) == line.data() ? std::optional(receipt) : std::nullopt;
}

}  // namespace

ReceiptFiles::ReceiptFiles(const DataFolder& data, KnownCommits& known) : data_(data), known_(known) {
    std::error_code none_yet;
    for (const fs::directory_entry& entry : fs::directory_iterator(data.receipts_path(), none_yet)) {
        found_.push_back(entry.path());
        if (const auto receipt = read_receipt(entry.path())) known.recall(*receipt);
    }
}

void ReceiptFiles::replace_them() {
    own_ = data_.receipts_path() / std::to_string(known_.receipt().id);
    // A node that is still running writes its own again.
    if (std::error_code ignored; write()) {
        for (const fs::path& path : found_) fs::remove(path, ignored);
    }
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    pthread_setname_np(thread_.native_handle(), "match3-receipt");
}

void ReceiptFiles::run(const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never_notified;
    std::unique_lock lock(mutex);
    for (bool last = false; !last; write()) {
        never_notified.wait_for(lock, stop, between_writes, [] { return false; });
        last = stop.stop_requested();
    }
}

bool ReceiptFiles::write() {
    const Receipt receipt = known_.receipt();
    if (receipt == written_) return true;
    // In place, so that it is never empty and needs no room on a full disk.
    std::fstream file(own_);
    if (std::error_code ignored; !file) {
        fs::create_directory(own_.parent_path(), ignored);
        data_.give_to_owner(own_.parent_path());
        file.open(own_, std::ios::out);
        data_.give_to_owner(own_);
    }
    if (file << line_for(receipt) << '\n' << std::flush) {
        written_ = receipt;
    } else if (!std::exchange(has_warned_, true)) {
        log::warn("the receipt cannot be written, so after a restart this node may not notice lost commits",
                  {{"file", own_.string()}, {"cause", std::strerror(errno)}});
    }
    return written_ == receipt;
}

}  // namespace match3::server
