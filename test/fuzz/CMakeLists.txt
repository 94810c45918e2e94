# Each NAME_fuzz.c is a libFuzzer target. Under another compiler they are compiled for its warnings, but not linked.
foreach(name calls npy text)
    if(TILEFIRE_SANITIZE MATCHES fuzzer-no-link)
        add_executable(${name}_fuzz ${name}_fuzz.c)
        target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzz OBJECT ${name}_fuzz.c)
    endif()
    target_link_libraries(${name}_fuzz PRIVATE tilefire_objects)
endforeach()

# These two would spend all of their time in the driver's compiler.
foreach(target calls_fuzz text_fuzz)
    target_sources(${target} PRIVATE idle_device.c)
    foreach(name clCreateProgramWithSource clBuildProgram clReleaseProgram clCreateKernel clReleaseKernel
                 clSetKernelArg clGetKernelWorkGroupInfo clEnqueueNDRangeKernel launch_blas lapack_run)
        target_link_options(${target} PRIVATE LINKER:--wrap=${name})
    endforeach()
endforeach()
