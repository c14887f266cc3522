#include "common/record/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "common/record/run_settings.hpp"

namespace saturate {

std::optional<double> Record::saturation() const {
  if (!bytes_per_second || !peak_bytes_per_second) return std::nullopt;
  return 100 * *bytes_per_second / *peak_bytes_per_second;
}

std::string Record::label() const {
  return namesakes == 0 ? name : fmt::format("{} #{}", name, namesakes + 1);
}

Record Record::at(double other_seconds) const {
  Record result = *this;
  result.seconds = other_seconds;
  if (amount.bytes > 0) result.bytes_per_second = amount.bytes / other_seconds;
  return result;
}

void give_keys(std::span<Record> rows,
               const std::function<std::string(const std::string&)>& common_name) {
  const std::hash<std::string> hash;
  std::unordered_map<std::size_t, int> names;  // that have each key
  for (Record& row : rows) {
    row.key = hash(RunSettings(common_name(row.name)).identity);
    if (row.namesakes == 0) ++names[row.key];
  }
  for (Record& row : rows) {
    // Where settings are all that tells rows apart, they are what those rows are about.
    if (names[row.key] > 1) row.key = hash(common_name(row.name));
    row.key += static_cast<std::size_t>(row.namesakes);
  }
}

WorkRatio work_ratio(const Record& row, const Record& other) {
  const Amount& ours = row.amount;
  const Amount& theirs = other.amount;
  // Items come first: a narrower type does the same job in fewer bytes.
  const bool by_items = ours.items > 0 && theirs.items > 0;
  if (!by_items && (ours.bytes == 0 || theirs.bytes == 0)) return {};
  const double ratio = by_items ? ours.items / theirs.items : ours.bytes / theirs.bytes;
  // A benchmark that forgets to multiply its count by the iterations has the same total each time.
  const bool same_total = std::abs(ratio * ours.iterations - theirs.iterations) <
                          1e-6 * std::min(ours.iterations, theirs.iterations);
  // A median rate times a median time is only close to the count.
  if (same_total || std::abs(ratio - 1) < 0.01) return {};
  return {ratio, by_items ? "items" : "bytes"};
}

std::string_view parameter(std::string_view name, std::string_view key) {
  const std::size_t at = name.find(fmt::format("/{}:", key));
  if (at == std::string_view::npos) return {};
  name.remove_prefix(at + key.size() + 2);
  return name.substr(0, name.find('/'));
}

}  // namespace saturate
