# shellcheck shell=bash
# ./run wheel: builds against conda-forge's libraries, and puts them into the wheels in dist/.

work=$PWD/build-wheel
toolchain=$work/toolchain
create_conda_environment "$toolchain" scripts/wheel.yml
# nanobind can use the stable ABI from Python 3.12 on, so 3.11 gets a wheel of its own.
echo 'dependencies: [python=3.11, pip]' | cat <(grep ^channels scripts/wheel.yml) - >"$work/python-3.11.yml"
create_conda_environment "$work/python-3.11" "$work/python-3.11.yml"

export CONDA_PREFIX=$toolchain PATH=$toolchain/bin:$PATH
export CC=$toolchain/bin/x86_64-conda-linux-gnu-gcc CXX=$toolchain/bin/x86_64-conda-linux-gnu-g++
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
rm -rf "$work/plain"
for python in "$toolchain/bin/python" "$work/python-3.11/bin/python"; do
  say "building for $("$python" --version)"
  quietly "$python" -m pip install scikit-build-core wheel
  quietly "$python" -m pip install --no-deps --constraint requirements.lock nanobind cdt pgmpy pyts
  # An MPI program must be built with the MPI of its cluster, so a wheel has none.
  quietly "$python" -m pip wheel --no-deps --no-build-isolation --wheel-dir "$work/plain" \
    -Cbuild-dir="$work/cmake" -Ccmake.define.CMAKE_DISABLE_FIND_PACKAGE_MPI=ON .
done
mkdir -p dist
for wheel in "$work"/plain/*.whl; do python scripts/bundle_libraries.py "$wheel" "$toolchain" dist; done
