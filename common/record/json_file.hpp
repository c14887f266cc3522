#pragma once

#include <rapidjson/document.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

// RapidJSON reads result files because JsonCpp takes ten times as long, and they can be huge.

namespace saturate {

/// A value in a document. One that is absent or of another type reads as empty.
class JsonView {
 public:
  JsonView(const rapidjson::Value& value) : value_(&value) {}

  [[nodiscard]] JsonView operator[](const char* key) const;

  [[nodiscard]] bool is_object() const { return value_->IsObject(); }
  [[nodiscard]] bool is_array() const { return value_->IsArray(); }
  [[nodiscard]] bool is_number() const { return value_->IsNumber(); }
  [[nodiscard]] bool is_true() const { return value_->IsTrue(); }

  [[nodiscard]] std::span<const rapidjson::Value> elements() const;
  [[nodiscard]] std::span<const rapidjson::Value::Member> members() const;
  [[nodiscard]] std::string_view text() const;

  /// Nothing for 0, NaN and the like, nor for a number that no measurement could give.
  [[nodiscard]] std::optional<double> positive() const;

  /// 0 unless it is a number from 1 to a billion.
  [[nodiscard]] int count() const;

 private:
  const rapidjson::Value* value_;
};

/// A parsed file of up to 1 GiB, in UTF-8 or UTF-16, as any version of Google Benchmark writes it.
class JsonDocument {
 public:
  /// Throws UsageError with the cause.
  explicit JsonDocument(const std::string& path);

  [[nodiscard]] JsonView root() const { return document_; }

 private:
  /// A failure leaves the text as it was.
  rapidjson::ParseResult parse();

  std::string text_;  // which the document's strings point into
  rapidjson::Document document_;
};

}  // namespace saturate
