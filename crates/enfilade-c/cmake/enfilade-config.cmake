# Defines the imported targets enfilade::static and enfilade::shared, for find_package(enfilade).
if(TARGET enfilade::static)
  return()
endif()
if(NOT enfilade_lib)
  set(enfilade_lib "${CMAKE_CURRENT_LIST_DIR}/../lib")
endif()

set(enfilade_static "${enfilade_lib}/${CMAKE_STATIC_LIBRARY_PREFIX}enfilade_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(enfilade_shared "${enfilade_lib}/${CMAKE_SHARED_LIBRARY_PREFIX}enfilade_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(enfilade_import "")
if(WIN32)
  set(enfilade_shared "${enfilade_lib}/enfilade_c.dll")
  set(enfilade_import "${enfilade_lib}/${CMAKE_IMPORT_LIBRARY_PREFIX}enfilade_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(enfilade_system ws2_32 userenv ntdll dbghelp)
else()
  find_package(Threads REQUIRED)
  set(enfilade_system ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()

add_library(enfilade::static STATIC IMPORTED GLOBAL)
set_target_properties(enfilade::static PROPERTIES
  IMPORTED_LOCATION "${enfilade_static}"
  INTERFACE_LINK_LIBRARIES "${enfilade_system}")

add_library(enfilade::shared SHARED IMPORTED GLOBAL)
set_target_properties(enfilade::shared PROPERTIES
  IMPORTED_LOCATION "${enfilade_shared}"
  IMPORTED_IMPLIB "${enfilade_import}"
  IMPORTED_NO_SONAME TRUE)

set_target_properties(enfilade::static enfilade::shared PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/../include")
