#include "common/output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "common/error.hpp"

namespace saturate {
namespace {

namespace fs = std::filesystem;

void require(bool success) {
  if (!success) throw std::system_error(errno, std::generic_category());
}

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

class File {
 public:
  File(const fs::path& path, const char* mode) : file_(std::fopen(path.c_str(), mode)) {
    require(file_ != nullptr);
  }

  void write(std::string_view text) {
    require(std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size());
    require(std::fflush(file_.get()) == 0);
  }

  void sync() { require(fsync(fileno(file_.get())) == 0); }

 private:
  std::unique_ptr<std::FILE, CloseFile> file_;
};

/// A new file in the target's folder, which is gone again unless it has been renamed.
struct Draft {
  explicit Draft(const fs::path& target)
      : path(target.parent_path() / fmt::format(".saturate-{:08x}.tmp", std::random_device()())),
        file(path, "wx") {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path.c_str()); }

  fs::path path;
  File file;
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
    if (!in_place_) Draft(target_).file.write("\n");  // a full disk still takes an empty file
  } catch (const std::system_error& error) {
    cannot_write(name_, error);
  }
}

void OutputFile::replace_with(std::string_view text) const {
  try {
    if (in_place_) return File(target_, "a").write(text);
    Draft draft(target_);
    if (fs::exists(target_)) fs::permissions(draft.path, fs::status(target_).permissions());
    draft.file.write(text);
    draft.file.sync();
    fs::rename(draft.path, target_);
  } catch (const std::system_error& error) {
    cannot_write(name_, error);
  }
}

}  // namespace saturate
