/* task_set.hpp: the maker of a group pops its task and finishes the latch with
 * a plain store, which waits in a store buffer, while another thread waits.
 *
 * Claim: that thread returns. Bells are as in latch.pml. Each WITHOUT_ macro
 * removes one step, and must break the claim. */

bool pending = true;
bool buffered;
bool announced;
bool returned;

byte rings;
bool in_futex;

inline fence() { pending = pending && !buffered; buffered = false }

active proctype maker() {
  buffered = true;
  if
  :: announced -> atomic { fence(); rings++ }; in_futex = false
  :: else
  fi
}

active proctype hardware() { atomic { buffered -> fence() } }

active proctype waiter() {
  byte seen;
#ifndef WITHOUT_ANNOUNCEMENT
  announced = true;
#endif
#ifndef WITHOUT_PROCESS_BARRIER
  atomic { fence() };
#endif
  do
  :: seen = rings;
    if
    :: !pending -> break
    :: else
    fi;
    in_futex = rings == seen;
    !in_futex
  od;
  returned = true
}

init {
  timeout;
  assert(returned)
}
