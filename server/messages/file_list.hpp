#pragma once

// A folder's files as the parts and the FileList of publishing.proto, and back. Both ends of the API use it.

#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "match3/replay/crypto.hpp"
#include "match3/v1/publishing.pb.h"

namespace match3::server {

// An upload is one commit, which on the embedded database moves wait for.
inline constexpr std::size_t max_part_bytes = 256 * 1024;
inline constexpr std::size_t max_parts_per_upload = 500;
inline constexpr std::size_t max_hashes_per_request = 4'096;
/// Room for an upload in base64, and under the 1 MB that nginx lets through by default.
inline constexpr int max_upload_body_bytes = 512 * 1024;

/// By path.
using Files = std::map<std::string, std::string, std::less<>>;

/// A version's parts are not what they should be.
struct BadVersion : std::runtime_error {
    using std::runtime_error::runtime_error;
};
struct MissingPart : BadVersion {
    explicit MissingPart(const Hash& hash) : BadVersion("the part " + to_hex(hash) + " is not stored") {}
};

/// Files as they are uploaded. They must outlive it.
class CutFiles {
public:
    explicit CutFiles(const Files& files);
    CutFiles(const CutFiles&) = delete;
    CutFiles& operator=(const CutFiles&) = delete;

    /// Those of the files and of their list.
    std::map<Hash, std::string_view> parts;
    /// The parts of the list.
    std::vector<Hash> file_list;

private:
    std::vector<Hash> cut(std::string_view bytes);

    std::string encoded_list_;
};

struct ListedFiles {
    v1::FileList list;
    Files files;
};

/// Gives the bytes of the first so many of the parts, and none only if the very first is missing.
using FetchParts = std::function<std::vector<std::string>(std::span<const Hash>)>;

// All that follow throw `BadVersion`.

/// No path in it leads out of a folder.
[[nodiscard]] v1::FileList fetch_list(std::span<const Hash> file_list, const FetchParts& fetch);
/// It fetches no file that is among those `at_hand`.
[[nodiscard]] ListedFiles fetch_files(v1::FileList list, const FetchParts& fetch, const ListedFiles& at_hand = {});

using HashesField = google::protobuf::RepeatedPtrField<std::string>;
[[nodiscard]] std::vector<Hash> read_hashes(const HashesField& field);
void write_hashes(std::span<const Hash> hashes, HashesField& out);

/// All but `since`.
[[nodiscard]] v1::VersionChanges compare(const v1::FileList& before, const v1::FileList& after);

}  // namespace match3::server
