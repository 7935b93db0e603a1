# OpenGL on the CPU, for the tests. tests/opengl/with_opengl.sh installs it on first use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mesalib=26.2
  - libegl=1.7
  - libopengl=1.7
