#include "common/base/process.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <span>
#include <thread>

#include "common/base/interrupt.hpp"
#include "common/base/text.hpp"
#include "common/base/thread_times.hpp"

namespace saturate {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// For a build tool to stop the jobs that it runs in groups of their own, as Ninja does.
constexpr auto grace = 2s;

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  return {Descriptor(ends[0], "a socket"), Descriptor(ends[1], "a socket")};
}

std::pair<Descriptor, Descriptor> writer_and_reader() {
  std::array ends{-1, -1};
  const bool made = pipe2(ends.data(), O_CLOEXEC) == 0;
  return {Descriptor(made ? ends[1] : -1, "a pipe"), Descriptor(ends[0], "a pipe")};
}

/// Has the system kill the caller's whole group, stopped or not, when the pipe loses its writer.
/// That is for when we are killed and cannot clean up.
void hang_on(int lifeline) {
  const int inherited = fcntl(lifeline, F_DUPFD, Process::socket + 1);
  fcntl(inherited, F_SETOWN, -getpid());
  fcntl(inherited, F_SETSIG, SIGKILL);
  fcntl(inherited, F_SETFL, O_ASYNC);
}

Seconds seconds_of(timeval time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

/// Not a pipe, which would have to be drained while a benchmark wants the CPUs to itself.
Descriptor file_in_memory() { return {memfd_create("output", MFD_CLOEXEC), "a file in memory"}; }

std::string contents(const Descriptor& file) {
  std::string text;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0;
       (size = pread(file.number(), piece.data(), piece.size(), std::ssize(text))) > 0;) {
    text.append(piece.data(), static_cast<std::size_t>(size));
  }
  return text;
}

/// `streams` become descriptors 1, 2 and 3. The caller has one thread, so this may allocate.
[[noreturn]] void become(const Command& command, std::array<int, 3> streams, int lifeline) {
  setpgid(0, 0);
  hang_on(lifeline);
  for (int& stream : streams) stream = fcntl(stream, F_DUPFD_CLOEXEC, Process::socket + 1);
  for (int target = 1; const int stream : streams) dup2(stream, target++);
  close(STDIN_FILENO);
  open("/dev/null", O_RDONLY);
  for (const auto& [name, value] : command.environment) setenv(name.c_str(), value.c_str(), 1);
  std::vector<char*> words;
  words.reserve(command.words.size() + 1);
  for (const std::string& word : command.words) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  if (command.folder.empty() || chdir(command.folder.c_str()) == 0) execvp(words[0], words.data());
  dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], std::strerror(errno));
  _exit(127);
}

/// Whether there is something to read, or the other end has closed, within a short while.
bool stirs(const Descriptor& socket) {
  pollfd request{.fd = socket.number(), .events = POLLIN};
  const bool ready = poll(&request, 1, 100) > 0;
  throw_if_interrupted();
  return ready;
}

}  // namespace

std::string Ending::explained(std::size_t lines) const {
  const std::vector<std::string_view> all = split(trimmed(err), '\n');
  if (all.empty()) return failure;
  return fmt::format("{}:{}{}", failure, lines == 1 ? ' ' : '\n',
                     fmt::join(std::span(all).last(std::min(lines, all.size())), "\n"));
}

Process::Process(const Command& command) : Process(command, socket_pair(), writer_and_reader()) {}

Process::Process(const Command& command, Ends sockets, Ends lifeline)
    : socket_(std::move(sockets.first)),
      lifeline_(std::move(lifeline.first)),
      out_(file_in_memory()),
      err_(file_in_memory()) {
  std::signal(SIGCHLD, SIG_DFL);  // if our parent had it ignored, no status could be read
  start_ = Clock::now();
  id_ = fork();
  if (id_ < 0) throw UsageError("cannot start a process: {}", std::strerror(errno));
  if (id_ == 0) {
    become(command,
           {(command.merge_output ? err_ : out_).number(), err_.number(), sockets.second.number()},
           lifeline.second.number());
  }
  setpgid(id_, id_);  // on both sides, since either may run first
}

void Process::pause() const {
  kill(-id_, SIGSTOP);
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(id_), &info, WSTOPPED | WEXITED | WNOWAIT);
}

void Process::resume() const { kill(-id_, SIGCONT); }

std::optional<std::string> Process::receive(Seconds timeout) {
  for (const auto start = Clock::now(); Clock::now() - start < timeout;) {
    if (stirs(socket_)) return Channel(socket_.number()).receive();
    if (has_exited()) return std::nullopt;
  }
  waited_in_vain_ = timeout;
  return std::nullopt;
}

Ending Process::wait(Seconds timeout) {
  // We may wake some time after it has exited, which is no pause of its own.
  std::optional<ThreadTimes> ours_before;
  for (const auto start = Clock::now(); !waited_in_vain_ && !has_exited();) {
    ours_before = read_thread_times(own_thread);
    // The socket closes a moment before the process has exited.
    if (stirs(socket_)) std::this_thread::sleep_for(50us);
    if (Clock::now() - start > timeout) waited_in_vain_ = timeout;
  }
  const Seconds lifetime = Clock::now() - start_;
  const std::optional<ThreadTimes> ours = read_thread_times(own_thread);
  const std::optional<ThreadTimes> first = read_thread_times(fmt::format("/proc/{}", id_));
  rusage usage{};
  const int status = end_group(&usage);
  Ending ending{.out = contents(out_), .err = contents(err_)};
  if (first && ours && ours_before) {
    const Seconds blocked =
        lifetime - (ours->waiting - ours_before->waiting) - first->running - first->waiting;
    const Seconds others = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime) - first->running;
    ending.own_pauses = std::max(blocked, Seconds()) + std::max(others, Seconds());
  }
  if (waited_in_vain_) {
    ending.failure = fmt::format("gave no answer in {:g} s", waited_in_vain_->count());
  } else if (WIFSIGNALED(status)) {
    ending.failure = fmt::format("ended by a signal ({})", strsignal(WTERMSIG(status)));
  } else if (WEXITSTATUS(status) != 0) {
    ending.failure = fmt::format("exited with status {}", WEXITSTATUS(status));
  }
  return ending;
}

/// Leaves it unreaped, so that its number cannot pass to another group before `end_group`.
bool Process::has_exited() const {
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT);
  return info.si_pid != 0;
}

int Process::end_group(rusage* usage) {
  int status = 0;
  if (id_ == 0) return status;
  kill(-id_, SIGTERM);
  resume();
  // The socket closes when the last descendant that inherited it is gone.
  pollfd closing{.fd = socket_.number(), .events = 0};
  poll(&closing, 1, static_cast<int>(std::chrono::milliseconds(grace).count()));
  kill(-id_, SIGKILL);
  wait4(std::exchange(id_, 0), &status, 0, usage);
  return status;
}

}  // namespace saturate
