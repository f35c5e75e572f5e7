#include "tools/driver/Patch.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace forkjoin::driver {

/// Git puts a tab after a name with a blank, and writes an odd one as C would.
static std::string unquoted(StringRef Name) {
  Name.consume_back("\t");
  if (!Name.consume_front("\"") || !Name.consume_back("\""))
    return Name.str();
  constexpr StringLiteral Letters = "abfnrtv", Controls = "\a\b\f\n\r\t\v";
  std::string Plain;
  while (!Name.empty()) {
    const bool IsEscape = Name.size() > 1 && Name.consume_front("\\");
    if (uint8_t Byte = 0;
        IsEscape && !Name.take_front(3).getAsInteger(8, Byte)) {
      Plain += static_cast<char>(Byte);
      Name = Name.substr(3);
      continue;
    }
    const size_t Letter =
        IsEscape ? Letters.find(Name.front()) : StringRef::npos;
    Plain += Letter == StringRef::npos ? Name.front() : Controls[Letter];
    Name = Name.drop_front();
  }
  return Plain;
}

std::map<std::string, std::vector<LineRange>> linesAddedBy(StringRef Patch) {
  std::map<std::string, std::vector<LineRange>> Added;
  std::string File;
  // Inside a hunk, "+++ " is an added line that starts with "++ ".
  bool IsInHeader = false;
  for (StringRef Line : split(Patch, '\n')) {
    if (Line.starts_with("diff ")) {
      IsInHeader = true;
    } else if (IsInHeader && Line.consume_front("+++ ")) {
      File = unquoted(Line);
    } else if (Line.starts_with("@@ ")) {
      // "@@ -OLD +FIRST,COUNT @@", where a count of 1 is left out.
      IsInHeader = false;
      Line = Line.split('+').second;
      LineRange Range{0, 1};
      if (!Line.consumeInteger(10, Range.First) &&
          !(Line.consume_front(",") && Line.consumeInteger(10, Range.Count)) &&
          Range.Count > 0)
        Added[File].push_back(Range);
    }
  }
  return Added;
}

} // namespace forkjoin::driver
