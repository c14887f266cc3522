#include "common/machine/dimm_table.hpp"

#include <algorithm>
#include <limits>
#include <regex>
#include <set>
#include <string>

#include <fmt/format.h>

#include "common/machine/system_files.hpp"
#include "common/text.hpp"

namespace saturate {
namespace {

/// The part of a slot's name that ends with its channel, so that slots of a channel share it.
std::optional<std::string> channel_of(const std::string& bank, const std::string& locator) {
  // "P0 CHANNEL A", "P0_Node0_Channel1_Dimm0", "Controller1-ChannelA-DIMM0"
  static const std::regex spelled_out(R"(^.*channel[ _]?([a-z]|\d+)(?![a-z]))");
  // "CPU1_DIMM_B2", "P1-DIMMA1": a letter for the channel and a digit for the slot
  static const std::regex lettered(R"(^.*dimm[ _]?[a-z](?=\d$))");
  std::smatch match;
  if (std::regex_search(locator, match, spelled_out) ||
      std::regex_search(bank, match, spelled_out) || std::regex_search(locator, match, lettered)) {
    return match.str();
  }
  return std::nullopt;
}

}  // namespace

std::optional<DimmTable> read_dimm_table(const std::filesystem::path& root) {
  Fields fields = read_fields(root / "run/udev/data/+dmi:id", '=');
  DimmTable table{0, std::nullopt, std::numeric_limits<int>::max(), 8};
  std::set<std::optional<std::string>> channels;
  for (int slot = 0;; ++slot) {
    const std::string prefix = fmt::format("E:MEMORY_DEVICE_{}_", slot);
    const auto first = fields.lower_bound(prefix);
    if (first == fields.end() || !first->first.starts_with(prefix)) break;
    const auto number = [&](const char* key) {
      return to_number<int>(fields[prefix + key]).value_or(0);
    };
    if (to_number<std::size_t>(fields[prefix + "SIZE"]).value_or(0) == 0) continue;
    // The configured speed is what the module runs at; the other is only what it is rated for.
    const int configured = number("CONFIGURED_SPEED_MTS");
    const int speed = configured > 0 ? configured : number("SPEED_MTS");
    if (speed <= 0) continue;  // firmware lists flash chips here too

    ++table.modules;
    table.megatransfers = std::min(table.megatransfers, speed);
    if (const int bits = number("DATA_WIDTH"); bits == 16 || bits == 32) {
      table.channel_bytes = bits / 8;  // soldered LPDDR
    }
    channels.insert(channel_of(lower_case(fields[prefix + "BANK_LOCATOR"]),
                               lower_case(fields[prefix + "LOCATOR"])));
  }
  if (table.modules == 0) return std::nullopt;
  // No channel takes more than three modules: names that suggest it do not tell channels apart.
  const int count = static_cast<int>(channels.size());
  if (!channels.contains(std::nullopt) && table.modules <= 3 * count) table.channels = count;
  return table;
}

}  // namespace saturate
