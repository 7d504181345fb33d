#include "game_files.hpp"

#include <filesystem>

#include "match3/model/embedded_file.hpp"

namespace match3 {

std::span<const EmbeddedFile> embedded_game_files();

namespace {

namespace fs = std::filesystem;

constexpr std::size_t kilobyte = 1024;
constexpr std::size_t megabyte = 1024 * kilobyte;
constexpr std::size_t max_path_length = 200;
// A link may lead back to the folder that holds it.
constexpr int max_folder_depth = 8;

struct Place {
    FileKind kind;
    std::string_view folder;
    /// Each with a space after it.
    std::string_view extensions;
    /// A phone fetches a theme and its pictures before it can show the level.
    std::size_t max_bytes;
    bool has_subfolders;
};

constexpr Place places[] = {
    {FileKind::game_toml, "", ".toml ", 2 * megabyte, false},
    {FileKind::level, "levels/", ".toml ", max_level_bytes, true},
    {FileKind::theme, "themes/", ".json ", 64 * kilobyte, false},
    {FileKind::picture, "pictures/", ".png .webp .svg .jpg .jpeg ", 2 * megabyte, true},
    {FileKind::sound, "sounds/", ".mp3 .m4a .ogg .opus .wav ", 8 * megabyte, true},
    {FileKind::translation, "languages/", ".json ", 16 * megabyte, false},
    {FileKind::word_list, "names/", ".txt .csv ", megabyte, true},
};

const Place& place_of(FileKind kind) {
    return places[static_cast<int>(kind)];
}

bool takes_extension(const Place& place, std::string_view path) {
    const std::string extension = extension_of(path);
    return !extension.empty() && place.extensions.find(extension + " ") != std::string_view::npos;
}

bool is_hidden(const fs::path& path) {
    return path.filename().string().starts_with('.');
}

/// Links within the folder are fine: a mounted Kubernetes ConfigMap is made of them.
void check_is_inside(const fs::path& file, const fs::path& folder) {
    std::error_code error;
    if (!fs::is_symlink(file, error)) return;
    const fs::path target = fs::canonical(file, error);
    if (error) throw UnreadableFile(file, error.message());
    if (*target.lexically_relative(fs::canonical(folder)).begin() == "..") {
        throw FileProblem(file, 0, "this link leads out of the folder");
    }
}

std::set<fs::path> list_folder(const fs::path& folder) {
    std::error_code error;
    std::set<fs::path> entries;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        if (!is_hidden(entry)) entries.insert(entry);
    }
    if (error) throw UnreadableFile(folder, error.message());
    return entries;
}

class FolderReader {
public:
    explicit FolderReader(fs::path top) : top_(std::move(top)) {}

    FolderReading read() && {
        for (const fs::path& entry : list_folder(top_)) {
            const std::string name = lower_case(entry.filename().string());
            const auto is_its_folder = [&](const Place& place) { return place.folder == name + "/"; };
            if (name.starts_with(game_toml_path) || std::ranges::any_of(places, is_its_folder)) add(entry, name, 0);
        }
        return std::move(reading_);
    }

private:
    // NOLINTNEXTLINE(misc-no-recursion)
    void add(const fs::path& entry, const std::string& path, int depth) {
        if (is_too_large()) return;
        try {
            std::error_code ignored;
            if (!fs::is_directory(entry, ignored)) return add_file(entry, path);
            check_is_inside(entry, top_);
            if (depth == max_folder_depth) throw FileProblem(entry, 0, "the folders are nested too deeply");
            for (const fs::path& inner : list_folder(entry))
                add(inner, path + "/" + inner.filename().string(), depth + 1);
        } catch (const FileProblem& problem) {
            reading_.findings.push_back({Severity::refusal, problem});
        }
    }

    void add_file(const fs::path& entry, const std::string& path) {
        const auto kind = kind_of(path);
        if (!kind) return note_if_passed_over(entry, path);
        check_is_inside(entry, top_);
        const auto [file, is_new] = reading_.files.emplace(path, read_file(entry, place_of(*kind).max_bytes));
        if (!is_new) throw FileProblem(entry, 0, "another file is also " + path);
        bytes_ += file->second.size();
    }

    void note_if_passed_over(const fs::path& entry, const std::string& path) {
        const auto note = [&](const std::string& cause) {
            reading_.findings.push_back({Severity::mistake, FileProblem(entry, 0, "not loaded, since " + cause)});
        };
        // Some editors add this to a name, and then hide it.
        if (extension_of(path) == ".txt" && kind_of(path.substr(0, path.size() - 4))) {
            note("its name ends with .txt");
        } else if (extension_of(path) == ".json" && (path.starts_with("themes/") || path.starts_with("languages/"))) {
            note("it is in a subfolder");
        } else if (path.starts_with("names/") && extension_of(path) != ".md") {
            note("a word list must be plain text, with a name that ends with .txt or .csv");
        }
    }

