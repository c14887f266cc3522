#include "common/base/flags.hpp"

#include <CLI/CLI.hpp>

#include <cctype>
#include <sstream>

#include "common/base/build_info.hpp"
#include "common/base/filter.hpp"
#include "common/base/terminal.hpp"

namespace saturate {
namespace {

Flags::Read naming(const std::string& name, const Flags::Read& read) {
  if (!name.starts_with('-')) return read;
  return [name, read](const std::string& value) {
    try {
      read(value);
    } catch (const UsageError& error) {
      throw UsageError("{}: {}", name, error.what());
    }
  };
}

/// CLI11 wants the arguments last first, and would take the one after "--flag=" for its value.
std::vector<std::string> for_cli11(const std::vector<std::string>& arguments) {
  std::vector<std::string> result;
  for (const std::string& argument : arguments) {
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      result.push_back(argument.substr(0, argument.size() - 1));
      result.emplace_back();
    } else {
      result.push_back(argument);
    }
  }
  std::ranges::reverse(result);
  return result;
}

}  // namespace

std::vector<std::string_view> values_in(const std::string& list) {
  // "1,5GiB" and "1,024" would pass for two values.
  if (Filter("(^|[,:]) *[0-9]{1,3},(0[0-9]{2} *(,|$)|[0-9.]+ *[A-Za-z])").matches(list)) {
    throw UsageError(
        "a comma in '{}' could be within one value or between two: write numbers with a point and "
        "no commas, and give each value its unit",
        list);
  }
  const std::vector<std::string_view> values = split(list, ',');
  return values.empty() ? std::vector<std::string_view>(1) : values;
}

Flags::Flags(const std::string& program, const std::string& purpose, const std::string& footer)
    : app_(std::make_unique<CLI::App>(purpose, program)) {
  app_->set_version_flag("--version",
                         fmt::format("{} {} ({})", program, build_info.version, build_info.commit));
  app_->footer(footer);
}

Flags::~Flags() = default;

void Flags::value(const std::string& name, const char* form, const char* help, const Read& read) {
  finish(app_->add_option_function<std::string>(name, naming(name, read), help))
      ->type_name(form)
      ->take_last();
}

void Flags::repeated(const std::string& name, const char* form, const char* help,
                     const Read& read) {
  const auto read_all = [read = naming(name, read)](const std::vector<std::string>& values) {
    for (const std::string& value : values) read(value);
  };
  finish(app_->add_option_function<std::vector<std::string>>(name, read_all, help))
      ->type_name(form);
}

void Flags::list(const std::string& name, const char* form, const char* help, const Read& read) {
  repeated(name, form, help, [read](const std::string& text) {
    for (const std::string_view value : values_in(text)) read(std::string(value));
  });
}

void Flags::toggle(const std::string& name, const char* help, bool& value) {
  finish(app_->add_flag(name, value, std::string(help)))->take_last();
}

bool Flags::parse(const std::vector<std::string>& arguments) {
  try {
    app_->parse(for_cli11(arguments));
    return true;
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app_->exit(request, answer);
    print(answer.str());
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError("{} (see --help)", error.what());
  }
}

CLI::Option* Flags::finish(CLI::Option* option) {
  std::string variable = option->get_single_name();
  for (char& c : variable) c = static_cast<char>(std::toupper(c));
  if (variable.starts_with("BENCHMARK_")) option->envname(variable);
  return option->group(heading_);
}

}  // namespace saturate
