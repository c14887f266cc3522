#include "common/render/run_table.hpp"

#include <fmt/color.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/base/terminal.hpp"
#include "common/base/text.hpp"
#include "common/machine/counters.hpp"

namespace saturate {
namespace {

constexpr std::size_t bar_length = 10;

// The label, GB/s, peak, saturation, share of the best, noise, time and error.
constexpr std::string_view figure_columns = "{} {:>7} {:>7}  {:<17} {:>7} {:>6} {:>9} {:>7}";

std::string label_of(const std::string& name, const std::string& threads) {
  // A project's own variants may have longer names than ours.
  static const std::size_t width = [] {
    std::size_t widest = 32;
    for (const Variant& variant : registry()) widest = std::max(widest, variant.name().size() + 6);
    return widest;
  }();
  return fmt::format("{:<{}}{}", name, width - threads.size(), threads);
}

std::string heading_of(const Row& row) {
  const Config& config = row.config;
  std::string heading = name_of(row.variant->family) + ": " + exact_bytes(config.size);
  if (config.type) heading += fmt::format(" of {}", name_of(*config.type));
  if (config.offset != 0) heading += fmt::format(", offset {}", config.offset);
  if (config.flop_per_byte) heading += fmt::format(", {} FLOP/byte", *config.flop_per_byte);
  if (config.passes) heading += ", each thread on buffers of its own";
  if (config.cpu_node && config.memory_node) {
    heading +=
        fmt::format(", CPUs of node {}, memory of node {}", *config.cpu_node, *config.memory_node);
  }
  if (config.devices.size() == 1) {
    heading += fmt::format(", GPU {}", config.devices.front());
  } else if (row.variant->family.place.gpus == GpuSets::pairs) {
    heading += fmt::format(", GPU {}", fmt::join(config.devices, " to "));
  } else if (!config.devices.empty()) {
    heading += fmt::format(", GPUs {} at once", fmt::join(config.devices, ", "));
  }
  return heading;
}

std::string column_names(const Row& row) {
  const auto label = label_of("variant", row.config.threads ? "threads" : "");
  return fmt::format(figure_columns, label, "GB/s", "peak", "saturation", "of best", "noise",
                     "time", row.config.type ? "error" : "");
}

std::string percent(std::optional<double> share) {
  if (!share) return "-";
  return fmt::format("{:.{}f}%", 100 * *share, *share < 10 ? 1 : 0);
}

std::string peak_of(const Row& row) {
  if (row.ceiling.peak) return in_billions(*row.ceiling.peak);
  return row.ceiling.cache.empty() && !row.variant->family.single_loads ? "unknown" : "-";
}

std::string error_of(const Row& row) {
  if (!row.relative_error) return "";
  return *row.relative_error == 0 ? "0" : fmt::format("{:.1e}", *row.relative_error);
}

/// A line under the row for its method, its other rates and its counters.
std::string details(const Row& row) {
  const Sample& sample = row.typical();
  std::vector<std::string> rates;
  if (!row.method.empty()) rates.push_back("method: " + row.method);
  for (const auto& [name, form] : {std::pair{h2d_rate, "{} GB/s to the GPU"},
                                   {d2h_rate, "{} GB/s to the host"},
                                   {flop_rate, "{} GFLOP/s"}}) {
    if (const auto rate = sample.counters.find(name); rate != sample.counters.end()) {
      rates.push_back(fmt::format(fmt::runtime(form), in_billions(rate->second)));
    }
  }
  std::ranges::move(describe_counters(sample.counters), std::back_inserter(rates));
  return rates.empty() ? "" : wrapped("  ", fmt::to_string(fmt::join(rates, ", ")));
}

std::string styled(const Style& style, fmt::text_style look, const std::string& text) {
  return style.color ? fmt::format(look, "{}", text) : text;
}

std::string whole_line(std::string_view text) { return fmt::format("{}\n", trimmed(text)); }

}  // namespace

std::string ConsoleTable::add(std::span<const Row> group) {
  if (group.empty()) return "";
  std::string text;
  if (const std::string heading = heading_of(group.front()); heading != heading_) {
    heading_ = heading;
    text = '\n' + styled(style_, fmt::emphasis::bold, heading) + '\n' +
           whole_line(column_names(group.front()));
  }
  double best = 0;
  for (const Row& row : group) {
    if (!row.error) best = std::max(best, row.typical().bytes_per_second);
  }
  for (const Row& row : group) text += line(row, best);
  return text;
}

std::string ConsoleTable::footnotes() const {
  return footnotes_.empty() ? "" : fmt::format("\n{}", fmt::join(footnotes_, ""));
}

std::string ConsoleTable::line(const Row& row, double best) {
  std::string name = row.variant->name() + ' ';
  for (const Remark& remark : row.remarks()) {
    name += remark.mark;
    footnotes_.insert(wrapped(fmt::format("{} ", remark.mark),
                              fmt::format("{}: {}", remark.label, remark.explanation)));
  }
  const auto& threads = row.config.threads;
  const auto label = label_of(name, threads ? std::to_string(*threads) : "");
  if (row.error) {
    return styled(style_, fg(fmt::terminal_color::red), wrapped(label + "  ERROR: ", *row.error));
  }
  const Sample& typical = row.typical();
  return whole_line(fmt::format(
             figure_columns, label, in_billions(typical.bytes_per_second), peak_of(row),
             saturation(row), percent(typical.bytes_per_second / best), percent(row.noise()),
             rounded_seconds(typical.real_seconds, style_.time_unit), error_of(row))) +
         details(row);
}

std::string ConsoleTable::saturation(const Row& row) const {
  if (!row.ceiling.cache.empty()) return "fits in " + row.ceiling.cache;
  const auto saturation = row.ceiling.saturation(row.typical().bytes_per_second);
  if (!saturation) return "-";
  const double share = *saturation / 100;
  std::string bar(bar_length, share > 1 ? '!' : '.');
  if (share <= 1) std::fill_n(bar.begin(), std::lround(share * bar_length), '#');
  const auto color = share > 1 ? fmt::terminal_color::red : fmt::terminal_color::green;
  return fmt::format("{:>6} {}", percent(share), styled(style_, fg(color), bar));
}

}  // namespace saturate