    /// The check says so, and there is no need to read more.
    [[nodiscard]] bool is_too_large() const {
        return bytes_ > max_game_bytes || reading_.files.size() + reading_.findings.size() > max_game_files;
    }

    fs::path top_;
    FolderReading reading_;
    std::size_t bytes_ = 0;
};

/// Such a path is also an address, and a file's name on any system that the game is written out on.
bool is_plain_path(std::string_view path) {
    const auto allowed = [](unsigned char c) {
        return (c < 0x80 && std::isalnum(c) != 0) ||
               std::string_view("-_./@").find(static_cast<char>(c)) != std::string_view::npos;
    };
    return path.size() <= max_path_length && std::ranges::all_of(path, allowed);
}

std::optional<std::string> check_file(const std::string& path, std::size_t size) {
    const auto kind = kind_of(path);
    if (!kind) return "this file is no part of a game";
    const bool is_fetched = kind == FileKind::picture || kind == FileKind::sound;
    if (is_fetched && !is_plain_path(path)) {
        return "a path may have up to " + std::to_string(max_path_length) +
               " letters from A to Z, digits, and any of - _ @ . but no spaces";
    }
    const std::size_t most = place_of(*kind).max_bytes;
    if (size > most) return "the file is over " + std::to_string(most / kilobyte) + " KB";
    return std::nullopt;
}

}  // namespace

std::optional<FileKind> kind_of(std::string_view path) {
    if (path == game_toml_path) return FileKind::game_toml;
    for (const std::string_view unsafe : std::initializer_list<std::string_view>{"/.", "//", "\\", {"\0", 1}}) {
        if (path.find(unsafe) != std::string_view::npos) return std::nullopt;
    }
    for (const Place& place : places) {
        if (place.folder.empty() || !path.starts_with(place.folder) || !takes_extension(place, path)) continue;
        if (place.has_subfolders || path.find('/', place.folder.size()) == std::string_view::npos) return place.kind;
    }
    return std::nullopt;
}

void keep_allowed(GameFiles& files, Findings& findings) {
    std::size_t bytes = 0;
    for (const auto& [path, contents] : files) bytes += contents.size();
    if (bytes > max_game_bytes || files.size() > max_game_files) {
        findings.refuse({findings.name_of(game_toml_path), 0,
                         "a game may have at most " + std::to_string(max_game_files) + " files, of " +
                             std::to_string(max_game_bytes / megabyte) + " MB in all"});
    }
    std::erase_if(files, [&](const auto& file) {
        const auto cause = check_file(file.first, file.second.size());
        if (cause) findings.refuse({findings.name_of(file.first), 0, *cause});
        return cause.has_value();
    });
}

std::optional<std::string> check_reference(const GameFiles& files, std::string_view path, FileKind kind) {
    if (kind_of(path) == kind && files.contains(path)) return std::nullopt;
    const Place& place = place_of(kind);
    if (!takes_extension(place, path)) {
        return in_quotes(path) + " must be a file in " + std::string(place.folder) + " that ends with one of " +
               std::string(place.extensions.substr(0, place.extensions.size() - 1));
    }
    const std::string_view what = kind == FileKind::picture ? "picture" : "sound";
    std::vector<std::string_view> known;
    for (const auto& [each, bytes] : files) {
        if (!each.starts_with(place.folder)) continue;
        if (each.ends_with("/" + std::string(path)))
            return unknown(what, path, {}) + "; did you mean " + in_quotes(each) + "?";
        known.emplace_back(each);
    }
    return unknown_among(what, path, known);
}

GameFiles read_theme_folder(const std::string& folder, Findings& findings) {
    GameFiles themes;
    for (const fs::path& file : list_folder(folder)) {
        if (extension_of(file.string()) != ".json") continue;
        findings.attempt([&] {
            check_is_inside(file, folder);
            themes[file] = read_file(file, place_of(FileKind::theme).max_bytes);
        });
    }
    return themes;
}

FolderReading read_game_files(const std::string& folder) {
    return FolderReader(folder).read();
}

GameFiles built_in_game_files() {
    GameFiles files;
    for (const EmbeddedFile& file : embedded_game_files()) {
        if (kind_of(file.path)) files.emplace(file.path, file.bytes);
    }
    return files;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string extension_of(std::string_view path) {
    return lower_case(fs::path(path).extension().string());
}

std::string stem_of(std::string_view path) {
    return fs::path(path).stem();
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string unknown_among(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t max_listed = 30;
    const std::string message = unknown(what, word, known);
    return known.size() <= max_listed || message.ends_with('?') ? message : unknown(what, word, {});
}

}  // namespace match3
