#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/harness/place.hpp"
#include "common/harness/stage.hpp"
#include "common/harness/workload.hpp"

namespace saturate {

/// One kind of work in one place.
struct Family {
  std::string_view name;
  Place place;
  bool typed;
  int buffers;  // of Config::size bytes in each memory that the place uses; a call counts each once
  bool by_intensity = false;  // has rows only in the sweep over FLOPs per byte
  bool floats_only = false;
  bool on_request = false;    // has rows only if a filter asks for them
  bool single_loads = false;  // a call counts one cache line, and no peak applies
  double scratch_share = 0;   // of Config::size, what it takes beside its buffers

  bool operator==(const Family&) const = default;
};

/// What a variant says about itself.
///
/// In code that nvcc compiles, a designated initialiser of this or any other struct must skip no
/// member: CUDA 12.0 silently drops all that follow the gap.
struct About {
  std::string_view name;
  double gpu_share = 1;        // of the buffers, what it keeps in the GPU's memory
  double link_share = 1;       // of the counted bytes, those that cross the link one way
  std::optional<Bound> bound;  // if not that of its place
  /// Tells what the machine lacks to run it; empty if nothing.
  std::string (*missing)() = [] { return std::string(); };
  bool single_threaded = false;
  bool sums_f32_in_double = false;
  /// If it takes only one. Its family then runs in that type by default, beside f32.
  std::optional<ElementType> type;
  std::optional<GpuFeature> gpu_feature;  // that it needs
};

/// The same variant, for GPUs with that feature only.
[[nodiscard]] inline About needing(GpuFeature feature, About about) {
  about.gpu_feature = feature;
  return about;
}

using SetUpWorkload = std::function<std::unique_ptr<Workload>(Stage&)>;

/// One of several ways in which a variant can do its work.
struct Way {
  std::string_view name;
  SetUpWorkload set_up;
};

struct Variant {
  Family family;
  About about;
  SetUpWorkload set_up;
  std::vector<Way> ways;  // that `set_up` chooses among, if any

  /// "reduce/cpu/avx2"
  [[nodiscard]] std::string name() const;
};

/// "reduce/cpu"
[[nodiscard]] std::string name_of(const Family& family);

/// Tells what a GPU lacks to run a variant; empty if nothing.
[[nodiscard]] std::string lacking_in(const GpuModel& gpu, const Variant& variant);

/// How many GPUs each do the family's whole work in a call.
[[nodiscard]] inline std::size_t copies_at_once(const Family& family, const Config& config) {
  return family.place.gpus == GpuSets::each_then_all ? config.devices.size() : 1;
}

/// Every variant that is linked in, in link order.
[[nodiscard]] const std::vector<Variant>& registry();

/// Throws UsageError if two variants share a name or disagree on their family, or a name would not
/// do in that of a row. Registrations come too early to say so.
void check_variants(const std::vector<Variant>& variants);

/// A variant's file defines one of these at namespace scope.
struct Registration {
  Registration(Variant variant);
};

}  // namespace saturate
