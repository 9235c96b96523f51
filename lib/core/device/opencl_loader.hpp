#pragma once

// Quadrat does not link the OpenCL loader, so that it starts on a machine without one. The names
// below make the C++ bindings look each function up when it is first called. One that is missing
// from the list is an error at link time.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/opencl.h>
#include <dlfcn.h>

#include <array>

namespace quadrat {

/// Returns whether there is a loader. No function of OpenCL may be called without one.
inline bool open_opencl_loader() {
  static const bool is_open = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL) != nullptr;
  return is_open;
}

template <class Function, std::array kName>
struct OpenClFunction;

template <std::array kName, class Result, class... Arguments>
struct OpenClFunction<Result(Arguments...), kName> {
  static Result call(Arguments... arguments) {
    // The global scope lets a preloaded simulator such as Oclgrind take the loader's place.
    static const auto function =
        reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_DEFAULT, kName.data()));
    return function(arguments...);
  }
};

}  // namespace quadrat

#define QUADRAT_OPENCL(name) quadrat::OpenClFunction<decltype(name), std::to_array(#name)>::call
#define clBuildProgram QUADRAT_OPENCL(clBuildProgram)
#define clCreateBuffer QUADRAT_OPENCL(clCreateBuffer)
#define clCreateCommandQueue QUADRAT_OPENCL(clCreateCommandQueue)
#define clCreateContext QUADRAT_OPENCL(clCreateContext)
#define clCreateKernel QUADRAT_OPENCL(clCreateKernel)
#define clCreateProgramWithSource QUADRAT_OPENCL(clCreateProgramWithSource)
#define clEnqueueFillBuffer QUADRAT_OPENCL(clEnqueueFillBuffer)
#define clEnqueueMapBuffer QUADRAT_OPENCL(clEnqueueMapBuffer)
#define clEnqueueNDRangeKernel QUADRAT_OPENCL(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer QUADRAT_OPENCL(clEnqueueReadBuffer)
#define clEnqueueUnmapMemObject QUADRAT_OPENCL(clEnqueueUnmapMemObject)
#define clEnqueueWriteBuffer QUADRAT_OPENCL(clEnqueueWriteBuffer)
#define clFinish QUADRAT_OPENCL(clFinish)
#define clGetContextInfo QUADRAT_OPENCL(clGetContextInfo)
#define clGetDeviceIDs QUADRAT_OPENCL(clGetDeviceIDs)
#define clGetDeviceInfo QUADRAT_OPENCL(clGetDeviceInfo)
#define clGetEventProfilingInfo QUADRAT_OPENCL(clGetEventProfilingInfo)
#define clGetPlatformIDs QUADRAT_OPENCL(clGetPlatformIDs)
#define clGetPlatformInfo QUADRAT_OPENCL(clGetPlatformInfo)
#define clGetProgramBuildInfo QUADRAT_OPENCL(clGetProgramBuildInfo)
#define clGetProgramInfo QUADRAT_OPENCL(clGetProgramInfo)
#define clReleaseCommandQueue QUADRAT_OPENCL(clReleaseCommandQueue)
#define clReleaseContext QUADRAT_OPENCL(clReleaseContext)
#define clReleaseDevice QUADRAT_OPENCL(clReleaseDevice)
#define clReleaseEvent QUADRAT_OPENCL(clReleaseEvent)
#define clReleaseKernel QUADRAT_OPENCL(clReleaseKernel)
#define clReleaseMemObject QUADRAT_OPENCL(clReleaseMemObject)
#define clReleaseProgram QUADRAT_OPENCL(clReleaseProgram)
#define clRetainCommandQueue QUADRAT_OPENCL(clRetainCommandQueue)
#define clRetainContext QUADRAT_OPENCL(clRetainContext)
#define clRetainDevice QUADRAT_OPENCL(clRetainDevice)
#define clRetainEvent QUADRAT_OPENCL(clRetainEvent)
#define clRetainKernel QUADRAT_OPENCL(clRetainKernel)
#define clRetainMemObject QUADRAT_OPENCL(clRetainMemObject)
#define clRetainProgram QUADRAT_OPENCL(clRetainProgram)
#define clSetKernelArg QUADRAT_OPENCL(clSetKernelArg)
#define clWaitForEvents QUADRAT_OPENCL(clWaitForEvents)
