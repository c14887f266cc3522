#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/error.hpp"

namespace saturate::fuzz {

/// Each fuzzer defines this. It may throw UsageError, and nothing else.
void take(std::string_view input);

/// Goes on after a refusal.
template <class Step>
void attempt(const Step& step) {
  try {
    static_cast<void>(step());
  } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace saturate::fuzz
