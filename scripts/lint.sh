# shellcheck shell=bash
# ./run lint: every formatter in its checking mode, and every linter. Any finding fails.

require_programs git:git shellcheck:shellcheck "clang-format-$LLVM:clang-format-$LLVM" "clang-tidy-$LLVM:clang-tidy-$LLVM"
require_llvm_file include/omp.h "libomp-$LLVM-dev"

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

say "clang-format, ruff, snakefmt, mypy, shellcheck"
files '*.cpp' '*.hpp' '*.cl' | xargs -0 "clang-format-$LLVM" --dry-run --Werror
.venv/bin/ruff format --check
.venv/bin/ruff check
files Snakefile '*.smk' | xargs -0 .venv/bin/snakefmt --check
.venv/bin/mypy
shellcheck --external-sources run .ci/run scripts/*.sh

say "the manual's site and its links"
build_site

say "clang-tidy"
# It takes the files in the batches of the build. One Highway target is enough: the others are the
# same source again. The deprecations that clang finds are inside g++ 12's own library.
# It cannot read GCC's precompiled headers, and so gets the commands without them.
mkdir -p build/lint
sed 's/ -include [^ ]*cmake_pch.hxx//' build/compile_commands.json >build/lint/compile_commands.json
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/compile_commands.json | grep -v -e /generated/ -e cmake_pch | xargs -d '\n' -n 1 -P "$(nproc)" \
  "clang-tidy-$LLVM" -p build/lint --quiet --extra-arg=-DHWY_COMPILE_ONLY_STATIC \
  --extra-arg=-Wno-deprecated-declarations
