# Only the headers: the library is loaded when it is first needed.
find_path(PARCURVE_OPENCL_INCLUDE_DIR CL/cl.h)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ParcurveOpenCL REQUIRED_VARS PARCURVE_OPENCL_INCLUDE_DIR)
