#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/base/descriptor.hpp"
#include "common/base/git.hpp"
#include "tools/compare_results/executables.hpp"

namespace saturate::compare {

/// Builds of a repository's revisions, each in a checkout of its own in a cache. One comparison
/// has the cache at a time, so none removes or rebuilds what another is measuring.
class Builds {
 public:
  /// Waits for the cache. Throws UsageError.
  Builds(Repository repository, Recipe recipe);

  /// That of a commit, or else of the working tree. A build that fails throws UsageError with its
  /// output, and leaves no new checkout.
  [[nodiscard]] Executable executable_of(const std::optional<std::string>& commit,
                                         const std::string& name) const;

 private:
  void build(const std::filesystem::path& slot, const std::optional<std::string>& commit,
             const std::string& name) const;
  void evict() const;

  Repository repository_;
  Recipe recipe_;
  std::filesystem::path folder_;
  Descriptor lock_;
};

}  // namespace saturate::compare
