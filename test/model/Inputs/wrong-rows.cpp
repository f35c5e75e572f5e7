namespace jobs {
inline namespace v1 {
template <typename T> struct Base {
  void wait();
};
template <typename T> struct Pool : Base<T> {
  Pool(int Size);
};
struct Idle {};
enum class Mode { Fast };
void spawn(int Priority, void (*Body)());
void tooShort(int Only);
void otherArity(int Only);
} // namespace v1
} // namespace jobs
