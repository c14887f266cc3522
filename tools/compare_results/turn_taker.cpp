#include "tools/compare_results/turn_taker.hpp"

#include "common/base/text.hpp"
#include "common/record/turn_protocol.hpp"

namespace saturate::compare {
namespace {

Command serving(const Invocation& invocation) {
  return invocation.with({fmt::format("{}={}", turn_protocol::flag, Process::socket)});
}

Turn sample_of(Record result, std::string_view answer) {
  if (answer.starts_with(turn_protocol::error_lead)) {
    result.error = answer.substr(turn_protocol::error_lead.size());
    return {result};
  }
  const std::vector<std::string_view> words = split(answer, ' ');
  const auto number = [&](std::size_t index) {
    return index < words.size() ? to_number<double>(words[index]) : std::nullopt;
  };
  const auto figure = [&](std::size_t index) {
    return number(index) > 0.0 ? number(index) : std::nullopt;
  };
  result.seconds = figure(0).value_or(0);
  result.bytes_per_second = figure(1);
  result.peak_bytes_per_second = figure(2);
  result.amount.bytes = result.seconds * figure(1).value_or(0);
  result.is_latency = names_a_latency(result.name);
  return {result, number(3) < 1.0 ? number(3) : std::nullopt};
}

}  // namespace

std::optional<std::size_t> TurnTaker::greet(const Invocation& invocation) {
  // A program that does not know the flag might ignore it and run all its benchmarks.
  const Ending help = execute(invocation.with({"--help"}), invocation.timeout);
  if (help.out.find(turn_protocol::flag) == std::string::npos) return std::nullopt;
  const std::string greeting =
      Process(serving(invocation)).receive(invocation.timeout).value_or("");
  const std::vector<std::string_view> words = split(greeting, ' ');
  if (words.size() != 2 || to_number<int>(words[0]) != turn_protocol::version) return std::nullopt;
  return to_number<std::size_t>(words[1]);
}

std::optional<Turn> TurnTaker::sample(const Record& listed) {
  if (const std::optional<std::string> answer = ask(listed.name)) {
    Turn sample = sample_of(listed, *answer);
    // After a CUDA error, every later row of that process could fail too.
    sample.result.error ? process_.reset() : process_->pause();
    checks_again_ = sample.waited.has_value();
    return sample;
  }
  const Ending ending = process_->wait(invocation_.timeout);
  process_.reset();
  Turn failure{listed};
  failure.result.error = "it " + (ending.succeeded() ? "ended early" : ending.explained());
  return failure;
}

std::optional<std::string> TurnTaker::check_again() {
  return checks_again_ ? sample({.name = turn_protocol::check})->result.error : std::nullopt;
}

std::optional<std::string> TurnTaker::ask(const std::string& name) {
  if (!process_) {
    process_.emplace(serving(invocation_));
    if (!process_->receive(invocation_.timeout)) return std::nullopt;
  }
  process_->send(name);
  process_->resume();
  return process_->receive(invocation_.timeout);
}

}  // namespace saturate::compare
