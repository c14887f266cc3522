#include "common/harness/program.hpp"
#include "saturate/saturate.hpp"

namespace saturate {

int run(int argc, char** argv, const Build& build) {
  BuildInfo info = build_info;
  const auto take = [](std::string_view& ours, std::string_view theirs) {
    if (!theirs.empty()) ours = theirs;
  };
  take(info.commit, build.commit);
  take(info.build_type, build.build_type);
  take(info.cxx_compiler, build.cxx_compiler);
  take(info.cuda_compiler, build.cuda_compiler);
  take(info.cuda_architectures, build.cuda_architectures);
  return run_benchmarks(argc, argv, info);
}

}  // namespace saturate
