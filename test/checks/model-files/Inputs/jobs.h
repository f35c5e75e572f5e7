#include <functional>

namespace jobs {
class Batch {
public:
  void add(std::function<void()> body);
  void finish();
};
void for_range(int begin, int end, std::function<void(int)> body);
void download(const char *url, int timeout_ms);
} // namespace jobs
