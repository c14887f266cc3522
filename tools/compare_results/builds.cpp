#include "tools/compare_results/builds.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <chrono>
#include <fstream>
#include <map>
#include <thread>

#include "common/base/interrupt.hpp"
#include "common/base/terminal.hpp"
#include "common/base/text.hpp"
#include "tools/compare_results/libraries.hpp"

namespace saturate::compare {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kept_builds = 8;
constexpr std::size_t shown_lines = 60;

fs::path make_cache(const std::string& chosen) {
  const auto variable = [](const char* name) { return fs::path(environment(name)); };
  fs::path cache = chosen;
  if (cache.empty() && !variable("XDG_CACHE_HOME").empty()) {
    cache = variable("XDG_CACHE_HOME") / "saturate";
  }
  if (cache.empty() && !variable("HOME").empty()) cache = variable("HOME") / ".cache/saturate";
  if (cache.empty()) throw UsageError("there is no HOME to keep builds in; give --cache=DIR");
  // A name of our own, because old builds are deleted from here.
  cache = fs::absolute(cache) / "compare_results-builds";
  std::error_code error;
  fs::create_directories(cache, error);
  if (error) throw UsageError("cannot keep builds in '{}': {}", cache.string(), error.message());
  std::ofstream(cache / ".gitignore") << "*\n";  // in case it is within the checkout
  return cache;
}

/// It exists while the slot holds a whole build, and its time is that of the last use.
fs::path stamp_of(const fs::path& slot) { return slot / ".git/built"; }

}  // namespace

Builds::Builds(Repository repository, Recipe recipe)
    : repository_(std::move(repository)),
      recipe_(std::move(recipe)),
      folder_(make_cache(recipe_.cache)),
      lock_(open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
            "the lock in " + folder_.string()) {
  if (fs::path(recipe_.executable).is_absolute()) {
    throw UsageError("--executable: give its path from the root of the repository");
  }
  for (bool said = false; flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
    if (!std::exchange(said, true)) say("waiting for another comparison that uses the same cache");
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    throw_if_interrupted();
  }
}

Executable Builds::executable_of(const std::optional<std::string>& commit,
                                 const std::string& name) const {
  const std::string identity = repository_.root().string() + '\0' + recipe_.command;
  const fs::path slot = folder_ / fmt::format("{}-{:016x}", commit.value_or("working-tree"),
                                              std::hash<std::string>()(identity));
  if (!fs::exists(stamp_of(slot))) fs::remove_all(slot);
  if (!commit || !fs::exists(slot / recipe_.executable)) build(slot, commit, name);
  fs::last_write_time(stamp_of(slot), fs::file_time_type::clock::now());
  evict();
  return {name, slot / recipe_.executable, with_own_libraries(slot)};
}

void Builds::build(const fs::path& slot, const std::optional<std::string>& commit,
                   const std::string& name) const {
  say("building " + name);
  const bool built_before = fs::remove(stamp_of(slot));
  Ending ending;
  try {
    commit ? repository_.check_out(*commit, slot) : repository_.copy_working_tree(slot);
    ending =
        execute({.words = {"sh", "-c", recipe_.command}, .folder = slot, .merge_output = true});
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(slot, ignored);
    throw;
  }
  const bool made = ending.succeeded() && fs::is_regular_file(slot / recipe_.executable);
  // After a typing error in the working tree, its next build should not start from nothing.
  if (made || built_before) {
    std::ofstream(stamp_of(slot)) << recipe_.command << '\n';
  } else {
    fs::remove_all(slot);
  }
  if (made) return;
  if (!ending.succeeded())
    throw UsageError("the build of {} {}", name, ending.explained(shown_lines));
  throw UsageError("the build of {} made no '{}'; name what it makes with --executable", name,
                   recipe_.executable);
}

void Builds::evict() const {
  std::multimap<fs::file_time_type, fs::path> slots;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    std::error_code unfinished;  // which gives the earliest time
    if (entry.is_directory())
      slots.emplace(fs::last_write_time(stamp_of(entry), unfinished), entry);
  }
  for (; slots.size() > kept_builds; slots.erase(slots.begin()))
    fs::remove_all(slots.begin()->second);
}

}  // namespace saturate::compare
