#pragma once

#include <rapidjson/document.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace saturate {

// With this allocator, each value owns what it holds.
using JsonTree = rapidjson::GenericDocument<rapidjson::UTF8<>, rapidjson::CrtAllocator>;
using JsonValue = JsonTree::ValueType;

/// Reads a value. One that is absent or of another type reads as empty.
class JsonView {
 public:
  JsonView(const JsonValue& value) : value_(&value) {}

  [[nodiscard]] JsonView operator[](std::string_view key) const;
  [[nodiscard]] const JsonValue* operator->() const { return value_; }
  [[nodiscard]] std::span<const JsonValue> elements() const;
  [[nodiscard]] std::span<const JsonValue::Member> members() const;
  [[nodiscard]] std::string_view text() const;
  /// Nothing for 0, NaN and the like, nor for a number that no measurement could give.
  [[nodiscard]] std::optional<double> positive() const;
  /// 0 unless it is a number from 1 to 1e15.
  [[nodiscard]] std::size_t whole() const;

 private:
  const JsonValue* value_;
};

/// Builds a value. An empty optional is null, and so is a number that is not finite.
class Json {
 public:
  using Members = std::initializer_list<std::pair<std::string_view, Json>>;

  Json() = default;
  Json(Members members);
  Json(const Json& other);
  Json(Json&&) = default;

  /// A truth value, a number or text, or an optional or a range of those.
  template <class T>
  Json(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value_.SetBool(value);
    } else if constexpr (std::is_integral_v<T>) {
      value_.SetInt64(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      set_real(value);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      set_text(value);
    } else if constexpr (requires { value.has_value(); }) {
      if (value) value_ = std::move(Json(*value).value_);
    } else {
      value_.SetArray();
      for (const auto& item : value) append(item);
    }
  }

  /// A member of the object that `text` is known to be.
  [[nodiscard]] static Json parsed(const std::string& text, const char* key);

  /// Adds or replaces a member.
  void set(std::string_view key, Json value);
  /// Sets those that are neither null nor empty text.
  void add(Members members);
  void erase(const char* key) { value_.EraseMember(key); }

  [[nodiscard]] JsonView view() const { return value_; }
  /// Strict and indented, and ends in a newline.
  [[nodiscard]] std::string text() const;

 private:
  void append(Json item);
  void set_real(double number);
  void set_text(std::string_view text);

  JsonValue value_;
};

}  // namespace saturate
