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

constexpr std::size_t max_buffers = 64;

bool is_word(std::string_view name) {
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !name.empty() && std::ranges::all_of(name, fits);
}

void check_pair(const Variant& a, const Variant& b) {
  if (a.family.work() != b.family.work()) return;
  if (a.family.buffers.size() != b.family.buffers.size() || a.family.types != b.family.types) {
    throw UsageError("{} and {} do different work, so they need different family names", a.title(),
                     b.title());
  }
  const bool share_a_type =
      !a.only.has("type") || !b.only.has("type") || a.only.type() == b.only.type();
  if (a.name == b.name && share_a_type) throw UsageError("two variants are named {}", a.title());
}

}  // namespace

Variant Variant::in(Family its_family, SetUp its_set_up) const {
  Variant whole = *this;
  whole.family = std::move(its_family);
  whole.set_up = std::move(its_set_up);
  return whole;
}

Variant Variant::needing(GpuFeature feature) const {
  Variant needy = *this;
  needy.gpu_feature = feature;
  return needy;
}

std::string Variant::row_name(const Axes& axes) const {
  return title() + spell(axes, '/') + "/real_time";  // Google Benchmark's mark for the wall clock
}

Row Variant::row(const Axes& axes) const {
  return {row_name(axes), family.name,     std::string(family.place.name),     name,
          role,           family.measures, bound.value_or(family.place.bound), axes};
}

std::string Variant::lacking_in(const GpuModel& gpu) const {
  if (family.place.bound == Bound::link && gpu.lacking.contains(GpuFeature::pinning))
    return std::string(lack_of(GpuFeature::pinning));
  return gpu_feature && gpu.lacking.contains(*gpu_feature) ? std::string(lack_of(*gpu_feature))
                                                           : "";
}

const std::vector<Variant>& registry() { return all_variants(); }

void check_variants(const std::vector<Variant>& variants) {
  for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
    if (!is_word(variant->family.name) || !is_word(variant->name)) {
      throw UsageError("'{}': the name of a family or a variant is letters, digits and _",
                       variant->title());
    }
    if (variant->family.buffers.empty() || variant->family.buffers.size() > max_buffers) {
      throw UsageError("{} must have 1 to {} buffers", variant->title(), max_buffers);
    }
    std::for_each(variants.begin(), variant,
                  [&](const Variant& earlier) { check_pair(earlier, *variant); });
  }
}

Registration::Registration(Variant variant) { all_variants().push_back(std::move(variant)); }

}  // namespace saturate
