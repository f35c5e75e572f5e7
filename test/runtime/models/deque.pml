/* The biased deque of deque.hpp and deque.cpp: one owner and two thieves.
 *
 * Claim: each job is taken exactly once.
 *
 * The owner's unfenced stores wait in a first-in first-out buffer, as on x86.
 * Thieves use only sequentially consistent operations. Each WITHOUT_ macro
 * removes one step, and must break the claim. */

#define JOBS 3
#ifndef POPS
#define POPS 2
#endif
#define LAPS 1

/* Addresses: a ring of two slots, the ring of four that replaces it, bottom. */
#define SLOT(size, index) ((size) - 2 + (index) % (size))
#define BOTTOM 6
byte memory[7];
byte owner_view[7];
chan store_buffer = [4] of { byte, byte };
hidden byte address, value;

/* top and mode are one word. */
mtype = { biased, revoking, shared };
byte top = 1;
mtype mode = shared;
byte ring = 2;

bit taken[JOBS + 1];
byte pushed;

inline store(where, what) {
  atomic { store_buffer ! where, what; owner_view[where] = what }
}

inline drain() {
  do
  :: nempty(store_buffer) -> store_buffer ? address, value; memory[address] = value
  :: empty(store_buffer) -> break
  od;
  skip
}

inline fenced_store(where, what) {
  atomic { drain(); memory[where] = what; owner_view[where] = what }
}

inline load_top() { atomic { t = top; m = mode } }

inline swap_top(new_top, new_mode) {
  atomic {
    won = (top == t && mode == m);
    if
    :: won -> top = new_top; mode = new_mode
    :: else
    fi
  }
}

inline take(job) { atomic { assert(job != 0 && !taken[job]); taken[job] = 1 } }

inline push() {
  pushed++;
  store(SLOT(ring, owner_view[BOTTOM]), pushed);
  store(BOTTOM, owner_view[BOTTOM] + 1);
  /* make_room */
  t = top;
  if
  :: ring == 2 && owner_view[BOTTOM] - t == 2 ->
#ifndef WITHOUT_COPY_ON_GROWTH
    store(SLOT(4, t), owner_view[SLOT(2, t)]);
#endif
    store(SLOT(4, t + 1), owner_view[SLOT(2, t + 1)]);
    atomic { drain(); ring = 4 }
  :: else
  fi
}

inline finish_pop() {
#ifndef WITHOUT_FENCE_IN_SHARED_POP
  fenced_store(BOTTOM, b);
#endif
  load_top();
  if
  :: m == revoking -> swap_top(t, shared); load_top()
  :: else
  fi;
  if
  :: b > t -> take(job)
  :: else ->
    if
    :: b == t ->
#ifdef WITHOUT_RACE_FOR_LAST_JOB
      won = true; top = t + 1;
#else
      swap_top(t + 1, m);
#endif
      if
      :: won -> take(job); t++
      :: else
      fi
    :: else
    fi;
    store(BOTTOM, b + 1)
  fi
}

inline try_bias() {
#ifdef WITHOUT_LAP_ON_BIAS
  b = 0;
#else
  b = ring;
#endif
  atomic { drain() }; /* A compare-exchange is a fence. */
  swap_top(t + b, biased);
  if
  :: won -> fenced_store(BOTTOM, owner_view[BOTTOM] + b)
  :: else
  fi
}

inline pop() {
  atomic { b = owner_view[BOTTOM] - 1; job = owner_view[SLOT(ring, b)] };
  store(BOTTOM, b);
  load_top();
  if
  :: m == biased && b >= t -> take(job)
  :: else ->
    finish_pop();
    if
    :: laps < LAPS -> laps++; try_bias()
    :: skip
    fi
  fi
}

proctype owner() {
  byte b, t, job, pops, laps;
  mtype m;
  bool won;
  do
  :: atomic { b = 0; t = 0; job = 0; m = 0; won = 0 };
    if
    :: pushed < JOBS -> push()
    :: pops < POPS -> pops++; pop()
    :: break
    fi
  od;
  atomic { drain() }
}

inline revoke_bias() {
  if
  :: m == biased -> swap_top(t, revoking)
  :: else -> won = true
  fi;
  if
  :: won ->
    m = revoking;
#ifndef WITHOUT_PROCESS_BARRIER
    atomic { drain() };
#endif
    swap_top(t, shared)
  :: else
  fi
}

proctype thief() {
  byte t, size, job;
  mtype m;
  bool won;
  load_top();
#ifndef WITHOUT_REVOCATION
  if
  :: m != shared && t < memory[BOTTOM] -> revoke_bias(); load_top()
  :: else
  fi;
  if
  :: m != shared -> goto done
  :: else
  fi;
#endif
  if
  :: t < memory[BOTTOM] ->
    size = ring;
    job = memory[SLOT(size, t)];
    swap_top(t + 1, m);
    if
    :: won -> take(job)
    :: else
    fi
  :: else
  fi;
done:
  atomic { t = 0; size = 0; job = 0; m = 0; won = 0 }
}

active proctype hardware() {
end:
  do
  :: atomic { store_buffer ? address, value; memory[address] = value }
  od
}

init {
  byte i;
  atomic {
    memory[BOTTOM] = 1;
    owner_view[BOTTOM] = 1;
    if
    :: mode = shared
    :: mode = biased
    fi;
    run owner(); run thief(); run thief()
  };
  _nr_pr == 2;
  atomic {
    /* What is left in the deque is exactly what nobody took. */
    for (i : top .. memory[BOTTOM] - 1) { take(memory[SLOT(ring, i)]) };
    for (i : 1 .. pushed) { assert(taken[i]) };
    skip
  }
}
