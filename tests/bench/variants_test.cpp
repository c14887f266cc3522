// Walks the registry, so that a new variant is tested without a line here.

#include <algorithm>
#include <array>
#include <bit>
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

class EveryVariant : public VariantTest {
 protected:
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
    choose_shape(axes);
    if (!variant.suits(axes, this_machine())) return;
    SCOPED_TRACE(variant.row_name(axes));
    Stage stage(this_machine(), variant.family, axes);
    for (const auto& [method, set_up] : methods_of(variant)) {
      SCOPED_TRACE(method);
      check(set_up(stage));
    }
  }

  /// Gives the family's other axes values of any magnitude.
  void choose_shape(Axes& axes) const {
    for (const Axis& axis : variant.family.axes) {
      if (axes.has(axis.name) || !variant.takes(axis) || (axis.optional && random() % 2 == 0))
        continue;
      if (axis.sweep.front().number()) {
        const std::size_t most = axis.optional              ? 200
                                 : axis.sweep.back() == 100 ? 101
                                                            : elements_in(axes);
        // A method that takes a call or a block for each piece must not get millions.
        const std::size_t least =
            axis.optional ? 1 : 1 + most / (axis.name == "piece" ? 2000 : 20'000'000);
        const auto bits = static_cast<std::size_t>(std::bit_width(most));
        axes.set(axis.name, least + (random() % most >> random() % bits));
      } else {
        axes.set(axis.name, axis.sweep[random() % axis.sweep.size()]);
      }
      if (axis.fit != nullptr) axes.set(axis.name, axis.fit(axes));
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

  mutable std::mt19937_64 random{7};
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
  for (std::size_t offset = 0; offset < 40; ++offset) {
    const std::size_t count = 1 + (random() >> (46 + random() % 12));
    check(count, offset <= 16 ? offset : random() % 5000, static_cast<int>(1 + random() % 7));
  }
}

TEST_P(EveryVariant, IsRightWhenThreadsOrBlocksShareOutTheWork) {
  const std::size_t count = (variant.family.types.empty() ? 20 : 5) * MiB * (on_gpu ? 5 : 1) + 77;
  check(count, 3, 3);
}

bool is_any(const Variant& /*variant*/) { return true; }
bool has_shapes(const Variant& variant) {
  const Family& family = variant.family;
  return family.runs == Runs::if_named && !family.axes.empty() && family.name != "contention" &&
         family.measures == Measure::bandwidth && !family.axes.front().optional;
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryVariant, variants_where(is_any), test_name);

using EveryShapedVariant = EveryVariant;

// Around the sizes of vectors, chunks, spans and strips, and in data that a GPU takes in several
// ways.
TEST_P(EveryShapedVariant, IsRightAtAwkwardShapes) {
  const Axis& axis = variant.family.axes.front();
  const std::size_t bytes = on_gpu && axis.name == "length" ? 40 * MiB : 300 * KiB;
  constexpr auto values = std::to_array<std::size_t>(
      {1,    2,    3,    4,     5,     7,       8,         9,         15,     16,
       17,   31,   32,   33,    49,    100,     513,       1023,      1024,   1025,
       4097, 8192, 8193, 50257, 65537, 300'001, 1'200'003, 4'000'000, 1 << 30});
  std::vector<Value> types = variant.family.types;
  if (types.empty()) types.emplace_back("");
  for (const auto& [type] : types) {
    for (const std::size_t value : values) {
      Axes axes{{"size", axis.name == "piece" ? std::min(20 * MiB, 1500 * value) : bytes},
                {axis.name, value}};
      axes.set("offset", random() % 2 * (random() % 70) * size_of(type));
      if (!type.empty()) axes.set("type", type);
      axes.set(axis.name, axis.fit(axes));
      check(axes, static_cast<int>(1 + random() % 5));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryShapedVariant, variants_where(has_shapes), test_name);

using EveryGpuVariant = EveryVariant;

TEST_P(EveryGpuVariant, IsRightPast32BitCounts) {
  if (free_gpu_memory(0) < 49 * GiB) GTEST_SKIP() << "this needs 49 GiB on the GPU";
  constexpr std::size_t count = (std::size_t{1} << 32) + 5;
  if (variant.family.name == "triad")
    return check({{"size", 4 * count}, {"offset", 4}, {"type", "f32"}}, 1);
  if (variant.family.declares("length")) {
    for (const std::size_t length : {std::size_t{1001}, count / 2, count})
      check({{"size", 2 * count}, {"offset", 2}, {"type", "bf16"}, {"length", length}}, 1);
    // More results than 32 bits count.
    if (variant.title() == "rows/gpu/custom")
      check({{"size", 2 * count}, {"type", "bf16"}, {"length", 1}}, 1);
    return;
  }
  if (variant.family.name == "contention")
    return check({{"size", 4 * count}, {"type", "f32"}, {"piece", MiB}}, 1);
  if (variant.family.measures == Measure::latency) return check(Axes{{"size", count + 3}}, 1);
  if (variant.family.types == std::vector<Value>{"i32"}) {
    Axes axes{{"size", 4 * count}, {"offset", 4}, {"type", "i32"}};
    if (has_shapes(variant))
      axes.set(variant.family.axes.front().name, variant.family.name == "mix" ? 1 : 12);
    return check(axes, 1);
  }
  if (has_shapes(variant)) {
    if (this_machine().limits.free_memory < 20 * GiB)
      GTEST_SKIP() << "this needs 20 GiB on the host";
    Axes axes{
        {"size", count + 3 * MiB}, {"offset", 1}, {variant.family.axes.front().name, 100'003}};
    if (variant.family.declares("pitch")) axes.set("pitch", 100'005);
    return check(axes, 1);
  }
  if (!variant.family.place.uses_host_memory()) return check(count, 1, 1);
  // Across the link, 2^32 bytes take long enough.
  if (this_machine().limits.free_memory < 10 * GiB) GTEST_SKIP() << "this needs 10 GiB on the host";
  const Axes axes{{"size", count + 3}, {"offset", 4}};
  check(variant.family.types.empty() ? axes : axes.with("type", "f32"),
        this_machine().usable_threads());
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryGpuVariant, variants_where(uses_gpu), test_name);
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
  if (!build_has_cuda()) GTEST_SKIP() << "this build has no CUDA";
  EXPECT_TRUE(variant_named("reduce/gpu/two_pass")->sums_f32_in_double);
  EXPECT_EQ(variant_named("triad/gpu/custom")->family.runs, Runs::if_matched);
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
    // The files of families that came with the fields are never imported.
    if (variant.family.runs == Runs::if_named) continue;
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
    if (variant.family.types.size() < 2) continue;
    // A sum's kernel is part of the type of its set-up, which the linker must not have merged.
    for (const auto& [method, set_up] : methods_of(variant)) {
      EXPECT_TRUE(kernels.insert(&set_up.target_type()).second) << variant.title();
    }
  }
}

}  // namespace
}  // namespace saturate::test
