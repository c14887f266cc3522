// Walks the registry, so that a new variant is tested without a line here.

#include <algorithm>
#include <array>
#include <chrono>
#include <random>
#include <set>
#include <thread>

#include "common/harness/registry.hpp"
#include "common/record/importer.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

std::map<std::string, Variant::SetUp> methods_of(const Variant& variant) {
  return variant.methods.empty() ? std::map{std::pair{variant.name, variant.set_up}}
                                 : variant.methods;
}

class EveryVariant : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!variant.missing().empty()) GTEST_SKIP() << variant.missing();
    const Gpus& gpus = this_machine().gpus;
    if (on_gpu && gpus.devices.empty()) GTEST_SKIP() << gpus.why_none;
  }

  /// Checks the variant at these many elements, or bytes if it has no type.
  void check(std::size_t count, std::size_t offset, int threads) const {
    if (variant.family.types.empty()) return check({{"size", count}, {"offset", offset}}, threads);
    for (const auto& [type] : variant.family.types)
      check({{"size", count * size_of(type)}, {"offset", offset * size_of(type)}, {"type", type}},
            threads);
  }

  void check(Axes axes, int threads) const {
    const Place& place = variant.family.place;
    if (place.threads != Threads::none) axes.set("threads", threads);
    if (on_gpu) axes.set("device", place.gpus == GpuSets::pairs ? "0,0" : "0");
    if (by_intensity) axes.set("flop_per_byte", threads);
    SCOPED_TRACE(variant.row_name(axes));
    Stage stage(this_machine(), variant.family, axes);
    for (const auto& [method, set_up] : methods_of(variant)) {
      SCOPED_TRACE(method);
      check(set_up(stage));
    }
  }

  void check(const std::unique_ptr<Workload>& workload) const {
    // The second check finds state that a call has left behind.
    for (int round = 0; round < 2; ++round) {
      ASSERT_THAT(message_of<std::runtime_error>([&] { workload->check(); }), "nothing was thrown");
    }
    workload->begin();
    workload->reset();
    workload->run();
    workload->end();
    const bool rounds_freely = variant.name == "thrust" || variant.name == "cub" || by_intensity;
    EXPECT_LE(workload->relative_error().value_or(0), rounds_freely ? 1e-3 : 1e-6);
  }

  const Variant& variant = *variant_named(GetParam());
  const bool on_gpu = variant.family.place.uses_gpu();
  const bool by_intensity = variant.family.declares("flop_per_byte");
};

TEST_P(EveryVariant, IsRightAtAwkwardSizes) {
  constexpr auto counts = std::to_array<std::size_t>(
      {1, 2, 3, 15, 16, 17, 31, 33, 63, 64, 65, 127, 129, 511, 769, 4095, 4097, 16385, 100'003});
  for (const std::size_t count : counts) {
    check(count, 0, 1);
    check(count, 1, 3);
  }
}

TEST_P(EveryVariant, IsRightAtAnySizeOffsetAndThreadCount) {
  std::mt19937 random(4);
  for (std::size_t offset = 0; offset < 40; ++offset) {
    const std::size_t count = 1 + (random() >> (14 + random() % 12));
    check(count, offset <= 16 ? offset : random() % 5000, static_cast<int>(1 + random() % 7));
  }
}

TEST_P(EveryVariant, IsRightWhenThreadsOrBlocksShareOutTheWork) {
  const std::size_t count = (variant.family.types.empty() ? 20 : 5) * MiB * (on_gpu ? 5 : 1) + 77;
  check(count, 3, 3);
}

std::vector<std::string> variant_names(bool gpu_only = false) {
  std::vector<std::string> names;
  for (const Variant& variant : registry()) {
    if (!gpu_only || variant.family.place.uses_gpu()) names.push_back(variant.title());
  }
  return names;
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '/', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryVariant, testing::ValuesIn(variant_names()), test_name);

using EveryGpuVariant = EveryVariant;

TEST_P(EveryGpuVariant, IsRightPast32BitCounts) {
  if (free_gpu_memory(0) < 49 * GiB) GTEST_SKIP() << "this needs 49 GiB on the GPU";
  constexpr std::size_t count = (std::size_t{1} << 32) + 5;
  if (variant.family.name == "triad")
    return check({{"size", 4 * count}, {"offset", 4}, {"type", "f32"}}, 1);
  if (!variant.family.place.uses_host_memory()) return check(count, 1, 1);
  // Across the link, 2^32 bytes take long enough.
  if (this_machine().limits.free_memory < 10 * GiB) GTEST_SKIP() << "this needs 10 GiB on the host";
  const Axes axes{{"size", count + 3}, {"offset", 4}};
  check(variant.family.types.empty() ? axes : axes.with("type", "f32"),
        this_machine().usable_threads());
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryGpuVariant, testing::ValuesIn(variant_names(true)),
                         test_name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(EveryGpuVariant);

TEST(ResidentGpuSum, IsRightAfterItsKernelHasLeft) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  const Variant& resident = *variant_named("reduce/gpu/resident");
  Stage stage(this_machine(), resident.family,
              {{"size", 20 * MiB}, {"type", "i32"}, {"device", 0}});
  const auto workload = resident.set_up(stage);
  workload->check();
  workload->begin();
  // The pauses straddle the time for which the kernel waits.
  for (int pause = 0; pause < 100; ++pause) {
    std::this_thread::sleep_for(std::chrono::microseconds(100 * pause));
    workload->run();
    EXPECT_EQ(workload->relative_error(), 0);
  }
  workload->end();
}

// The kind of field that an old nvcc drops after a gap in an initialiser.
TEST(Registry, KeepsWhatCudaFilesSayOfTheirVariants) {
  if (variant_named("reduce/gpu/two_pass") == nullptr) GTEST_SKIP() << "this build has no CUDA";
  EXPECT_TRUE(variant_named("reduce/gpu/two_pass")->sums_f32_in_double);
  EXPECT_TRUE(variant_named("triad/gpu/custom")->family.on_request);
  EXPECT_EQ(variant_named("offload/host/cpu_and_gpu")->bound, Bound::host_memory);
  EXPECT_EQ(variant_named("offload/host/zero_copy")->gpu_share, 0);
  EXPECT_EQ(variant_named("memcpy/duplex/kernel")->link_share, 0.5);
  for (const Variant& variant : registry()) {
    EXPECT_EQ(variant.family.place.uses_gpu(), variant.family.place.name != "cpu")
        << variant.title();
  }
}

// A comparison with another build has only the names.
TEST(Registry, HasWhatTheImporterReadsFromItsNames) {
  for (const Variant& variant : registry()) {
    const Row own =
        variant.row({{"type", "f64"}, {"size", 3000}, {"offset", 0}, {"device", "0,1"}});
    const Row read = *import_row(own.name, true);
    const auto fields = [](const Row& row) {
      return std::tie(row.family, row.place, row.variant, row.role, row.measures, row.bound,
                      row.axes);
    };
    EXPECT_TRUE(fields(own) == fields(read)) << own.name;
  }
}

TEST(Registry, NoTwoVariantsShareASumKernel) {
  std::set<const std::type_info*> kernels;
  for (const Variant& variant : registry()) {
    if (variant.family.types.empty()) continue;
    // A sum's kernel is part of the type of its set-up, which the linker must not have merged.
    for (const auto& [method, set_up] : methods_of(variant)) {
      EXPECT_TRUE(kernels.insert(&set_up.target_type()).second) << variant.title();
    }
  }
}

}  // namespace
}  // namespace saturate::test
