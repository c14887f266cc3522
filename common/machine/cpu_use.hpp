#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace saturate {

/// What the system has counted of the CPUs' time so far, none of which needs root. All are seconds.
struct CpuUse {
  double now = 0;
  double own = 0;                         // that this process has run
  double busy = 0;                        // that anything has run on the CPUs asked about
  double throttled = 0;                   // by a control group's quota
  std::map<std::string, double> waiting;  // of each of our threads, for its CPU
  std::map<unsigned, double> stolen;      // from each of the CPUs, by the hypervisor
};

[[nodiscard]] CpuUse read_cpu_use(const std::filesystem::path& root,
                                  std::span<const unsigned> cpus);

/// The time that a row has lost to others, over the spans in which it was timed.
class CpuLosses {
 public:
  void add(const CpuUse& before, const CpuUse& after);

  /// A phrase for each cause that took 5% of the time or more, and not all of it at once.
  [[nodiscard]] std::vector<std::string> causes() const;

 private:
  struct Loss {
    double seconds = 0;
    double work_hit = 0;  // in seconds, of the spans that had such a loss
    double work_spared = 0;
  };

  double seconds_ = 0;
  double others_ran_ = 0;
  Loss waiting_;
  Loss stolen_;
  Loss throttled_;
};

}  // namespace saturate
