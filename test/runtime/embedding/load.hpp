#ifndef FJ_TEST_EMBEDDING_LOAD_HPP
#define FJ_TEST_EMBEDDING_LOAD_HPP

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>

/// Opens a plugin in the working directory.
inline void *open_plugin(const std::string &name, int scope = RTLD_LOCAL) {
  void *const handle = dlopen(("./" + name + ".so").c_str(), RTLD_NOW | scope);
  if (handle == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    std::exit(EXIT_FAILURE);
  }
  return handle;
}

inline const void *exports_of(void *handle) {
  return reinterpret_cast<const void *(*)()>(
      dlsym(handle, "exported_plugin"))();
}

#endif // FJ_TEST_EMBEDDING_LOAD_HPP
