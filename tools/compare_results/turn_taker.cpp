#include "tools/compare_results/turn_taker.hpp"

#include "common/text.hpp"
#include "common/turn_protocol.hpp"

namespace saturate::compare {
namespace {

Command serving(const Invocation& invocation) {
  return invocation.with({fmt::format("{}={}", turn_protocol::flag, Process::socket)});
}

Result result_of(const std::string& name, std::string_view answer) {
  if (answer.starts_with(turn_protocol::error_lead)) {
    return {.name = name, .error = std::string(answer.substr(turn_protocol::error_lead.size()))};
  }
  const std::vector<std::string_view> words = split(answer, ' ');
  const auto figure = [&](std::size_t index) {
    const auto number = index < words.size() ? to_number<double>(words[index]) : std::nullopt;
    return number > 0.0 ? number : std::nullopt;
  };
  return {.name = name,
          .seconds = figure(0).value_or(0),
          .bytes_per_second = figure(1),
          .peak_bytes_per_second = figure(2)};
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

std::optional<Result> TurnTaker::sample(const std::string& name) {
  if (const std::optional<std::string> answer = ask(name)) {
    process_->pause();
    return result_of(name, *answer);
  }
  const Ending ending = process_->wait(invocation_.timeout);
  process_.reset();
  return Result{.name = name,
                .error = "it " + (ending.succeeded() ? "ended early" : ending.explained())};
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
