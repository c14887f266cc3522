#include "common/machine/platforms.hpp"

#include <array>
#include <regex>

namespace saturate {
namespace {

struct Entry {
  std::string_view vendor;
  int family;
  int model;
  Platform platform;
  const char* brand = "";  // a pattern that the brand string must contain
  int last_stepping = 15;
};

constexpr std::string_view intel = "GenuineIntel";
constexpr std::string_view amd = "AuthenticAMD";
constexpr std::string_view amazon = "Amazon EC2";

// The first match wins.
constexpr auto entries = std::to_array<Entry>({
    {intel, 6, 0x55, {"Skylake-SP", 6, 2666}, "", 4},
    {intel, 6, 0x55, {"Cascade Lake-AP", 12, 2933}, R"(\b92\d\d)", 7},
    {intel, 6, 0x55, {"Cascade Lake", 6, 2933}, "", 7},
    {intel, 6, 0x6A, {"Ice Lake", 8, 3200}},
    {intel, 6, 0x8F, {"Sapphire Rapids", 8, 4800}},
    {intel, 6, 0xCF, {"Emerald Rapids", 8, 5600}},
    {intel, 6, 0xAD, {"Granite Rapids", 12, 6400}, R"(\b69\d\dP)"},
    {intel, 6, 0xAD, {"Granite Rapids", 8, 6400}, R"(\b6[57]\d\dP)"},
    {intel, 6, 0xAD, {"Granite Rapids", 0, 6400}},
    {amd, 0x17, 0x31, {"EPYC Rome", 8, 3200}},
    {amd, 0x19, 0x01, {"EPYC Milan", 8, 3200}},
    {amd, 0x19, 0x11, {"EPYC Genoa", 12, 4800}},
    {amd, 0x19, 0xA0, {"EPYC Siena", 6, 4800}, R"(\b8\d\d4)"},
    {amd, 0x19, 0xA0, {"EPYC Bergamo", 12, 4800}},
    {amd, 0x1A, 0x02, {"EPYC Turin", 12, 0}},
    {amd, 0x1A, 0x11, {"EPYC Turin", 12, 0}},
    {amazon, 0, 0xD0C, {"Graviton 2", 8, 3200}},
    {amazon, 0, 0xD40, {"Graviton 3", 8, 4800}},
    {amazon, 0, 0xD4F, {"Graviton 4", 12, 5600}},
});

// Workstation, desktop, embedded and HBM parts share server identities but not their memory.
constexpr const char* other_parts = R"(\b([Ww]\d?|D|i\d)-\d|\bMax\b|Threadripper|Ryzen)";

}  // namespace

std::optional<Platform> find_platform(const CpuModel& cpu) {
  const auto brand_has = [&](const char* pattern) {
    return std::regex_search(cpu.brand, std::regex(pattern));
  };
  if (brand_has(other_parts)) return std::nullopt;
  for (const Entry& entry : entries) {
    if (entry.vendor == cpu.vendor && entry.family == cpu.family && entry.model == cpu.model &&
        cpu.stepping <= entry.last_stepping && brand_has(entry.brand)) {
      return entry.platform;
    }
  }
  return std::nullopt;
}

}  // namespace saturate
