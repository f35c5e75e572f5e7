version: 1
library: own
functions:
  - {names: [spread], role: parallel-for, first: 1, last: 2}
  - {names: [visit], role: parallel-for, body: 2, last: 4}
  - {names: [Lane], role: worker-index}
  - {classes: [Crew], names: [add, ask], role: fork}
  - {classes: [Crew], names: [destructor], role: join}
  - {classes: [Gang], names: [add], role: fork}
  - {names: [Gang::~Gang], role: join}
  - {classes: [Crew], names: [finsh, wiat], role: join}
types:
  - {names: [Tally], role: thread-safe}
  - {names: [Taly], role: thread-safe}
