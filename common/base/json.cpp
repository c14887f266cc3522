#include "common/base/json.hpp"

#include <json/writer.h>

#include <sstream>

namespace saturate {

std::string json_text(const Json::Value& value) {
  Json::StreamWriterBuilder writer;
  writer["indentation"] = "  ";
  writer["enableYAMLCompatibility"] = true;  // "key": value, without a space before the colon
  writer["precision"] = 12;
  std::string text;
  std::istringstream lines(Json::writeString(writer, value));
  for (std::string line; std::getline(lines, line); text += '\n') {
    text.append(line, 0, line.find_last_not_of(' ') + 1);  // JsonCpp ends some lines in a space
  }
  return text;
}

}  // namespace saturate
