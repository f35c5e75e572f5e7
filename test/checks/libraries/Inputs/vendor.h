// Stands for a library that has no table.
#pragma clang system_header

namespace vendor {
class Grid {
public:
  struct Row {
    Row &operator=(double Value);
    double &operator[](int Column);
  };
  double &operator()(int Row, int Column);
  double operator()(int Row, int Column) const;
  Row row(int Index);
  int width() const;
  double &scale() { return Scale; }
  long &next();

private:
  double *Cells, Scale;
};

class Handle {
public:
  float &operator[](long Index) const;
};

template <class T> class ThreadLocalArray {
public:
  T &operator[](int Index);
};

class Mutex;
template <class M> class scoped_lock {
public:
  explicit scoped_lock(M &Held);
  ~scoped_lock();
};

struct Autolock {
  explicit Autolock(Mutex &Held);
  ~Autolock();
};

struct Formula {
  Formula operator=(int Value) const;
};
extern const Formula Result;
extern Formula Last;

extern int Verbosity;
bool isEnabled(const char *Module, int *Level);
bool parse(const char *Text, int *Result);
void measure(int Item, double &Size);
void atomic_max(int Value, int &Target);
template <class T> void inspect(T &Value);
} // namespace vendor

extern "C" void scale_(int *Count, double *Factor);
extern "C" void counter_add(int *Target, int Amount);
