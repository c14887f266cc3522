#include "common/analysis/verdicts/commits.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "common/analysis/collection.hpp"
#include "common/record/commit_order.hpp"

namespace saturate::compare {
namespace {

bool names_its_code(const Run& file) {
  return !file.commit.empty() && file.commit != "unknown" && !file.commit.ends_with("-dirty");
}

struct MachineFiles {
  std::map<std::size_t, std::vector<Run>> by_commit;  // numbered across all machines
  std::size_t nameless_commit = 0;                    // the one that is being gathered
  std::unordered_set<std::size_t> its_rows;

  [[nodiscard]] bool continues_with(const Run& file) const {
    return !its_rows.empty() && std::ranges::none_of(file.records, [&](const Record& record) {
      return its_rows.contains(record.key);
    });
  }
};

}  // namespace

std::vector<Commits> commits_by_hardware(std::vector<Run> files) {
  std::vector<MachineFiles> machines;
  std::unordered_map<std::string, std::size_t> positions;
  std::unordered_map<std::string, std::size_t> numbers;
  std::size_t count = 0;
  for (Run& file : files) {
    const auto [position, is_new] = positions.try_emplace(describe(file.hardware), machines.size());
    MachineFiles& machine = is_new ? machines.emplace_back() : machines[position->second];
    if (names_its_code(file)) {
      const auto [number, is_first] = numbers.try_emplace(version_of(file), count);
      count += is_first ? 1 : 0;
      machine.its_rows.clear();
      machine.by_commit[number->second].push_back(std::move(file));
      continue;
    }
    if (!machine.continues_with(file)) {
      machine.nameless_commit = count++;
      machine.its_rows.clear();
    }
    for (const Record& record : file.records) machine.its_rows.insert(record.key);
    machine.by_commit[machine.nameless_commit].push_back(std::move(file));
  }
  std::vector<Commits> all;
  for (MachineFiles& machine : machines) {
    Commits& commits = all.emplace_back();
    for (auto& [number, own] : machine.by_commit) {
      commits.files += own.size();
      commits.commits_since = count - 1 - number;
      commits.runs.push_back(merged(std::move(own)));
    }
  }
  return all;
}

}  // namespace saturate::compare
