# The whole toolchain, without root: conda env create --file environment.yml
name: saturate
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=13
  - cmake>=3.25
  - ninja
  - pkg-config
  # A driver for CUDA 12 or later runs what this builds. Leave these two out for the CPU alone.
  - cuda-nvcc=12
  - cuda-cudart-static
  - benchmark
  - cli11
  - fmt
  - gmock
  - gtest
  - libboost-devel
  - libhwloc
  - libxml2-devel
  - rapidjson
  - tbb-devel
  - git
  - gnuplot
