#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/element_type.hpp"
#include "common/record/row.hpp"

// In code that nvcc compiles, a designated initialiser of these or any other structs must skip no
// member: CUDA 12.0 silently drops all that follow the gap.
namespace saturate {

/// The thread counts that a place's rows have by default.
enum class Threads { none, all, one_and_all };

/// The sets of GPUs that a place's rows have.
enum class GpuSets { none, each, each_then_all, pairs };

/// Where a family's work happens: the second part of a row's name.
struct Place {
  std::string_view name;
  Bound bound;
  Threads threads = Threads::none;
  GpuSets gpus = GpuSets::none;

  [[nodiscard]] constexpr bool uses_gpu() const { return gpus != GpuSets::none; }
  [[nodiscard]] constexpr bool uses_host_memory() const {
    return bound == Bound::host_memory || bound == Bound::link;
  }
};

inline constexpr Place cpu_place{"cpu", Bound::host_memory, Threads::one_and_all};
inline constexpr Place gpu_place{"gpu", Bound::gpu_memory, Threads::none, GpuSets::each};

/// A parameter of a family's rows. With no defaults, they exist only if a flag gives it values.
struct Axis {
  /// Reads a value as a user types it, or throws UsageError.
  using Read = std::function<Value(std::string_view)>;

  std::string name;
  Read values;
  std::vector<Value> defaults;
  std::vector<Value> sweep;
};

[[nodiscard]] Axis::Read whole_numbers(std::size_t least, std::size_t most);
[[nodiscard]] Axis::Read one_of(const std::vector<Value>& words);

/// A call counts the bytes of all but scratch space.
enum class Use { read, written, scratch };

/// One of a family's buffers. Across a link it has an end in each memory, and counts once.
struct BufferSpec {
  Use use;
  std::string_view type;                        // if not the row's
  std::size_t (*count)(const Axes&) = nullptr;  // if not as many elements as the row's size holds

  [[nodiscard]] std::size_t bytes(const Axes& axes) const {
    const std::size_t elements =
        count != nullptr ? count(axes) : axes.size() / size_of(axes.type());
    return elements * size_of(type.empty() ? axes.type() : type);
  }
};

/// One kind of work in one place. Its check is in the Workload that it makes of each variant.
struct Family {
  std::string name;
  Place place;
  std::vector<BufferSpec> buffers;
  std::vector<Value> types;  // the default first; none if it moves plain bytes
  std::vector<Axis> axes;    // beside the common ones
  /// For sweeps of the common axes: a pattern for the variants that run if there is no filter.
  std::map<std::string, std::string> sweeps;
  bool on_request = false;  // has rows only if a filter or one of its own axes asks for them
  Measure measures = Measure::bandwidth;  // a call of a latency counts one cache line
  std::function<std::size_t(std::size_t usual, const Axes&)> default_size;
  std::function<double(const Axes&)> flop_per_byte;

  /// "reduce/cpu"
  [[nodiscard]] std::string work() const { return name + '/' + std::string(place.name); }
  [[nodiscard]] bool declares(std::string_view axis) const;
  /// How many GPUs each do the whole work in a call.
  [[nodiscard]] std::size_t copies(const Axes& axes) const;
  /// The bytes that a call goes through in one memory.
  [[nodiscard]] std::size_t working_set(const Axes& axes) const;
  /// The bytes that a call counts.
  [[nodiscard]] std::size_t bytes(const Axes& axes) const;
};

[[nodiscard]] std::vector<Value> all_types();
[[nodiscard]] std::vector<Value> float_types();

}  // namespace saturate
