#include "common/harness/family.hpp"

#include "common/base/flags.hpp"
#include "common/base/lists.hpp"
#include "common/machine/topology.hpp"

namespace saturate {

Axis::Read whole_numbers(std::size_t least, std::size_t most) {
  return [=](std::string_view text) { return parse_number(text, least, most); };
}

Axis::Read one_of(const std::vector<Value>& words) {
  return [words](std::string_view text) {
    return words[choose(text,
                        mapped(words, [](auto& word) -> std::string_view { return word.text; }))];
  };
}

bool Family::declares(std::string_view axis) const { return contains(axes, axis, &Axis::name); }

std::size_t Family::copies(const Axes& axes) const {
  return place.gpus == GpuSets::each_then_all ? axes.devices().size() : 1;
}

std::size_t Family::working_set(const Axes& axes) const {
  std::size_t total = 0;
  for (const BufferSpec& buffer : buffers)
    total += buffer.use == Use::scratch ? 0 : buffer.bytes(axes);
  return total;
}

std::size_t Family::bytes(const Axes& axes) const {
  return measures == Measure::latency ? cache_line : copies(axes) * working_set(axes);
}

std::vector<Value> all_types() {
  std::vector<Value> names;
  for_each_type([&](auto type) { names.emplace_back(type.name); });
  return names;
}

std::vector<Value> float_types() {
  std::vector<Value> names;
  for_each_type([&]<class T>(ElementType<T> type) {
    if (std::floating_point<T>) names.emplace_back(type.name);
  });
  return names;
}

}  // namespace saturate
