#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/stage.hpp"

namespace saturate {

/// A variant bound to its family's buffers. Any member throws if the result is wrong.
class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  /// Proves the variant right at full size, and leaves the timed data in place.
  virtual void check() = 0;

  /// The timed call. It returns once the host can rely on the result.
  virtual void run() = 0;

  /// Judges the latest timed call, and gives its relative error if the family has one.
  [[nodiscard]] virtual std::optional<double> relative_error() const { return std::nullopt; }
};

/// One kind of work in one place.
struct Family {
  std::string_view name;
  Place place;
  bool typed;
  int buffers;  // each of Config::size bytes, and each read or written once by a call

  bool operator==(const Family&) const = default;
};

/// What a variant says about itself.
struct About {
  std::string_view name;
  /// Tells what the CPU lacks to run it; empty if nothing.
  std::string (*missing)() = [] { return std::string(); };
  bool single_threaded = false;
  bool sums_f32_in_double = false;
};

struct Variant {
  Family family;
  About about;
  std::function<std::unique_ptr<Workload>(Stage&)> set_up;

  /// "reduce/cpu/avx2"
  [[nodiscard]] std::string name() const;
};

/// "reduce/cpu"
[[nodiscard]] std::string name_of(const Family& family);

/// Every variant that is linked in, in link order.
[[nodiscard]] const std::vector<Variant>& registry();

/// A variant's file defines one of these at namespace scope.
struct Registration {
  Registration(Variant variant);
};

}  // namespace saturate
