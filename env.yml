# The toolchain for machines without root. ./run creates it in .conda when it has to.
name: quadrat
channels: [conda-forge, nodefaults]
dependencies:
  - gcc
  - gxx
  - cmake
  - ninja
  - python=3.12
  - pip
  - benchmark
  - cli11
  - clhpp
  - eigen
  - fast_float
  - fmt
  - gmock
  - gtest
  - hdf5=*=nompi*
  - libhwy
  - liblzf
  - nanoflann
  - nlohmann_json
  - openmpi
  - openssl
  - yaml-cpp
  - zlib
  - ocl-icd
  # Without it the system's GPU driver stays hidden.
  - ocl-icd-system
  # Plain `pocl` resolves to a version that builds nothing.
  - pocl-cpu>=7
