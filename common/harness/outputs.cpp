#include "common/harness/outputs.hpp"

#include "common/base/error.hpp"
#include "common/base/terminal.hpp"

namespace saturate {

Outputs::Outputs(const Options& options, const Machine& machine)
    : machine_(machine), shown_(options.display), saved_(options.file) {
  if (!options.file_name.empty()) file_.emplace(options.file_name);
}

void Outputs::begin() {
  saved_text_ = saved_.begin(machine_);
  print(shown_.begin(machine_));
}

void Outputs::add(std::span<const Row> group) {
  rows_.insert(rows_.end(), group.begin(), group.end());
  if (file_) saved_text_ += saved_.add(group);
  show(shown_.add(group));
}

void Outputs::end(const Json::Value& context, const Conclusions& conclusions) {
  show(shown_.end(rows_, context, conclusions));
  if (file_ && !rows_.empty())
    file_->replace_with(saved_text_ + saved_.end(rows_, context, conclusions));
  if (stdout_failure_) std::rethrow_exception(stdout_failure_);
}

void Outputs::show(const std::string& text) {
  try {
    print(text);
  } catch (const UsageError&) {
    stdout_failure_ = std::current_exception();
  }
}

}  // namespace saturate
