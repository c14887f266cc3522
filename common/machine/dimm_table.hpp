#pragma once

#include <filesystem>
#include <optional>

namespace saturate {

/// The populated memory slots of the whole machine.
struct DimmTable {
  int modules;
  std::optional<int> channels;  // known only if the slot names tell them
  int megatransfers;            // per second, of the slowest module
  int channel_bytes;
};

/// Reads udev's copy of the firmware's table, which needs no root.
[[nodiscard]] std::optional<DimmTable> read_dimm_table(const std::filesystem::path& root);

}  // namespace saturate
