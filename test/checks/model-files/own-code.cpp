// Rows hold for a project's own code, however it is declared.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture %s \
// RUN:   '--config={CheckOptions: {forkjoin.ModelFiles: %S/Inputs/own-pool.yaml}}'

template <class Body> static void spread(int first, int last, Body body) {
  while (first < last)
    body(first++);
}

struct Tally {
  long count;
  void bump();
};

thread_local int Lane;

long templates(long *partial, Tally &tally) {
  long sum = 0;
  spread(0, 99, [&](int i) { sum += i; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'sum'
  spread(0, 99, [&](int i) {
    partial[Lane] += i;
    tally.bump();
  });
  return sum;
}

void visit(int threads, void (*body)(void *, long, int), void *context, long count);

struct Survey {
  long total, by_lane[8], *by_item;
};

static void apart(void *context, long item, int lane) {
  Survey *survey = static_cast<Survey *>(context);
  survey->by_lane[lane] += item;
  survey->by_item[item] += lane;
}

static void together(void *context, long item, int) {
  static_cast<Survey *>(context)->total += item;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}total'
}

void callbacks(Survey *survey) {
  visit(8, apart, survey, 100);
  visit(8, together, survey, 100);
}

struct Answer {};
struct Crew {
  ~Crew();
  template <class Body> void add(Body) {}
  template <class Body> Answer ask(Body) { return {}; }
};
struct Gang {
  ~Gang();
  template <class Body> void add(Body) {}
};

int destructors() {
  int first = 0, second = 0, third = 0, early = 0;
  {
    Crew crew;
    Gang gang;
    crew.add([&] { first = 1; });
    crew.ask([&] { second = 1; });
    gang.add([&] { third = 1; });
    crew.add([&] { early = 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'early'
    ++early;
  }
  return first + second + third;
}
