#include "common/base/text.hpp"

#include <boost/locale/utf.hpp>

namespace saturate {

std::string well_formed(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::string result;
  for (const char *next = text.data(), *end = next + text.size(); next != end;) {
    const char* const start = next;
    const utf::code_point code = utf::utf_traits<char>::decode(next, end);
    const bool broken = code == utf::illegal || code == utf::incomplete;
    if (broken) next = start + 1;
    result += broken || code == 0xFFFE || code == 0xFFFF ? "\uFFFD" : std::string_view(start, next);
  }
  return result;
}

}  // namespace saturate
