# shellcheck shell=bash
# The set-up behind ./run: what is installed, else apt, else env.yml. QUADRAT_TOOLCHAIN=conda
# goes straight to the last.

APT_PACKAGES=(
  g++ cmake ninja-build python3 python3-dev python3-venv
  libbenchmark-dev libcli11-dev libeigen3-dev libfast-float-dev libfmt-dev libgmock-dev libgtest-dev
  libhdf5-dev libhwy-dev liblzf-dev libnanoflann-dev libssl-dev libyaml-cpp-dev nlohmann-json3-dev zlib1g-dev
  libopenmpi-dev openmpi-bin ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
)

# Versions format differently, so there is one for all.
LLVM=22

say() { echo "run: $*" >&2; }
has() { command -v "$1" >/dev/null; }
fail() {
  say "$*"
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# Whether a stamp file still matches the files that it was made from.
is_current() { [[ -f $1 ]] && cat "${@:2}" | cmp -s - "$1"; }

PYTHON_CHECK='import ensurepip, sys, sysconfig
open(sysconfig.get_path("include") + "/Python.h")
sys.exit(sys.version_info < (3, 11))'

find_python() {
  local python
  for python in python3 python3.13 python3.12 python3.11 /usr/bin/python3; do
    if "$python" -c "$PYTHON_CHECK" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

has_opencl_driver() {
  local vendors
  for vendors in /etc/OpenCL/vendors "${CONDA_PREFIX:-}/etc/OpenCL/vendors" "${OCL_ICD_VENDORS:-}"; do
    compgen -G "$vendors/*.icd" >/dev/null && return
  done
  return 1
}

# CMake is the judge of whether the compiler and the libraries are there.
has_toolchain() {
  has cmake && has ninja && has_opencl_driver && find_python >/dev/null || return 1
  [[ -f build/build.ninja ]] && return
  # MPI is optional, but worth an installation where one is possible.
  [[ ${1:-} == with-mpi ]] && ! { has mpirun && has mpicxx; } && return 1
  cmake -S . -B build -G Ninja >/dev/null 2>&1 && return
  rm -rf build/CMakeCache.txt build/CMakeFiles
  return 1
}

apt_install() {
  has apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    has sudo && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; } || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing with apt: $*"
  # One unreachable source fails the update, and need not fail the installation.
  quietly "${as_root[@]}" apt-get update || true
  quietly "${as_root[@]}" apt-get install -y --no-install-recommends "$@"
}

# Each argument is PROGRAM:PACKAGE.
require_programs() {
  local pair missing=()
  for pair in "$@"; do has "${pair%:*}" || missing+=("${pair#*:}"); done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}" || fail "please install: ${missing[*]}"
}

# require_llvm_file PATTERN PACKAGE
require_llvm_file() {
  compgen -G "/usr/lib/llvm-$LLVM/lib/clang/*/$1" >/dev/null || apt_install "$2" || fail "please install: $2"
}

# create_conda_environment FOLDER FILE
create_conda_environment() {
  is_current "$1/quadrat.stamp" "$2" && return
  say "creating $1 from $2"
  rm -rf "$1"
  if has micromamba; then
    quietly micromamba create --yes --prefix "$1" --file "$2"
  elif has mamba; then
    quietly mamba env create --yes --prefix "$1" --file "$2"
  elif has conda; then
    quietly conda env create --prefix "$1" --file "$2"
  else
    fail "this needs the libraries in docs/install.md, and there is no conda, mamba or micromamba to install them"
  fi
  cp "$2" "$1/quadrat.stamp"
}

# What activating it would do, without needing its package manager in this shell.
use_conda_environment() {
  create_conda_environment "$PWD/.conda" env.yml
  export CONDA_PREFIX=$PWD/.conda
  export PATH=$CONDA_PREFIX/bin:$PATH
  export CC=$CONDA_PREFIX/bin/gcc CXX=$CONDA_PREFIX/bin/g++
}

set_up_toolchain() {
  if [[ ${QUADRAT_TOOLCHAIN:-} != conda && ! -d .conda ]]; then
    has_toolchain with-mpi && return
    apt_install "${APT_PACKAGES[@]}" || true
    has_toolchain && return
  fi
  use_conda_environment
}

has_python_packages() { is_current .venv/quadrat.stamp requirements.lock && .venv/bin/python -c '' 2>/dev/null; }

# The build needs only this much, and can run beside the rest of the installation.
set_up_python_for_build() {
  has_python_packages && return
  say "installing Snakemake and the Python packages into .venv"
  "$(find_python)" -m venv --clear .venv
  quietly .venv/bin/python -m pip install --no-deps --constraint requirements.lock nanobind cdt
  # CMake may have looked for them before they were there.
  quietly cmake -S . -B build -G Ninja -U 'Python_*' -U '_Python_*' -U nanobind_DIR
}

set_up_python() {
  # This lets `import quadrat` find the checkout, wherever it is moved.
  local site=(.venv/lib/python*/site-packages)
  echo ../../../../python >"${site[0]}/quadrat.pth"
  has_python_packages && return
  quietly .venv/bin/python -m pip install --no-deps --requirement requirements.lock
  cp requirements.lock .venv/quadrat.stamp
}

# [build_target=NAME] build_in FOLDER [CMAKE FLAG...]
build_in() {
  local folder=$1
  shift
  if [[ ${CI:-} == true ]]; then set -- "$@" -DQUADRAT_WERROR=ON; fi
  if [[ ! -f $folder/build.ninja ]] || (($# > 0)); then
    quietly cmake -S . -B "$folder" -G Ninja "$@"
  fi
  # A compiler takes up to 1 GB, so more of them than cores would only risk the memory.
  cmake --build "$folder" --target "${build_target:-all}" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
}
