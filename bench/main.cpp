#include "common/harness/program.hpp"

int main(int argc, char** argv) {
  return saturate::run_benchmarks(argc, argv, saturate::build_info);
}
