set(libraries forkjoin-rules forkjoin-discipline forkjoin-races forkjoin-trace forkjoin-summary
  forkjoin-pools forkjoin-symbolic forkjoin-extract forkjoin-facts forkjoin-model)

# Objects, so that the module's static registration survives linking.
add_library(forkjoin-tidy-module OBJECT FileReview.cpp TidyModule.cpp)
target_link_libraries(forkjoin-tidy-module PUBLIC ${libraries})

# LLVM is not linked: its symbols come from the clang-tidy that loads the plugin.
# Another version lacks some, and would pass over the plugin before VersionGuard.cpp
# could object. So the references to them are made weak.
list(TRANSFORM libraries REPLACE .+ "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(parts $<TARGET_OBJECTS:forkjoin-tidy-module> ${archives})
add_custom_command(OUTPUT weakened.o
  COMMAND ${CMAKE_LINKER} -r -o weakened.o ${parts}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=_Z*4llvm* --weaken-symbol=_Z*5clang* weakened.o
  DEPENDS forkjoin-tidy-module ${parts} COMMAND_EXPAND_LISTS VERBATIM)

add_library(forkjoin-tidy-plugin MODULE VersionGuard.cpp weakened.o)
set_target_properties(forkjoin-tidy-plugin PROPERTIES
  PREFIX "" OUTPUT_NAME forkjoin-tidy)
