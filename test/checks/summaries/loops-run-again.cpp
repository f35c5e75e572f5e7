// A loop that misled itself is run again, with all of its calls.
// RUN: %check forkjoin-shared-accumulator %s

int painted;

struct Brush {
  virtual void paint() = 0;
};
struct Dry : Brush {
  void paint() override {}
};
struct Wet : Brush {
  void paint() override { ++painted; }
  // CHECK: :[[@LINE-1]]:29: warning: 'painted' is modified
};

struct Shape {
  virtual void draw(Brush &) = 0;
};
struct Dot : Shape {
  void draw(Brush &) override {}
};
struct Line : Shape {
  void draw(Brush &with) override { with.paint(); }
};

void draw_all(Shape &shape, Brush &brush, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct {
      int at;
    } pen = {i};
    while (pen.at < n) {
      shape.draw(brush);
      pen.at *= 2;
    }
  }
}
