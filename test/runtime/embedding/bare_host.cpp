// A host that knows nothing of fj, so that the runtime's state and its workers'
// code are in the first plugin that it opens and closes.
//
// usage: bare-host [--namespace] PLUGIN...
#include "load.hpp"

#include <span>
#include <string_view>

int main(int argc, char **argv) {
  if (argc == 3 && argv[1] == std::string_view("--namespace")) {
    const std::string path = std::string("./") + argv[2] + ".so";
    return dlmopen(LM_ID_NEWLM, path.c_str(), RTLD_NOW) == nullptr;
  }
  for (int round = 0; round < 10; ++round)
    for (const char *name : std::span(argv + 1, argv + argc)) {
      void *const handle = open_plugin(name);
      const long sum_at_load = *static_cast<const long *>(exports_of(handle));
      if (sum_at_load != 4950 || dlclose(handle) != 0)
        return EXIT_FAILURE;
    }
}
