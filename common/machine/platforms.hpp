#pragma once

#include <optional>
#include <string_view>

#include "common/machine/cpu_model.hpp"

namespace saturate {

/// What one socket of a server platform supports.
struct Platform {
  std::string_view name;
  int channels;       // 0 where parts with this identity differ
  int megatransfers;  // per second; 0 where systems differ
};

/// The server platform of `cpu`; nothing for other parts, even if they share its identity.
[[nodiscard]] std::optional<Platform> find_platform(const CpuModel& cpu);

}  // namespace saturate
