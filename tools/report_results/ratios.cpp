#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/base/lists.hpp"
#include "tools/report_results/exhibit.hpp"
#include "tools/report_results/words.hpp"

namespace saturate::report {
namespace {

/// One row on two machines.
struct Pair {
  Series::Point own;
  Series::Point base;

  [[nodiscard]] double speed_ratio() const {
    return base.record->seconds / seconds_for_work_of(*own.record, *base.record);
  }
};

/// Those of the same name, and so of the same size and threads, that both measured undisturbed.
std::vector<Pair> like_rows(const MachineResults& machine, const MachineResults& base) {
  const auto is_sound = [](const Record& own) { return own.measured() && !own.disturbed(); };
  std::vector<Pair> pairs;
  for (const Run* run : machine.current_runs()) {
    for (const Record& record : run->records) {
      const auto other = base.newest.find(record.key);
      if (machine.newest.at(record.key).record == &record && other != base.newest.end() &&
          is_sound(record) && is_sound(*other->second.record)) {
        pairs.push_back({{run, &record}, other->second});
      }
    }
  }
  return pairs;
}

Bar bar_of(const std::vector<Pair>& pairs) {
  double logarithms = 0;
  for (const Pair& pair : pairs) logarithms += std::log(pair.speed_ratio());
  const double mean = std::exp(logarithms / static_cast<double>(pairs.size()));
  const Row& row = *pairs.front().own.record->row;
  return {.label = is_foreign(row) ? row.variant : work_of(row),
          .figure = fmt::format("{:.2f}, of {}", mean, counted(pairs.size(), "row")),
          .length = mean};
}

std::string files_of(const std::vector<Pair>& pairs) {
  std::set<std::string> files;
  for (const auto& [own, base] : pairs) files.insert({file_of(*own.run), file_of(*base.run)});
  return fmt::to_string(fmt::join(files, ", "));
}

}  // namespace

Exhibit ratio_exhibit(const MachineResults& machine, const MachineResults& base) {
  const std::vector<Pair> pairs = like_rows(machine, base);
  if (pairs.empty()) {
    return {Question::machines,
            fmt::format("{} and {} have no row in common", machine.name, base.name),
            "Rows are compared only at the same size and on as many threads."};
  }
  const auto work = [](const Pair& pair) {
    const Row& row = *pair.own.record->row;
    return is_foreign(row) ? row.variant : row.work();
  };
  std::vector<Bar> bars = mapped(grouped(pairs, work), bar_of);
  std::ranges::stable_sort(bars, std::greater(), &Bar::length);
  const std::string least = bars.size() > 1 ? fmt::format("{:.2f} to ", bars.back().length) : "";
  using enum Column::Kind;
  Exhibit exhibit{
      .question = Question::machines,
      .finding = fmt::format("{} the {} that both ran, {} has {}{:.2f} times the speed of {}",
                             bars.size() > 1 ? "On" : bars.front().label + ": on",
                             counted(pairs.size(), "row"), machine.name, least, bars.front().length,
                             base.name),
      .caption = fmt::format("Geometric means over the {} of its {} that both machines measured "
                             "undisturbed, at the same size and on as many threads. From {}.",
                             pairs.size(), counted(machine.newest.size(), "row"), files_of(pairs)),
      .weight = static_cast<double>(pairs.size()),
      .table = {
          {{"Row", foreign}, {"Its speed", figure}, {"The other's", figure}, {"Ratio", figure}}}};
  for (const Pair& pair : pairs) {
    exhibit.table.rows.push_back({short_name(pair.own.record->label()), pair.own.record->speed(),
                                  pair.base.record->speed(),
                                  fmt::format("{:.2f}", pair.speed_ratio())});
  }
  if (bars.size() > most_bars) {
    bars.erase(bars.begin() + most_bars / 2, bars.end() - most_bars / 2);
    exhibit.caption += " The chart has the highest and the lowest.";
  }
  exhibit.chart = Bars{
      fmt::format("speed of {} over that of {}", machine.name, base.name), bars, {{1, "as fast"}}};
  return exhibit;
}

}  // namespace saturate::report
