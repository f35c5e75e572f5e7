/* The sleep protocol of sleep.cpp and scheduler.cpp, with two or three workers.
 *
 * Claim: when nothing can move, no job waits beside a sleeper that would take
 * it. Any task may sit in a leaf for ever, so its worker is no help.
 *
 * A push waits in a store buffer until a fence, a process barrier or the
 * hardware moves it. Deques are counters, and bells are waits for a condition;
 * deque.pml and latch.pml cover those. A scan of the workers is one step.
 *
 * A run sets WORKERS and the budgets FORKS, JOINS, INVOKES and POSTS. Workers
 * start asleep, or each in a task if BUSY. FENCED is the path without
 * membarrier. Each WITHOUT_ macro removes one step, and must break the claim. */

byte forks = FORKS, joins = JOINS, invokes = INVOKES, posts = POSTS;

mtype = { running, idle, asleep, joining, vacant };
byte jobs[3];
byte buffered[3];
byte submitted;

#ifdef BUSY
mtype state[3] = running;
byte sleepers = 0;
bit alarm[3] = 0;
bit limit[3] = 1; /* Clear if the next push takes the slow path. */
#else
mtype state[3] = asleep;
byte sleepers = WORKERS;
bit alarm[3] = 1;
bit limit[3] = 0;
#endif

#define ANYONE_IS(s) (state[0] == s || state[1] == s || state[2] == s)
#define FIRST(s) (state[0] == s -> 0 : (state[1] == s -> 1 : 2))
#define HAS_FORKS (jobs[0] + jobs[1] + jobs[2] > 0)
#define HAS_WORK (HAS_FORKS || submitted > 0)

inline fence(who) { jobs[who] = jobs[who] + buffered[who]; buffered[who] = 0 }

/* Not state[FIRST(from)] = to: Spin could not undo that when it backtracks. */
inline change_first(from, to) {
  if
  :: FIRST(from) == 0 -> state[0] = to
  :: FIRST(from) == 1 -> state[1] = to
  :: FIRST(from) == 2 -> state[2] = to
  fi
}

inline take_fork() {
  if
  :: jobs[0] > 0 -> jobs[0]--
  :: jobs[1] > 0 -> jobs[1]--
  :: jobs[2] > 0 -> jobs[2]--
  fi
}

inline wake_one(forked) {
  if
  :: sleepers > 0 && !ANYONE_IS(idle) ->
    if
    :: atomic { ANYONE_IS(asleep) -> change_first(asleep, idle); sleepers-- }
    :: else ->
      if
#ifndef WITHOUT_WAKING_JOINERS
      :: atomic { forked && ANYONE_IS(joining) -> change_first(joining, running) }
#endif
      :: else
      fi
    fi
  :: else
  fi
}

inline set_alarms() {
  if
  :: !ANYONE_IS(idle) ->
#ifndef WITHOUT_ALARMS
    atomic { alarm[0] = 1; alarm[1] = 1; alarm[2] = 1 };
    atomic { limit[0] = 0; limit[1] = 0; limit[2] = 0 };
#endif
    if
#if !defined(FENCED) && !defined(WITHOUT_PROCESS_BARRIER)
    :: atomic { ANYONE_IS(running) -> fence(0); fence(1); fence(2) }
#endif
    :: else
    fi
  :: else
  fi
}

/* The caller has just buffered its store to bottom. */
inline finish_push() {
  if
  :: limit[me]
  :: else ->
#ifndef FENCED
    atomic { fence(me); limit[me] = 1 };
#elif !defined(WITHOUT_FENCE_IN_PUSH)
    atomic { fence(me) };
#endif
    if
    :: atomic { alarm[me] -> fence(me); alarm[me] = 0 }; wake_one(true)
    :: else
    fi
  fi
}

inline fall_asleep(from) {
  if
  :: atomic { state[me] == from -> fence(me); sleepers++; state[me] = asleep };
    set_alarms();
    if
#ifndef WITHOUT_LAST_LOOK
    :: HAS_WORK ->
      if
      :: atomic { state[me] == asleep -> state[me] = idle; sleepers-- }
      :: else ->
#ifndef WITHOUT_WAKE_IF_BORROWED
        wake_one(true)
#endif
      fi
#endif
    :: else
    fi
  :: else
  fi
}

/* One sleep in help_until. The join may end at any time, or never. */
inline join() {
  atomic { joins > 0 -> joins--; fence(me); sleepers++; state[me] = joining };
  set_alarms();
  if
  :: HAS_FORKS -> atomic { owes = true; state[me] = running; sleepers-- }
  :: else ->
    if
    :: skip; state[me] == running /* Only a wake-up ends this sleep. */
    :: skip
    fi;
    atomic { owes = state[me] == running; state[me] = running; sleepers-- }
  fi;
  if
  :: atomic { owes -> owes = false; if :: take_fork() :: skip fi };
#ifndef WITHOUT_WAKE_AFTER_JOIN
    wake_one(true)
#endif
  :: else
  fi
}

inline run_task() {
  do
  :: atomic { forks > 0 -> forks--; buffered[me]++ }; finish_push()
  :: join()
  :: goto in_leaf
  :: break
  od
}

proctype worker(byte me) {
  bool owes;
#ifdef BUSY
  goto in_task;
#endif
  do
  :: state[me] == idle ->
    if
    :: !HAS_WORK -> fall_asleep(idle)
    :: atomic { HAS_WORK && state[me] == idle -> state[me] = running; owes = true };
      do
      :: atomic { HAS_WORK -> if :: take_fork() :: submitted > 0 -> submitted-- fi };
        if
        :: atomic { owes -> owes = false };
#ifndef WITHOUT_WAKE_BY_WATCHER
          wake_one(true)
#endif
        :: else
        fi;
in_task:
        skip;
        run_task()
      :: else -> break
      od;
      atomic { fence(me); state[me] = idle; owes = false }
    :: else
    fi
  od;
in_leaf:
  false
}

/* A thread outside the pool that borrows a worker, as pool::invoke does. */
proctype caller() {
  bool owes;
  byte me;
  do
  :: if
    :: atomic {
        invokes > 0 && ANYONE_IS(asleep) ->
        invokes--; me = FIRST(asleep); state[me] = running; sleepers--
      }
    :: atomic {
        invokes > 0 && ANYONE_IS(idle) ->
        invokes--; me = FIRST(idle); state[me] = running
      };
#ifndef WITHOUT_WAKE_BY_BORROWER
      wake_one(true)
#endif
    fi;
    run_task();
    fall_asleep(running)
  od;
in_leaf:
  false
}

proctype poster() {
  do
  :: atomic { posts > 0 -> posts--; submitted++ }; wake_one(false)
  od
}

proctype hardware() {
  do
  :: atomic { buffered[0] > 0 -> fence(0) }
  :: atomic { buffered[1] > 0 -> fence(1) }
  :: atomic { buffered[2] > 0 -> fence(2) }
  od
}

init {
  atomic {
    run worker(0); run worker(1); run caller(); run poster(); run hardware();
    if
    :: WORKERS == 3 -> run worker(2)
    :: else -> state[2] = vacant
    fi
  };
  timeout;
  assert(!(HAS_WORK && ANYONE_IS(asleep)) && !(HAS_FORKS && ANYONE_IS(joining)))
}
