# As in Cargo, a version serves for an earlier one with the same major number, or before 1.0 the same minor.
set(PACKAGE_VERSION "@VERSION@")
string(REGEX MATCH "^(0\\.)?[0-9]+" _series "${PACKAGE_VERSION}")
string(REGEX MATCH "^(0\\.)?[0-9]+" _wanted "${PACKAGE_FIND_VERSION}")

if(_series STREQUAL _wanted AND PACKAGE_FIND_VERSION VERSION_LESS_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
