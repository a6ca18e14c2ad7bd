# Defines swathe::swathe, which is the shared library, and swathe::static.
if(TARGET swathe::swathe)
    return()
endif()
get_filename_component(_swathe "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(swathe::swathe SHARED IMPORTED)
add_library(swathe::static STATIC IMPORTED)
set_target_properties(swathe::swathe swathe::static PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_swathe}/include")
set_target_properties(swathe::static PROPERTIES
    IMPORTED_LOCATION "${_swathe}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}swathe_c${CMAKE_STATIC_LIBRARY_SUFFIX}")

if(WIN32)
    if(MSVC)
        set_target_properties(swathe::swathe PROPERTIES IMPORTED_IMPLIB "${_swathe}/lib/swathe_c.dll.lib")
    else()
        set_target_properties(swathe::swathe PROPERTIES IMPORTED_IMPLIB "${_swathe}/lib/libswathe_c.dll.a")
    endif()
    set_target_properties(swathe::swathe PROPERTIES IMPORTED_LOCATION "${_swathe}/bin/swathe_c.dll")
    set_target_properties(swathe::static PROPERTIES INTERFACE_LINK_LIBRARIES "ntdll;userenv;ws2_32;dbghelp")
else()
    set_target_properties(swathe::swathe PROPERTIES
        IMPORTED_LOCATION "${_swathe}/lib/libswathe_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set_target_properties(swathe::static PROPERTIES INTERFACE_LINK_LIBRARIES "-pthread;${CMAKE_DL_LIBS};m")
endif()
unset(_swathe)
