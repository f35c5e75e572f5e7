# Many projects keep a copy among their own sources. It throws only for a malformed
# format or a failed write, so its bodies would show nothing that a caller handles.
version: 1
library: fmt
namespaces: [fmt]

functions:
  - {names: [fmt::print], when: {argument: 1, types: [std::basic_ostream]}, role: stream-io}
  - {names: [fmt::print], when: {argument: 1, types: [_IO_FILE]}, role: stream-io, blocks: file}
  - {names: [fmt::print], role: logs}
  - {names: [fmt::format_to, fmt::format_to_n], role: none, outputs: [1]}
