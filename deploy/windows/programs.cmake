# What every Windows program needs, once the targets exist: an icon, a version, and the manifest that
# makes UTF-8 its code page.
enable_language(RC)
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)

set(drawing ${PROJECT_SOURCE_DIR}/deploy/desktop/witchspace.svg)
foreach(size 16 32 48 256)
    add_custom_command(OUTPUT icon-${size}.png DEPENDS ${drawing}
        COMMAND ${RSVG_CONVERT} --width=${size} --output=icon-${size}.png ${drawing})
endforeach()
add_custom_command(OUTPUT witchspace.ico DEPENDS icon-16.png icon-32.png icon-48.png icon-256.png
    COMMAND ${ICOTOOL} --create --output=witchspace.ico icon-16.png icon-32.png icon-48.png
            --raw=icon-256.png)

configure_file(${CMAKE_CURRENT_LIST_DIR}/programs.rc.in programs.rc @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/programs.rc PROPERTIES OBJECT_DEPENDS
    "${PROJECT_BINARY_DIR}/witchspace.ico;${CMAKE_CURRENT_LIST_DIR}/programs.manifest")
add_library(resources OBJECT ${PROJECT_BINARY_DIR}/programs.rc)
set_target_properties(resources PROPERTIES COMPILE_DEFINITIONS "" LINKER_LANGUAGE C)
add_dependencies(platform resources)
target_link_libraries(platform INTERFACE $<TARGET_OBJECTS:resources> winmm)

if(TARGET witchspace)
    set_target_properties(witchspace PROPERTIES WIN32_EXECUTABLE ON) # no console window
endif()
