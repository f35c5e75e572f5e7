version: 1
library: jobs
namespaces: [jobs]
functions:
  - {names: [jobs::for_range], role: parallel-for, first: 1, last: 2}
  - {classes: [jobs::Batch], names: [add], role: fork}
  - {classes: [jobs::Batch], names: [finish], role: join}
  - {names: [jobs::download], role: blocking, blocks: http, timeout: 2}
