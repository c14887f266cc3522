#include "common/registry.hpp"

#include <utility>

#include <fmt/format.h>

namespace saturate {
namespace {

// A function, so that it exists whichever file's registration runs first.
std::vector<Variant>& variants() {
  static std::vector<Variant> all;
  return all;
}

}  // namespace

std::string name_of(const Family& family) {
  return fmt::format("{}/{}", family.name, family.place.name);
}

std::string Variant::name() const { return fmt::format("{}/{}", name_of(family), about.name); }

const std::vector<Variant>& registry() { return variants(); }

Registration::Registration(Variant variant) { variants().push_back(std::move(variant)); }

}  // namespace saturate
