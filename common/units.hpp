#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace saturate {

inline constexpr std::size_t KiB = 1024;
inline constexpr std::size_t MiB = 1024 * KiB;
inline constexpr std::size_t GiB = 1024 * MiB;

/// Reads "4096", "4KiB" or "1.5 GB", in any letter case. Throws UsageError.
[[nodiscard]] std::size_t parse_bytes(std::string_view text);

/// Reads "204.8GB/s", "12GiB/s" or "105Gbit/s" as bytes per second. Throws UsageError.
[[nodiscard]] double parse_rate(std::string_view text);

/// The exact spelling that benchmark names use: "1GiB", "3MB", "1000003B".
[[nodiscard]] std::string exact_bytes(std::size_t bytes);

/// A rounded spelling for people: "22.4 GiB".
[[nodiscard]] std::string rounded_bytes(std::size_t bytes);

/// Three to five digits of a rate in GB/s, without the unit: "4565.1", "9.52".
[[nodiscard]] std::string gigabytes_per_second(double bytes_per_second);

struct TimeUnit {
  std::string_view name;
  double per_second;
};

inline constexpr std::array<TimeUnit, 4> time_units{
    {{"s", 1}, {"ms", 1e3}, {"us", 1e6}, {"ns", 1e9}}};

[[nodiscard]] constexpr std::string_view name_of(const TimeUnit& unit) { return unit.name; }

/// "9.43 us", in the given unit or else in one that fits.
[[nodiscard]] std::string rounded_seconds(double seconds, std::optional<TimeUnit> unit = {});

}  // namespace saturate
