/* The sleep protocol of sleep.cpp, offers.cpp and scheduler.cpp, with two or
 * three workers.
 *
 * Claim: when nothing can move, no job waits beside a sleeper that would take
 * it. Any task may sit in a leaf for ever, so its worker is no help.
 *
 * A push waits in a store buffer until a fence, a process barrier or the
 * hardware moves it. Deques are counters, and bells are waits for a condition;
 * deque.pml and latch.pml cover those. A look at a set of workers is one step.
 * `state` says which set a worker is in; a running one is in none.
 *
 * A run sets WORKERS and the budgets FORKS, JOINS, INVOKES and POSTS. Workers
 * start asleep, or each in a task if BUSY. If FENCED, no limit is ever
 * raised. If COARSE, a wake-up is one step, and a thief overlooks no job.
 * Each WITHOUT_ macro removes one step, and must break the claim. */

byte forks = FORKS, joins = JOINS, invokes = INVOKES, posts = POSTS;

mtype = { running, idle, asleep, joining, vacant };
byte jobs[3];
byte buffered[3];
byte submitted;

#ifdef BUSY
mtype state[3] = running;
bit offered[3] = 1;
#else
mtype state[3] = asleep;
bit offered[3] = 0;
#endif
bit limit[3]; /* Clear if the next push takes the slow path. */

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

/* A thief sees only the deques that are on offer, and an owner its own. */
#define SEES_FORK(who) (jobs[who] > 0 && (offered[who] || me == who))
#define SEES_WORK (SEES_FORK(0) || SEES_FORK(1) || SEES_FORK(2) || submitted > 0)

/* A thief tries one victim at a time, so it may overlook a job. */
#ifdef COARSE
#define MAY_GIVE_UP (!SEES_WORK)
#else
#define MAY_GIVE_UP true
#endif

inline take_fork() {
  if
  :: SEES_FORK(0) -> jobs[0]--
  :: SEES_FORK(1) -> jobs[1]--
  :: SEES_FORK(2) -> jobs[2]--
  fi
}

inline wake_one(forked) {
  if
  :: (ANYONE_IS(asleep) || ANYONE_IS(joining)) && !ANYONE_IS(idle) ->
    if
#ifdef COARSE
    :: atomic { ANYONE_IS(asleep) -> change_first(asleep, idle) }
#else
    :: atomic { ANYONE_IS(asleep) -> other = FIRST(asleep); state[other] = running };
      atomic { state[other] = idle; other = 0 }
#endif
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

/* Sets `found` if that deque has jobs. */
inline withdraw_offer() {
  if
  :: atomic { jobs[other] > 0 -> found = true; other = 0 }
  :: atomic { jobs[other] == 0 && !offered[other] -> other = 0 }
  :: atomic { jobs[other] == 0 && offered[other] };
    offered[other] = 0;
    if
#ifndef WITHOUT_FENCING_PUSHES
    :: atomic { limit[other] -> limit[other] = 0 };
#ifndef WITHOUT_PROCESS_BARRIER
      atomic { fence(0); fence(1); fence(2) }
#endif
#endif
    :: else
    fi;
    if
#ifndef WITHOUT_LOOK_AFTER_WITHDRAWAL
    :: jobs[other] > 0 -> atomic { offered[other] = 1; found = true; other = 0 }
#endif
    :: atomic { else -> other = 0 }
    fi
  fi
}

/* Only the holder adds to its deque, so this is one step. */
inline withdraw_own_offer() {
  fence(me); limit[me] = 0; offered[me] = offered[me] && jobs[me] > 0
}

inline last_look(takes_submitted) {
  if
#ifndef WITHOUT_LAST_LOOK
  :: atomic { takes_submitted && submitted > 0 -> found = true }
#endif
  :: else ->
    if
    :: ANYONE_IS(idle)
    :: else ->
      do
      :: atomic {
          !found && (offered[0] || offered[1] || offered[2]) ->
          other = (offered[0] -> 0 : (offered[1] -> 1 : 2))
        };
        withdraw_offer()
      :: else -> break
      od
    fi
  fi
}

inline offer() {
  if
  :: !offered[me] -> atomic { fence(me); offered[me] = 1 }; wake_one(true)
  :: else
  fi
}

/* The caller has just buffered its store to bottom. */
inline finish_push() {
  if
  :: limit[me]
  :: else ->
    atomic {
#ifndef WITHOUT_FENCE_IN_PUSH
      fence(me);
#endif
      if :: limit[me] = 1 :: skip fi
    };
    offer()
  fi
}

inline fall_asleep() {
  atomic { fence(me); limit[me] = 0; state[me] = asleep };
  last_look(true);
  if
  :: atomic { found && state[me] == asleep -> found = false; state[me] = idle }
  :: atomic { found && state[me] != asleep -> found = false };
#ifndef WITHOUT_WAKE_IF_BORROWED
    wake_one(true)
#endif
  :: else
  fi
}

/* One sleep in help_until. The join may end at any time, or never. */
inline join() {
  atomic { joins > 0 -> joins--; withdraw_own_offer(); state[me] = joining };
  last_look(false);
  if
  :: atomic { found -> found = false; owes = true; state[me] = running }
  :: else ->
    if
    :: skip; state[me] == running /* Only a wake-up ends this sleep. */
    :: skip
    fi;
    atomic { owes = state[me] == running; state[me] = running }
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
#ifdef FENCED
  :: atomic { forks > 0 -> forks--; jobs[me]++ }; offer()
#else
  :: atomic { forks > 0 -> forks--; buffered[me]++ }; finish_push()
#endif
  :: join()
  :: goto in_leaf
  :: break
  od
}

proctype worker(byte me) {
  bool owes, found;
  byte other;
#ifdef BUSY
  goto in_task;
#endif
  do
  :: state[me] == idle ->
    if
    :: atomic { MAY_GIVE_UP && state[me] == idle -> state[me] = running; withdraw_own_offer() };
      fall_asleep()
    :: atomic { SEES_WORK && state[me] == idle -> state[me] = running; owes = true };
      do
      :: atomic { SEES_WORK -> if :: take_fork() :: submitted > 0 -> submitted-- fi };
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
      :: MAY_GIVE_UP -> break
      od;
      atomic { fence(me); limit[me] = 0; state[me] = idle; owes = false }
    :: else
    fi
  od;
in_leaf:
  false
}

/* A thread outside the pool that borrows a worker, as pool::invoke does. */
proctype caller() {
  bool owes, found;
  byte me, other;
  do
  :: if
    :: atomic {
        invokes > 0 && ANYONE_IS(asleep) ->
        invokes--; me = FIRST(asleep); state[me] = running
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
    fall_asleep()
  od;
in_leaf:
  false
}

proctype poster() {
  byte other;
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
