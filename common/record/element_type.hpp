#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace saturate {

enum class ElementType { f32, f64, i32 };

inline constexpr std::array element_types{ElementType::f32, ElementType::f64, ElementType::i32};

[[nodiscard]] constexpr std::string_view name_of(ElementType type) {
  constexpr std::array<std::string_view, 3> names{"f32", "f64", "i32"};
  return names.at(static_cast<std::size_t>(type));
}

/// Calls `visitor` with a zero of the C++ type that `type` stands for.
template <class Visitor>
constexpr auto visit_type(ElementType type, Visitor visitor) {
  if (type == ElementType::f32) return visitor(float{});
  if (type == ElementType::f64) return visitor(double{});
  return visitor(std::int32_t{});
}

template <class T>
inline constexpr ElementType type_of = std::is_integral_v<T> ? ElementType::i32
                                       : sizeof(T) == 4      ? ElementType::f32
                                                             : ElementType::f64;

[[nodiscard]] constexpr std::size_t size_of(ElementType type) {
  return visit_type(type, [](auto element) { return sizeof element; });
}

}  // namespace saturate
