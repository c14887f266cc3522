#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "common/base/lists.hpp"
#include "common/harness/registry.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {

/// Null if this build lacks it.
[[nodiscard]] inline const Variant* variant_named(std::string_view name) {
  const auto found = std::ranges::find(registry(), name, &Variant::title);
  return found == registry().end() ? nullptr : &*found;
}

[[nodiscard]] inline bool uses_gpu(const Variant& variant) {
  return variant.family.place.uses_gpu();
}

[[nodiscard]] inline bool build_has_cuda() { return std::ranges::any_of(registry(), uses_gpu); }

/// A test of the variant that its parameter names, if this machine can run it.
class VariantTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!variant.missing().empty()) GTEST_SKIP() << variant.missing();
    const Gpus& gpus = this_machine().gpus;
    if (on_gpu && gpus.devices.empty()) GTEST_SKIP() << gpus.why_none;
  }

  const Variant& variant = *variant_named(GetParam());
  const bool on_gpu = uses_gpu(variant);
};

[[nodiscard]] inline auto variants_where(bool (*is_wanted)(const Variant&)) {
  return testing::ValuesIn(mapped(filtered(registry(), is_wanted), &Variant::title));
}

[[nodiscard]] inline std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '/', '_');
  return name;
}

}  // namespace saturate::test
