#include "tests/support/shell.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/units.hpp"

namespace saturate::test {

std::filesystem::path tests_folder() {
  return std::filesystem::canonical("/proc/self/exe").parent_path();
}

Outcome shell(const std::string& command, const Folder& folder) {
  const Folder streams;
  const std::filesystem::path tests = tests_folder();
  const std::string script =
      R"(exec >"$1/out" 2>"$1/err"; cd "$2"; PATH="$3:$3/../bin:$PATH"; )" + command;
  // Not posix_spawn, whose child starts with this process's record of memory use.
  const pid_t child = fork();
  if (child == 0) {
    execlp("bash", "bash", "-c", script.c_str(), "bash", streams.path().c_str(),
           folder.path().c_str(), tests.c_str(), nullptr);
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) throw std::runtime_error("no shell");
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), streams.read("out"),
          streams.read("err"), static_cast<std::size_t>(usage.ru_maxrss) * KiB};
}

}  // namespace saturate::test
