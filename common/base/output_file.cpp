#include "common/base/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "common/base/descriptor.hpp"
#include "common/base/error.hpp"

namespace saturate {
namespace {

namespace fs = std::filesystem;

void require(bool success) {
  if (!success) throw std::system_error(errno, std::generic_category());
}

/// A file that is open for writing.
class File {
 public:
  File(const fs::path& path, int flags) : file_(opened(path, flags), path.string()) {}

  void write(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t written = ::write(file_.number(), text.data(), text.size());
      require(written >= 0);
      text.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  /// With the permissions of `model`, if that exists, and all the way to the disk.
  void write_like(const fs::path& model, std::string_view text) const {
    if (fs::exists(model))
      require(fchmod(file_.number(), static_cast<mode_t>(fs::status(model).permissions())) == 0);
    write(text);
    require(fsync(file_.number()) == 0);
  }

  void give_name(const fs::path& path) const {
    const std::string self = fmt::format("/proc/self/fd/{}", file_.number());
    require(linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0);
  }

 private:
  static int opened(const fs::path& path, int flags) {
    const int number = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
    require(number >= 0);
    return number;
  }

  Descriptor file_;
};

/// A new file in the target's folder, which is gone again unless it has been renamed.
struct Draft {
  explicit Draft(fs::path of)
      : target(std::move(of)),
        path(target.parent_path() / fmt::format(".saturate-{:08x}.tmp", std::random_device()())) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path.c_str()); }

  void write(std::string_view text) const {
    try {
      // Without a name until it is whole, so that even SIGKILL leaves nothing behind.
      const File file(path.parent_path(), O_TMPFILE);
      file.write_like(target, text);
      file.give_name(path);
    } catch (const std::system_error&) {
      File(path, O_CREAT | O_EXCL).write_like(target, text);  // NFS, for one, has no such files
    }
  }

  fs::path target;
  fs::path path;
};

/// /dev/stdout and /dev/fd/3 lead to what the shell has opened, perhaps to append to it.
bool names_a_descriptor(const fs::path& path) {
  return fs::is_symlink(path) && fs::canonical(path.parent_path()).string().starts_with("/proc/");
}

[[noreturn]] void cannot_write(const std::string& name, const std::system_error& error) {
  throw UsageError("cannot write '{}': {}", name, error.code().message());
}

}  // namespace

OutputFile::OutputFile(std::string name) : name_(std::move(name)) {
  try {
    target_ = fs::absolute(name_);
    const fs::file_status status = fs::status(target_);  // throws on a loop of links
    while (fs::is_symlink(target_) && !names_a_descriptor(target_)) {
      target_ = target_.parent_path() / fs::read_symlink(target_);
    }
    if (fs::is_directory(status)) throw std::system_error(EISDIR, std::generic_category());
    if (fs::exists(status)) require(access(target_.c_str(), W_OK) == 0);
    in_place_ = fs::is_other(status) || names_a_descriptor(target_);
    if (!in_place_) Draft(target_).write("\n");  // a full disk still takes an empty file
  } catch (const std::system_error& error) {
    cannot_write(name_, error);
  }
}

void OutputFile::replace_with(std::string_view text) const {
  try {
    if (in_place_) return File(target_, O_APPEND).write(text);
    const Draft draft(target_);
    draft.write(text);
    fs::rename(draft.path, target_);
  } catch (const std::system_error& error) {
    cannot_write(name_, error);
  }
}

}  // namespace saturate
