#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

struct hwloc_topology;
struct hwloc_bitmap_s;

namespace saturate {

inline constexpr std::size_t cache_line = 64;

/// Data this many times the size of the last cache gains little from it.
inline constexpr std::size_t cache_multiple = 4;

struct Sockets {
  int usable;  // those in the affinity mask
  int installed;
  int cpus = 0;  // in the affinity mask
};

struct CacheLevel {
  int level;
  std::size_t bytes;     // of all its instances together
  std::size_t capacity;  // the data that it and the levels before it can hold
};

/// The CPUs and caches that this process may use.
class Topology {
 public:
  /// This machine, or the one that an hwloc synthetic description gives.
  explicit Topology(const std::string& synthetic = {});

  /// On a NUMA node, if one is given and has usable CPUs; else on the whole machine.
  [[nodiscard]] int cpu_count(std::optional<unsigned> numa_node = {}) const;
  [[nodiscard]] int core_count() const;
  [[nodiscard]] Sockets sockets() const;

  /// Whether it may use every core of the sockets that it may use at all.
  [[nodiscard]] bool has_all_cores() const;
  /// Whether that NUMA node has CPUs, but none that it may use.
  [[nodiscard]] bool is_far(unsigned numa_node) const;

  /// The NUMA nodes with usable CPUs. Of several that have the same CPUs, the first.
  [[nodiscard]] std::vector<unsigned> cpu_nodes() const;
  /// The NUMA nodes whose memory this process may use.
  [[nodiscard]] std::vector<unsigned> memory_nodes() const;

  /// A CPU for each thread, as far apart as they can be: sockets, then caches, then cores.
  [[nodiscard]] std::vector<unsigned> spread(int threads,
                                             std::optional<unsigned> numa_node = {}) const;

  /// The data caches that those CPUs reach, from L1 outwards.
  [[nodiscard]] std::vector<CacheLevel> caches(std::span<const unsigned> cpus) const;

  /// Has pages that are still untouched placed on a NUMA node, as far as the system lets them.
  void prefer_node(std::span<std::byte> pages, unsigned numa_node) const;

  /// Whether pages that have been touched are all on a NUMA node, as far as the system tells.
  [[nodiscard]] bool is_on_node(std::span<const std::byte> pages, unsigned numa_node) const;

  /// Keeps the calling thread on one CPU, or among several, for as long as it lives.
  class Pin {
   public:
    Pin(const Topology& topology, std::span<const unsigned> cpus);
    Pin(const Topology& topology, unsigned cpu) : Pin(topology, std::span(&cpu, 1)) {}
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    ~Pin();

   private:
    hwloc_topology* topology_;
    std::shared_ptr<hwloc_bitmap_s> previous_;
  };

  /// Moves the calling thread to those CPUs for good.
  void pin(std::span<const unsigned> cpus) const;

 private:
  std::shared_ptr<hwloc_topology> topology_;
  std::shared_ptr<hwloc_topology> whole_;  // with what the affinity mask leaves out
};

}  // namespace saturate
