#include "common/machine/dimm_table.hpp"

#include <algorithm>
#include <cstdint>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/base/units.hpp"
#include "common/machine/system_files.hpp"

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

struct Slot {
  std::string type;  // an older udev does not know DDR5 and LPDDR5
  std::size_t bytes;
  int bits;
  int rated;
  int configured;
  std::optional<std::string> channel;

  /// Firmware lists flash chips here too.
  [[nodiscard]] bool has_module() const { return bytes >= 128 * MiB && type != "flash"; }

  [[nodiscard]] bool is_soldered() const {
    return type.starts_with("lpddr") || (bits > 0 && bits < 64 && !type.starts_with("ddr"));
  }

  /// What it runs at, not what it is rated for. Much firmware gives the clock, which is half that.
  [[nodiscard]] int megatransfers() const {
    const int speed = configured > 0 ? configured : rated;
    const int slowest_grade = type == "ddr4" ? 1600 : type == "ddr5" ? 3200 : 0;
    return speed < slowest_grade || speed <= rated / 2 + 1 ? 2 * speed : speed;
  }
};

std::vector<Slot> read_slots(const std::filesystem::path& root) {
  Fields fields = read_fields(root / "run/udev/data/+dmi:id", '=');
  std::vector<Slot> slots;
  for (;;) {
    const std::string prefix = fmt::format("E:MEMORY_DEVICE_{}_", slots.size());
    const auto first = fields.lower_bound(prefix);
    if (first == fields.end() || !first->first.starts_with(prefix)) return slots;
    const auto text = [&](const char* key) { return lower_case(fields[prefix + key]); };
    const auto number = [&](const char* key) -> int {
      return to_number<std::uint16_t>(text(key)).value_or(0);
    };
    slots.push_back({text("TYPE"), to_number<std::size_t>(text("SIZE")).value_or(0),
                     number("DATA_WIDTH"), number("SPEED_MTS"), number("CONFIGURED_SPEED_MTS"),
                     channel_of(text("BANK_LOCATOR"), text("LOCATOR"))});
  }
}

}  // namespace

std::optional<DimmTable> read_dimm_table(const std::filesystem::path& root) {
  DimmTable table;
  std::set<std::optional<std::string>> named;
  std::set<std::optional<std::string>> filled;
  for (const Slot& slot : read_slots(root)) {
    if (slot.bytes > 0 && !slot.has_module()) continue;
    ++table.slots;
    named.insert(slot.channel);
    if (!slot.has_module()) continue;
    ++table.modules;
    filled.insert(slot.channel);
    table.claimed_bits += slot.bits;
    table.soldered |= slot.is_soldered();
    if (const int speed = slot.megatransfers(); speed > 0)
      table.megatransfers = table.megatransfers == 0 ? speed : std::min(table.megatransfers, speed);
  }
  if (table.megatransfers == 0) return std::nullopt;
  // No channel has more than three slots: names that suggest it do not tell channels apart.
  if (!named.contains(std::nullopt) && table.slots <= 3 * std::ssize(named)) {
    table.named_channels = static_cast<int>(named.size());
    table.filled_channels = static_cast<int>(filled.size());
  }
  return table;
}

}  // namespace saturate
