# Only clang can link the fuzzer. Elsewhere it is still compiled, so that it cannot go stale.
readers = static_library('fuzz-readers', 'fuzz-readers.c', dependencies: core_dep)
if cc.get_id() == 'clang'
  executable('fuzz', link_whole: readers, link_args: '-fsanitize=fuzzer', dependencies: core_dep,
    build_by_default: false)
endif
