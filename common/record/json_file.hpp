#pragma once

#include <string>

#include "common/base/json.hpp"

namespace saturate {

/// A parsed file of up to 1 GiB, in UTF-8 or UTF-16, as any version of Google Benchmark writes it.
class JsonFile {
 public:
  /// Throws UsageError with the cause.
  explicit JsonFile(const std::string& path);

  [[nodiscard]] JsonView root() const { return document_; }

 private:
  /// A failure leaves the text as it was.
  rapidjson::ParseResult parse();

  std::string text_;  // which the document's strings point into
  JsonTree document_;
};

}  // namespace saturate
