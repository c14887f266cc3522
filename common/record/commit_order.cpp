#include "common/record/commit_order.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <optional>

#include "common/base/git.hpp"
#include "common/base/lists.hpp"
#include "common/base/text.hpp"

namespace saturate {
namespace {

constexpr std::size_t short_hash = 10;

/// Without "-dirty"; empty if the commit is not given as a hash.
std::string hash_of(const Run& run) {
  const std::string hash = lower_case(run.commit.substr(0, run.commit.rfind("-dirty")));
  return is_hash(hash) ? hash : "";
}

std::optional<std::time_t> time_of(const Run& run) {
  for (const char* format : {"%Y-%m-%dT%T%z", "%Y-%m-%dT%T", "%Y-%m-%d %T", "%m/%d/%y %T", "%F"}) {
    std::tm time{};
    if (strptime(run.date.c_str(), format, &time) == nullptr) continue;
    const auto offset = time.tm_gmtoff;  // which timegm resets
    return timegm(&time) - offset;
  }
  return std::nullopt;
}

/// Does nothing unless every run has a rank.
template <class Rank>
void sort_if_ranked(std::vector<Run>& runs, const Rank& rank_of) {
  std::multimap<long, Run*> ranked;
  for (Run& run : runs) {
    const std::optional<long> rank = rank_of(run);
    if (!rank) return;
    ranked.emplace(*rank, &run);
  }
  runs = mapped(ranked, [](auto& entry) { return std::move(*entry.second); });
}

}  // namespace

void sort_by_commit(std::vector<Run>& runs) {
  sort_if_ranked(runs, time_of);
  const std::vector<std::string> hashes = mapped(runs, hash_of);
  if (std::ranges::any_of(hashes, &std::string::empty)) return;
  const auto repository = Repository::around(".");
  if (!repository) return;
  std::map<std::string, long> positions;
  for (long next = 0; const std::string& hash : repository->ancestry(hashes))
    positions[hash] = next++;
  sort_if_ranked(runs, [&](const Run& run) -> std::optional<long> {
    const auto found = positions.lower_bound(hash_of(run));
    if (found == positions.end() || !found->first.starts_with(hash_of(run))) return std::nullopt;
    return found->second;
  });
}

bool is_hash(std::string_view text) {
  return text.size() >= 7 && text.find_first_not_of("0123456789abcdefABCDEF") == text.npos;
}

std::string version_of(const Run& run) {
  if (run.commit.empty() || run.commit == "unknown") {
    return std::filesystem::path(run.path).filename();
  }
  const std::size_t length = hash_of(run).size();
  return length <= short_hash ? run.commit
                              : run.commit.substr(0, short_hash) + run.commit.substr(length);
}

}  // namespace saturate
