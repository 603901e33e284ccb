# Makes a wheel's static library smaller. Its objects repeat the same templates, so they are linked
# into one, in which each function keeps its own section. CMake strips only the shared libraries.
if(CMAKE_INSTALL_DO_STRIP)
  set(library "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${library}")
  cmake_path(REPLACE_FILENAME library razz.o OUTPUT_VARIABLE object)
  execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND "${linker}" -r --whole-archive "${library}" -o "${object}")
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${strip}" --strip-unneeded "${object}")
  file(REMOVE "${library}")
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${archiver}" rcs "${library}" "${object}")
  file(REMOVE "${object}")
endif()
