#include "common/harness/registry.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "common/base/error.hpp"

namespace saturate {
namespace {

// A function, so that it exists whichever file's registration runs first.
std::vector<Variant>& all_variants() {
  static std::vector<Variant> all;
  return all;
}

constexpr int max_buffers = 64;

bool is_word(std::string_view name) {
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !name.empty() && std::ranges::all_of(name, fits);
}

void check_pair(const Variant& a, const Variant& b) {
  if (a.family.name != b.family.name || a.family.place.name != b.family.place.name) return;
  if (a.family != b.family) {
    throw UsageError("{} and {} do different work, so they need different family names", a.name(),
                     b.name());
  }
  const bool share_a_type = !a.about.type || !b.about.type || a.about.type == b.about.type;
  if (a.about.name == b.about.name && share_a_type) {
    throw UsageError("two variants are named {}", a.name());
  }
}

}  // namespace

std::string name_of(const Family& family) {
  return fmt::format("{}/{}", family.name, family.place.name);
}

std::string Variant::name() const { return fmt::format("{}/{}", name_of(family), about.name); }

std::string lacking_in(const GpuModel& gpu, const Variant& variant) {
  const auto lacks = [&](std::optional<GpuFeature> feature) {
    return feature && gpu.lacking.contains(*feature);
  };
  if (variant.family.place.bound == Bound::link && lacks(GpuFeature::pinning)) {
    return std::string(lack_of(GpuFeature::pinning));
  }
  return lacks(variant.about.gpu_feature) ? std::string(lack_of(*variant.about.gpu_feature)) : "";
}

const std::vector<Variant>& registry() { return all_variants(); }

void check_variants(const std::vector<Variant>& variants) {
  for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
    if (!is_word(variant->family.name) || !is_word(variant->about.name)) {
      throw UsageError("'{}': the name of a family or a variant is letters, digits and _",
                       variant->name());
    }
    if (variant->family.buffers < 1 || variant->family.buffers > max_buffers) {
      throw UsageError("{} must have 1 to {} buffers", variant->name(), max_buffers);
    }
    std::for_each(variants.begin(), variant,
                  [&](const Variant& earlier) { check_pair(earlier, *variant); });
  }
}

Registration::Registration(Variant variant) { all_variants().push_back(std::move(variant)); }

}  // namespace saturate
