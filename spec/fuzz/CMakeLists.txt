# The fuzz targets. In the specs' builds seeded.c drives them; spec/fuzz/run has libFuzzer do it.

option(LATCH_LIBFUZZER "Link the fuzz targets with libFuzzer; needs clang and ASan" OFF)

if(TARGET latch_core)
  add_library(fuzz_support OBJECT declarations.c game.c peer.c rolls.c)
  target_link_libraries(fuzz_support PRIVATE latch_core)

  foreach(name events recording packed snapshots)
    add_executable(fuzz_${name} ${name}.c)
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${latch_BINARY_DIR})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support latch_core)
    if(LATCH_LIBFUZZER)
      target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
      target_sources(fuzz_${name} PRIVATE seeded.c)
    endif()
  endforeach()
endif()

if(LATCH_LIBFUZZER)
  # A track's parts are copied as one, so they get no fences.
  file(GLOB_RECURSE fenced ${latch_SOURCE_DIR}/src/core/*.c)
  list(FILTER fenced EXCLUDE REGEX "/track\\.c$")
  set_source_files_properties(${fenced} TARGET_DIRECTORY latch_core
    PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/fenced_arena.h")
endif()
