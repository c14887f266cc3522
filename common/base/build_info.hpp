#pragma once

#include <string_view>

namespace saturate {

struct BuildInfo {
  std::string_view version;
  std::string_view commit;  // ends in "-dirty" if tracked files had changes
  std::string_view build_type;
  std::string_view cxx_compiler;
  std::string_view cuda_compiler;  // "none" without CUDA
  std::string_view cuda_architectures;
  std::string_view benchmark_library;
};

extern const BuildInfo build_info;

}  // namespace saturate
