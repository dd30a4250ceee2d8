# Writes front_page_files.c, which holds the files of this folder. See ../front_page.h.
file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.html ${CMAKE_CURRENT_LIST_DIR}/*.css
     ${CMAKE_CURRENT_LIST_DIR}/*.js ${PROJECT_SOURCE_DIR}/deploy/desktop/witchspace.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(rows "")
foreach(file ${files})
    get_filename_component(name ${file} NAME)
    file(SHA1 ${file} version)
    file(SIZE ${file} size)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
    string(APPEND rows "{\"${name}\", \"${version}\", (const unsigned char[]){${bytes}}, ${size}},\n")
endforeach()
file(CONFIGURE OUTPUT front_page_files.c CONTENT
     "#include \"server/web/front_page.h\"\nconst BuiltInFile FRONT_PAGE_FILES[] = {\n${rows}{0}};\n")
