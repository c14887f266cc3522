#include "common/machine/system_files.hpp"

#include <fstream>
#include <sstream>

#include "common/base/text.hpp"

namespace saturate {

std::string read_text(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return std::string(trimmed(text.str()));
}

Fields read_fields(const std::filesystem::path& file, char separator) {
  Fields fields;
  std::ifstream input(file);
  for (std::string text; std::getline(input, text);) {
    const std::string_view line = text;
    if (const std::size_t at = line.find(separator); at != std::string_view::npos) {
      fields.emplace(trimmed(line.substr(0, at)), trimmed(line.substr(at + 1)));
    }
  }
  return fields;
}

}  // namespace saturate
