if core_args.contains('-DGW_WITH_NVTX')
  nvtx_listener = shared_library('listener', 'listener.c', dependencies: cuda_headers)
  test(
    'nvtx',
    executable('ranges', 'ranges.c', link_with: nvtx_listener, dependencies: gangway_dep),
    env: {'NVTX_INJECTION64_PATH': nvtx_listener.full_path()},
    suite: 'native',
  )
endif
