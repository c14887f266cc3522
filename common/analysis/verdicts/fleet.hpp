#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/analysis/verdicts/conclusion.hpp"
#include "common/record/run.hpp"

namespace saturate::compare {

/// A row in which a node falls, or may fall, below its group.
struct Shortfall {
  std::string name;
  std::string_view verdict;  // "slow", "failed", "missing", "unconfirmed" or "disturbed"
  Record own;
  Record usual;  // of the group's median node

  [[nodiscard]] std::optional<double> time_change() const;
};

struct Node {
  std::string name;
  std::string path;    // of its last file
  bool below = false;  // for certain
  std::vector<Shortfall> shortfalls;
};

struct NodeGroup {
  std::string hardware;
  std::vector<Node> nodes;
};

struct Fleet {
  double threshold;
  std::vector<NodeGroup> groups;
  Conclusion conclusion;

  [[nodiscard]] std::size_t count_below() const;
  [[nodiscard]] bool has_like_nodes() const;
};

/// A host is a node, or each of its ranks is if they measure the same rows. Throws UsageError.
[[nodiscard]] Fleet analyse_fleet(std::vector<Run> runs, const Criteria& criteria);

}  // namespace saturate::compare
