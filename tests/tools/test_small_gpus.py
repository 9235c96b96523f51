"""A GPU that is small or busy is played by PoCL, behind a library that alters its answers."""

import os
import subprocess

import numpy as np
import pytest

DISGUISE = """
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <cstdlib>
#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))
constexpr cl_ulong kLocalBytes = 32768;

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info what, size_t room, void* to, size_t* size) {
  const cl_int status = REAL(clGetDeviceInfo)(id, what, room, to, size);
  if (to && what == CL_DEVICE_TYPE) *static_cast<cl_device_type*>(to) = CL_DEVICE_TYPE_GPU;
  if (to && what == CL_DEVICE_LOCAL_MEM_SIZE) *static_cast<cl_ulong*>(to) = kLocalBytes;
  return status;
}

cl_mem clCreateBuffer(cl_context in, cl_mem_flags flags, size_t size, void* from, cl_int* status) {
  if (!getenv("GPU_IS_FULL")) return REAL(clCreateBuffer)(in, flags, size, from, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  const cl_kernel kernel = REAL(clCreateKernel)(program, name, status);
  cl_ulong bytes = 0;
  REAL(clGetKernelWorkGroupInfo)(kernel, 0, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, 0);
  if (bytes > kLocalBytes) *status = CL_OUT_OF_RESOURCES;
  return kernel;
}
"""


@pytest.fixture(scope="module")
def small_gpu(tmp_path_factory):
    library = tmp_path_factory.mktemp("disguise") / "disguise.so"
    compiler = [os.environ.get("CXX", "c++"), "-shared", "-fPIC", "-xc++", "-", "-o", library]
    subprocess.run(compiler, input=DISGUISE, text=True, check=True)
    return {"LD_PRELOAD": str(library)}


@pytest.mark.parametrize(
    "words", ["mp x.npy --window 50", "rqa x.npy --radius 1 --dimension 3"], ids=["mp", "rqa"]
)
def test_the_cpu_takes_over_from_a_full_gpu_unless_that_was_asked_for(quadrat, small_gpu, words):
    np.save(quadrat.folder / "x.npy", np.random.default_rng(0).normal(size=110_000).cumsum())
    options = {"threads": 1, "env": small_gpu | {"GPU_IS_FULL": "1"}}
    done = quadrat.start(*words.split(), output="auto.h5", **options)
    assert (done.returncode, "the CPU takes over" in done.stderr) == (0, True), done.stderr
    quadrat(*words.split(), device="cpu", output="cpu.h5")
    assert quadrat("diff", "auto.h5", "cpu.h5")["same"]
    assert "out of memory" in quadrat.refusal(*words.split(), device="gpu", status=1, **options)


def test_the_profile_needs_no_more_local_memory_than_opencl_promises(quadrat, small_gpu):
    np.save(quadrat.folder / "x.npy", np.random.default_rng(0).normal(size=3000).cumsum())
    quadrat("mp", "x.npy", window=50, device="gpu", output="gpu.h5", env=small_gpu)
    quadrat("mp", "x.npy", window=50, device="reference", output="reference.h5")
    assert quadrat("diff", "gpu.h5", "reference.h5")["same"]
