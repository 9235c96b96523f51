# The toolchain of ./run wheel. Its sysroot sets the oldest glibc that the wheel runs on.
channels: [conda-forge, nodefaults]
dependencies:
  - gcc_linux-64=14
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake
  - ninja
  - patchelf
  - python=3.12
  - pip
  - benchmark
  - cli11
  - clhpp
  - eigen
  - fast_float
  - fmt
  - libhwy
  - liblzf
  - nanoflann
  - nlohmann_json
  - openssl
  - yaml-cpp
  - zlib
  # Later versions of these two bring in the libraries of AWS and ICU, which would double the wheel.
  - hdf5=1.14.3=nompi*
  - libcurl<8.15
