# Defines the imported targets enfilade::static and enfilade::shared. Use it with add_subdirectory.
# In a release archive they are the libraries in lib/. In the repository, cargo builds them.
cmake_minimum_required(VERSION 3.16)
project(enfilade LANGUAGES C)

set(ENFILADE_LIB_DIR "" CACHE PATH "Where the built libraries are, if not in lib/")
set(lib "${ENFILADE_LIB_DIR}")
set(from_source FALSE)
set(from_archive FALSE)
if(NOT lib AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml")
  find_program(ENFILADE_CARGO cargo)
  if(NOT ENFILADE_CARGO)
    message(FATAL_ERROR "Enfilade needs cargo, or built libraries in ENFILADE_LIB_DIR")
  endif()
  set(lib "${CMAKE_CURRENT_BINARY_DIR}/cargo/release")
  set(from_source TRUE)
elseif(NOT lib)
  set(lib "${CMAKE_CURRENT_SOURCE_DIR}/lib")
  set(from_archive TRUE)
endif()

set(enfilade_lib "${lib}")
include(cmake/enfilade-config.cmake)

if(from_source)
  add_custom_target(enfilade_cargo
    COMMAND "${ENFILADE_CARGO}" build --release --package enfilade-c
            --target-dir "${CMAKE_CURRENT_BINARY_DIR}/cargo"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${enfilade_static}" "${enfilade_shared}" ${enfilade_import}
    VERBATIM)
  add_dependencies(enfilade::static enfilade_cargo)
  add_dependencies(enfilade::shared enfilade_cargo)
endif()

# seal.sh says why. An archive's library is sealed already.
if(UNIX AND NOT (from_archive OR APPLE OR CYGWIN OR EMSCRIPTEN))
  find_program(ENFILADE_SH sh NO_CMAKE_FIND_ROOT_PATH)
  if(ENFILADE_SH)
    set(seal "${CMAKE_CURRENT_SOURCE_DIR}/seal.sh")
    set(sealed "${CMAKE_CURRENT_BINARY_DIR}/sealed/libenfilade_c.a")
    add_custom_command(OUTPUT "${sealed}" DEPENDS "${enfilade_static}" "${seal}"
      COMMAND "${CMAKE_COMMAND}" -E env "LD=${CMAKE_LINKER}" "OBJCOPY=${CMAKE_OBJCOPY}"
              "AR=${CMAKE_AR}" "READELF=${CMAKE_READELF}"
              "${ENFILADE_SH}" "${seal}" "${enfilade_static}" "${sealed}"
      VERBATIM)
    add_custom_target(enfilade_seal DEPENDS "${sealed}")
    if(from_source)
      add_dependencies(enfilade_seal enfilade_cargo)
    endif()
    add_dependencies(enfilade::static enfilade_seal)
    set_target_properties(enfilade::static PROPERTIES IMPORTED_LOCATION "${sealed}")
  else()
    message(WARNING "Without sh to run seal.sh, enfilade::static may replace the game's cbrt, fmod "
                    "and the like. Put sh on the PATH, or link enfilade::shared.")
  endif()
endif()
