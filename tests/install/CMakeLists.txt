# A sanitized library links only into a program with the same flags, so these test the release.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

function(consumer_test name way)
  add_test(NAME Install.${name} COMMAND ${CMAKE_COMMAND}
    -DWAY=${way} -DCHECKOUT=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
    -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/build_consumer.cmake)
  set_tests_properties(Install.${name} PROPERTIES PROCESSORS 2)
endfunction()

consumer_test(EveryDocumentedExampleRunsAgainstThePackage package)
consumer_test(TheCheckoutWorksAsASubdirectory subdirectory)
