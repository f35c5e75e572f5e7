version: 1
library: overrides
functions:
  - {names: [usleep], role: none}
