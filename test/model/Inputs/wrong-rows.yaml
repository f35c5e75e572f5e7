version: 1
library: jobs
consoles: [jobs::log]
types:
  - {names: [jobs::Pool, jobs::Poll], role: pool}
functions:
  - {names: [jobs::spawn, jobs::spwan, jobs::tooShort], role: fork, body: 2}
  - {names: [jobs::spawn, jobs::otherArity], when: {arity: 2}, role: none}
  - {names: [jobs::spawn], when: {argument: 1, is: [jobs::Mode::Fast, jobs::Mode::Slow]}, role: none}
  - {classes: [jobs::Pool, jobs::Idle], names: [wait, constructor, drain], role: join}
