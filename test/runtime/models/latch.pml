/* latch.cpp and bell.cpp: two tasks count down, and one thread blocks.
 *
 * Claim: the waiter returns, and nobody touches the latch after that. Every
 * operation is sequentially consistent. Each WITHOUT_ macro removes one step,
 * and must break the claim. */

byte count = 2;
bool ring_requested;
bool destroyed;

byte rings;
bool in_futex;

active [2] proctype task() {
  bool last;
  d_step { assert(!destroyed); count--; last = count == 0 && ring_requested };
  if
  :: last ->
#ifndef WITHOUT_RING_COUNT
    rings++;
#endif
    in_futex = false
  :: else
  fi
}

active proctype waiter() {
  byte seen;
  do
  :: seen = rings;
    if
    :: count == 0 -> break
    :: else -> ring_requested = true
    fi;
#ifndef WITHOUT_LOOK_AFTER_REQUEST
    if
    :: count == 0 -> break
    :: else
    fi;
#endif
    in_futex = rings == seen;
    !in_futex
  od;
  destroyed = true
}

init {
  timeout;
  assert(destroyed)
}
