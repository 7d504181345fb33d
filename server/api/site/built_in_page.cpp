#include "server/api/site/built_in_page.hpp"

#include <span>

#include "match3/model/embedded_file.hpp"

namespace match3 {
std::span<const EmbeddedFile> built_in_web_files();
}

namespace match3::server {

FileViews built_in_page() {
    FileViews files;
    for (const EmbeddedFile& file : built_in_web_files()) files[file.path] = file.bytes;
    return files;
}

}  // namespace match3::server
