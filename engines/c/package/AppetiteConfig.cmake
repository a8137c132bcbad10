# Defines Appetite::static and Appetite::shared, wherever this package has been put.
if(TARGET Appetite::static)
  return()
endif()
get_filename_component(_appetite "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

separate_arguments(_appetite_system UNIX_COMMAND "@SYSTEM_LIBRARIES@")
add_library(Appetite::static STATIC IMPORTED)
set_target_properties(Appetite::static PROPERTIES
  IMPORTED_LOCATION "${_appetite}/lib/@STATIC_LIBRARY@"
  INTERFACE_INCLUDE_DIRECTORIES "${_appetite}/include"
  INTERFACE_LINK_LIBRARIES "${_appetite_system}")

# Cargo gives it no soname. Unless told so, CMake would write its full path into each program.
add_library(Appetite::shared SHARED IMPORTED)
set_target_properties(Appetite::shared PROPERTIES
  IMPORTED_LOCATION "${_appetite}/lib/@SHARED_LIBRARY@"
  IMPORTED_IMPLIB "${_appetite}/lib/@IMPORT_LIBRARY@"
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES "${_appetite}/include")

unset(_appetite)
unset(_appetite_system)
