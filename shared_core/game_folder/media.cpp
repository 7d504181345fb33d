#include "media.hpp"

#include "game_files.hpp"

namespace match3 {
namespace {

using namespace std::string_view_literals;

// A phone needs 64 MB to show one of this size, and older ones cannot draw a larger.
constexpr int max_picture_side = 4096;

bool has_at(std::string_view bytes, std::size_t start, std::string_view mark) {
    return bytes.size() >= start && bytes.substr(start).starts_with(mark);
}

/// Bytes past the end count as 0.
std::uint32_t little_endian(std::string_view bytes, std::size_t start, std::size_t length) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < length && start + i < bytes.size(); ++i)
        number |= std::uint32_t{static_cast<unsigned char>(bytes[start + i])} << 8 * i;
    return number;
}

std::uint32_t big_endian(std::string_view bytes, std::size_t start) {
    return __builtin_bswap32(little_endian(bytes, start, 4));
}

/// The extension that the contents call for, or nothing.
std::string_view format_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return ".png";
    if (bytes.starts_with("\xff\xd8\xff")) return ".jpg";
    if (bytes.starts_with("GIF8")) return ".gif";
    if (bytes.starts_with("RIFF") && has_at(bytes, 8, "WEBP")) return ".webp";
    if (bytes.starts_with("RIFF") && has_at(bytes, 8, "WAVE")) return ".wav";
    if (bytes.starts_with("OggS")) return ".ogg";
    if (has_at(bytes, 4, "ftyp")) return ".m4a";
    const bool starts_with_frame = (little_endian(bytes, 0, 2) & 0xe0ff) == 0xe0ff && !bytes.starts_with("\xff\xfe");
    return bytes.starts_with("ID3") || starts_with_frame ? ".mp3" : "";
}

void check_format(std::string_view bytes, const std::string& file) {
    const std::string extension = extension_of(file);
    const std::string_view format = format_of(bytes);
    if (format == (extension == ".jpeg" ? ".jpg"sv : extension == ".opus" ? ".ogg"sv : extension)) return;
    const std::string actual = bytes.empty()                                   ? "it is empty"
                               : bytes.starts_with("version https://git-lfs.") ? "it is a pointer of Git LFS"
                               : format.empty()                                ? "it holds something else"
                                                : "its contents are those of a " + std::string(format) + " file";
    throw FileProblem(file, 0, "the name ends with " + extension + ", but " + actual);
}

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

// These two give no size for a file that is cut short.

Size size_of_png(std::string_view bytes) {
    if (!has_at(bytes, 12, "IHDR") || bytes.rfind("IEND\xae\x42\x60\x82") == std::string_view::npos) return {};
    return {big_endian(bytes, 16), big_endian(bytes, 20)};
}

Size size_of_webp(std::string_view bytes) {
    constexpr std::uint32_t fourteen_bits = 0x3fff;
    if (little_endian(bytes, 4, 4) > bytes.size() - 8) return {};
    if (has_at(bytes, 12, "VP8X")) return {little_endian(bytes, 24, 3) + 1, little_endian(bytes, 27, 3) + 1};
    if (has_at(bytes, 12, "VP8 "))
        return {little_endian(bytes, 26, 2) & fourteen_bits, little_endian(bytes, 28, 2) & fourteen_bits};
    if (!has_at(bytes, 12, "VP8L")) return {};
    const std::uint32_t both = little_endian(bytes, 21, 4);
    return {(both & fourteen_bits) + 1, (both >> 14 & fourteen_bits) + 1};
}

}  // namespace

PictureFacts check_picture(std::string_view bytes, const std::string& file) {
    if (extension_of(file) == ".svg" && format_of(bytes).empty()) {
        check_svg(bytes, file);
        return {"image/svg+xml"};
    }
    check_format(bytes, file);
    if (format_of(bytes) == ".jpg") return {"image/jpeg"};
    const bool is_png = format_of(bytes) == ".png";
    const auto [width, height] = is_png ? size_of_png(bytes) : size_of_webp(bytes);
    if (width == 0 || height == 0) throw FileProblem(file, 0, "the picture is damaged or cut short");
    if (width > max_picture_side || height > max_picture_side) {
        throw FileProblem(file, 0,
                          "the picture has " + std::to_string(width) + " by " + std::to_string(height) +
                              " pixels, and a side may have at most " + std::to_string(max_picture_side));
    }
    return {is_png ? "image/png" : "image/webp", static_cast<int>(width), static_cast<int>(height)};
}

void check_sound(std::string_view bytes, const std::string& file) {
    check_format(bytes, file);
}

}  // namespace match3
