// Each line is an argument, and a quantity.

#include <algorithm>

#include "common/base/text.hpp"
#include "common/harness/ceiling.hpp"
#include "common/harness/plan.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/machines.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::fuzz {

void take(std::string_view input) {
  // No argument can hold a NUL, and repeats of repeats only find the C library's regcomp slow.
  if (input.find_first_of(std::string_view("\0{\\", 3)) != input.npos ||
      std::ranges::count(input, '+') + std::ranges::count(input, '*') +
              std::ranges::count(input, '?') >
          4)
    return;
  const std::vector<std::string_view> lines = split(input, '\n');
  const std::vector<std::string> arguments(lines.begin(), lines.end());
  for (const std::string& argument : arguments) {
    const std::string value = argument.substr(argument.find('=') + 1);
    attempt([&] { return parse_flop_rate(value); });
    attempt([&] { return parse_duration(value); });
    attempt([&] {
      const std::size_t size = parse_size(value);
      if (parse_size(exact_bytes(size)) != size) std::abort();
    });
  }
  attempt([&] { return compare::parse_options(arguments); });
  static const Machine machine = test::made_up_gpu_machine();
  if (const auto options = parse_options(arguments)) {
    const std::vector<Group> plan = make_plan(options->selection, machine);
    std::vector<Record> planned;
    for (const auto& [name, group, variant] : rows_of(plan))
      planned.push_back(blank_record(*variant, group->axes, machine));
    for (const Requirement& requirement : options->requirements) requirement.check_against(planned);
  }
}

}  // namespace saturate::fuzz
