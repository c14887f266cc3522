#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/analysis/curve.hpp"

namespace saturate {

struct Chart {
  std::string title;
  std::string svg;
};

struct Bar {
  std::string label;
  std::string figure;
  double length;
};

/// `full` is the length that fills the width, unless a bar is longer.
[[nodiscard]] Chart draw_bars(const std::string& title, const std::string& axis,
                              const std::vector<Bar>& bars, double full);

struct Scale {
  std::string title;
  bool logarithmic = false;
  std::map<double, std::string> ticks;  // gnuplot's own if empty
};

struct Plot {
  struct Line {
    std::string name;
    Curve points;
  };

  std::string title;
  Scale x;
  Scale y;
  std::vector<Line> lines;
  std::map<double, std::string> marks;  // upright lines
};

/// One chart for every eight lines, since more cannot be told apart.
[[nodiscard]] std::vector<Chart> draw_lines(const Plot& plot);

}  // namespace saturate
