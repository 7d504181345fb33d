#pragma once

// In a rolling deploy a browser gets the page from one node, and asks another for the files that it names. So each node
// stores those of its build before it takes players, and looks there for any that it lacks.

#include <functional>
#include <vector>

#include "server/api/site/packing.hpp"
#include "server/runtime/commit.hpp"

namespace match3::server {

/// Stores the files that are named by their hashes, and deletes those of builds long gone. It makes its own
/// transaction.
void share_build(Database& db, const PackedFiles& files, std::int64_t utc_ms);

class OtherBuilds {
public:
    /// `query` runs a job that only reads.
    explicit OtherBuilds(std::function<void(Job)> query) : query_(std::move(query)) {}

    /// Those that have been found so far.
    [[nodiscard]] const PackedFiles& files() const { return files_; }

    /// Adds the file to them if the database has it, and then tells `done` whether the database answered. Those who ask
    /// during one query share the next, so made-up names cost one small query at a time however many come.
    void look_for(std::string name, std::function<void(bool)> done);

private:
    struct Search {
        std::string name;
        std::function<void(bool)> done;
    };

    void start_query();

    std::function<void(Job)> query_;
    PackedFiles files_;
    std::vector<Search> waiting_;
    bool querying_ = false;
};

}  // namespace match3::server
