#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace match3::tools {

/// Text made fit to stand in HTML or SVG, also inside an attribute.
[[nodiscard]] std::string escaped(std::string_view text);

/// A chart in SVG. Marks are given in the data's units, and styled by the page through their `series`, a CSS class.
class Plot {
public:
    struct Axis {
        double least = 0;
        double most = 1;
        std::string title;
        /// The places of the ticks, and what each says.
        std::vector<std::pair<double, std::string>> ticks;
    };
    struct Point {
        double x = 0;
        double y = 0;
    };

    /// From `least` to `most` or a little beyond, with a few ticks at whole, round numbers.
    [[nodiscard]] static Axis counting(double least, double most, std::string title);
    /// From 0 to 1, in percent.
    [[nodiscard]] static Axis percent(std::string title);

    /// `label` is what a screen reader says.
    Plot(std::string_view label, int width, int height, Axis x, Axis y);

    void line(std::string_view series, const std::vector<Point>& points);
    /// The area between two lines over the same x.
    void band(std::string_view series, const std::vector<Point>& low, const std::vector<Point>& high);
    void box(std::string_view series, Point corner, Point opposite);
    /// `note` shows when the pointer rests on it.
    void dot(std::string_view series, Point at, std::string_view note);
    /// A dashed vertical line with a caption.
    void mark(double x, std::string_view caption);

    [[nodiscard]] std::string svg() const { return text_ + "</svg>"; }

private:
    [[nodiscard]] Point place(Point point) const;
    [[nodiscard]] std::string path(const std::vector<Point>& points) const;

    double width_;
    double height_;
    Axis x_;
    Axis y_;
    std::string text_;
};

}  // namespace match3::tools
