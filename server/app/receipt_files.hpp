#pragma once

#include <thread>

#include "server/app/data_folder.hpp"
#include "server/services/known_commits.hpp"

namespace match3::server {

/// Keeps a node's receipt in a file of the data folder, so that the next process can tell whether history went back in
/// between. A thread writes it ten times a second, and never syncs: an old receipt only proves less.
///
/// Each process has a file of its own, since nodes may share a folder. It also outlasts an older copy of the folder
/// that is written over it.
class ReceiptFiles {
public:
    /// Before the first recovery: gives `known` the receipts that it finds. Both must outlive this.
    ReceiptFiles(const DataFolder& data, KnownCommits& known);

    /// After the first recovery, which has dealt with those.
    void replace_them();

private:
    void run(const std::stop_token& stop);
    /// Returns false if the file is out of date.
    bool write();

    const DataFolder& data_;
    KnownCommits& known_;
    std::vector<std::filesystem::path> found_;
    std::filesystem::path own_;
    Receipt written_;
    bool has_warned_ = false;
    std::jthread thread_;
};

}  // namespace match3::server
