#include "tools/rating/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace match3::tools {
namespace {

constexpr double left_margin = 58;
constexpr double right_margin = 18;
constexpr double top_margin = 22;
constexpr double bottom_margin = 42;

}  // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
        safe += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
    }
    return safe;
}

Plot::Axis Plot::counting(double least, double most, std::string title) {
    constexpr double most_ticks = 6;
    double step = 1;
    for (int i = 0; (most - least) / step > most_ticks; ++i) step *= i % 3 == 1 ? 2.5 : 2;
    const auto first = static_cast<int>(std::floor(least / step));
    const int last = std::max(static_cast<int>(std::ceil(most / step)), first + 1);
    Axis axis{first * step, last * step, std::move(title)};
    for (int i = first; i <= last; ++i) axis.ticks.emplace_back(i * step, fmt::format("{:.0f}", i * step));
    return axis;
}

Plot::Axis Plot::percent(std::string title) {
    return {0, 1, std::move(title), {{0, "0%"}, {0.25, "25%"}, {0.5, "50%"}, {0.75, "75%"}, {1, "100%"}}};
}

Plot::Plot(std::string_view label, int width, int height, Axis x, Axis y)
    : width_(width), height_(height), x_(std::move(x)), y_(std::move(y)) {
    text_ = fmt::format(R"(<svg role="img" aria-label="{}" viewBox="0 0 {} {}">)", escaped(label), width, height);
    for (const auto& [at, caption] : y_.ticks) {
        line("grid", {{x_.least, at}, {x_.most, at}});
        text_ += fmt::format(R"(<text x="{}" y="{:.1f}" dy="4" text-anchor="end">{}</text>)", left_margin - 6,
                             place({0, at}).y, escaped(caption));
    }
    const auto caption_below = [&](double at, double y_offset, std::string_view caption) {
        text_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", place({at, 0}).x,
                             height_ - y_offset, escaped(caption));
    };
    for (const auto& [at, caption] : x_.ticks) caption_below(at, bottom_margin - 17, caption);
    caption_below((x_.least + x_.most) / 2, 6, x_.title);
    text_ += fmt::format(R"svg(<text transform="translate(12 {:.1f}) rotate(-90)" text-anchor="middle">{}</text>)svg",
                         place({0, (y_.least + y_.most) / 2}).y, escaped(y_.title));
}

void Plot::line(std::string_view series, const std::vector<Point>& points) {
    text_ += fmt::format(R"(<polyline class="{}" points="{}"/>)", series, path(points));
}

void Plot::band(std::string_view series, const std::vector<Point>& low, const std::vector<Point>& high) {
    text_ +=
        fmt::format(R"(<polygon class="{}" points="{}{}"/>)", series, path(low), path({high.rbegin(), high.rend()}));
}

void Plot::box(std::string_view series, Point corner, Point opposite) {
    band(std::string(series) + " box", {corner, {opposite.x, corner.y}}, {{corner.x, opposite.y}, opposite});
}

void Plot::dot(std::string_view series, Point at, std::string_view note) {
    text_ += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}</title></circle>)", series,
                         place(at).x, place(at).y, escaped(note));
}

void Plot::mark(double x, std::string_view caption) {
    line("mark", {{x, y_.least}, {x, y_.most}});
    text_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", place({x, 0}).x, top_margin - 6,
                         escaped(caption));
}

Plot::Point Plot::place(Point point) const {
    const auto share = [](double value, const Axis& axis) { return (value - axis.least) / (axis.most - axis.least); };
    return {left_margin + share(point.x, x_) * (width_ - left_margin - right_margin),
            height_ - bottom_margin - share(point.y, y_) * (height_ - top_margin - bottom_margin)};
}

std::string Plot::path(const std::vector<Point>& points) const {
    std::string text;
    for (const Point point : points) text += fmt::format("{:.1f},{:.1f} ", place(point).x, place(point).y);
    return text;
}

}  // namespace match3::tools
