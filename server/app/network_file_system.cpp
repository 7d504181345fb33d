#include "server/app/network_file_system.hpp"

#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <fstream>
#include <set>
#include <sstream>

namespace match3::server {
namespace {

/// Those by which a virtual machine or a sandbox sees its own host's disk, such as virtiofs and 9p, count as local.
bool is_on_a_network(std::string_view type) {
    static const std::set<std::string_view> types{
        "afs",           "beegfs", "blobfuse", "blobfuse2", "ceph",    "ceph-fuse", "cifs", "coda",
        "gcsfuse",       "gfs2",   "gpfs",     "glusterfs", "juicefs", "lustre",    "nfs",  "nfs4",
        "mountpoint-s3", "ocfs2",  "rclone",   "s3fs",      "smb3",    "smbfs",     "sshfs"};
    constexpr std::string_view fuse = "fuse.";
    return types.contains(type.starts_with(fuse) ? type.substr(fuse.size()) : type);
}

/// As MAJOR:MINOR, of the nearest part of the path that exists.
std::string device_of(const std::filesystem::path& path) {
    std::error_code ignored;
    struct stat status {};
    for (auto part = std::filesystem::absolute(path, ignored);
         stat(part.c_str(), &status) != 0 && part.has_relative_path();) {
        part = part.parent_path();
    }
    return std::to_string(major(status.st_dev)) + ":" + std::to_string(minor(status.st_dev));
}

}  // namespace

// `statfs` would call everything in FUSE the same. A line here is "ID PARENT DEVICE ... - TYPE ...".
std::optional<std::string> network_file_system_of(const std::filesystem::path& path) {
    const std::string device = device_of(path);
    std::ifstream mounts("/proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        std::istringstream words(line);
        std::string word;
        if (!(words >> word >> word >> word) || word != device) continue;
        while (words >> word && word != "-") continue;
        if (words >> word && is_on_a_network(word)) return word;
    }
    return std::nullopt;
}

}  // namespace match3::server
