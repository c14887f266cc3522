#pragma once

#include <filesystem>
#include <string>

namespace saturate {

struct CpuModel {
  std::string brand;
  std::string vendor;  // "GenuineIntel", "AuthenticAMD"; on Arm, the maker of the system
  int family = 0;      // 0 on Arm
  int model = 0;       // the part number on Arm
  int stepping = 0;
  bool virtual_machine = false;
};

/// Reads the files of the system whose root directory is `root`.
[[nodiscard]] CpuModel read_cpu_model(const std::filesystem::path& root);

}  // namespace saturate
