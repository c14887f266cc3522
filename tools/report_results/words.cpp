#include "tools/report_results/words.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "common/base/units.hpp"

namespace saturate::report {
namespace {

using Words = std::map<std::string, std::string>;

const Words families{{"reduce", "Sums"},
                     {"memcpy", "Copies"},
                     {"fill", "Fills"},
                     {"triad", "STREAM triads"},
                     {"offload", "Sums"},
                     {"intensity", "Sums with arithmetic"},
                     {"argmax", "Argmax"},
                     {"rows", "Row sums"},
                     {"columns", "Column sums"},
                     {"ragged", "Ragged sums"},
                     {"batch", "Scattered copies"},
                     {"pitched", "Pitched copies"},
                     {"contention", "Sums beside uploads"},
                     {"stride", "Strided reads"},
                     {"gather", "Gathers"},
                     {"scatter", "Scatters"},
                     {"mix", "Reads and writes"},
                     {"sustained", "Repeated reads"},
                     {"latency", "Latency"},
                     {"loaded", "Latency under load"}};

const Words places{{"cpu", "on the CPU"},       {"gpu", "on the GPU"},
                   {"h2d", "to the GPU"},       {"d2h", "from the GPU"},
                   {"link", "across the link"}, {"duplex", "both ways at once"},
                   {"peer", "between GPUs"},    {"host", "of data on the host"}};

// By the variant, or by the family and the variant.
const Words variants{{"cub", "CUB"},
                     {"thrust", "Thrust"},
                     {"pstl", "the parallel STL"},
                     {"tbb", "oneTBB"},
                     {"libc", "the C library"},
                     {"custom", "our kernel"},
                     {"resident", "ours without a launch"},
                     {"avx2", "our AVX2"},
                     {"avx512", "our AVX-512"},
                     {"neon", "our NEON"},
                     {"chase", "one load"},
                     {"loop", "a plain loop"},
                     {"batch/loop", "a cudaMemcpy loop"},
                     {"memcpy/runtime", "cudaMemcpy"},
                     {"fill/runtime", "cudaMemset"},
                     {"batch/runtime", "cudaMemcpyBatch"},
                     {"pitched/runtime", "cudaMemcpy2D"}};

// By the axis, with a # for its value.
const Words points{{"piece", "pieces of #"},    {"width", "rows of #"},
                   {"stride", "a stride of #"}, {"writes", "#% writes"},
                   {"load", "#% load"},         {"multiprocessors", "# multiprocessors"}};

std::string word_for(const Words& words, const std::string& name, const std::string& otherwise) {
  return words.contains(name) ? words.at(name) : otherwise;
}

}  // namespace

bool is_known(const Row& row) { return families.contains(row.family); }

std::string short_name(const std::string& name) { return replaced(name, "/real_time", ""); }

std::string work_of(const Row& row) {
  if (is_foreign(row)) return "Benchmarks";
  return word_for(families, row.family, row.family) + ' ' + word_for(places, row.place, row.place);
}

std::string variant_of(const Row& row) {
  if (row.role == Role::outside) return row.variant;
  return word_for(variants, row.family + '/' + row.variant,
                  word_for(variants, row.variant, row.variant));
}

std::string share_of(const Record& record) {
  const auto percent = [](double share, const char* whole) {
    return fmt::format("{:.{}f}% of {}", share, share < 9.95 ? 1 : 0, whole);
  };
  // What a kernel could still gain is what its author wants to know.
  if (record.attained() && record.row->role == Role::outside)
    return percent(*record.attained(), "attainable");
  if (record.saturation()) return percent(*record.saturation(), "the peak");
  if (!record.ceiling.cache.empty()) return "in " + record.ceiling.cache;
  return record.attained() ? percent(*record.attained(), "attainable") : "";
}

std::string speed_and_share(const Record& record) {
  const std::string share = share_of(record);
  return share.empty() ? record.speed() : fmt::format("{} ({})", record.speed(), share);
}

std::string value_on(const Row& row, std::string_view axis, double value) {
  const bool in_bytes = axis == "piece" || axis == "width" || axis == "stride";
  if (axis == "size" || (in_bytes && is_known(row)))
    return replaced(rounded_bytes(static_cast<std::size_t>(value)), ".0 ", " ");
  const int power = std::ilogb(std::max(value, 1.0));
  if (power >= 20 && value == std::exp2(power)) return fmt::format("2^{}", power);
  return fmt::format("{:.0f}", value);
}

std::string point_on(const Record& record, const std::string& axis) {
  const std::size_t number = record.axes().at(axis);
  std::string value = value_on(*record.row, axis, static_cast<double>(number));
  if (axis == "threads") return counted(number, "thread");
  if (axis == "size") return value;
  if (!is_known(*record.row) || !points.contains(axis)) return axis + ' ' + value;
  return replaced(points.at(axis), "#", value);
}

std::string times(double ratio) {
  return fmt::format("{:.{}f} times", ratio, ratio < 1.5 ? 2 : ratio < 10 ? 1 : 0);
}

}  // namespace saturate::report
