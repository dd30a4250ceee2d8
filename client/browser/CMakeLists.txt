# The browser's build: the client, and the local server that it fetches when a game needs one.
# deploy/web.sh runs it, with Emscripten's toolchain. The result is the folder WITCHSPACE_SITE.
set(WITCHSPACE_SITE ${PROJECT_BINARY_DIR}/web CACHE PATH "Where the page and its files go")

add_compile_options(-msimd128)

# Makes a library of whole folders. The linker takes from it only what a page can reach.
function(add_folders target)
    set(CMAKE_CURRENT_SOURCE_DIR ${PROJECT_SOURCE_DIR})
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
    sources_in(sources ${ARGN})
    list(FILTER sources EXCLUDE REGEX "^(${NATIVE_ONLY}|client/browser/)")
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
    add_library(${target} STATIC ${sources})
endfunction()

set(NATIVE_ONLY "proto/(http|transport/enet)/|server/(admin|ctl|directory|discovery|store/postgres)")
add_folders(shared common proto)
add_folders(client client)
add_folders(server server)
set_property(SOURCE ${PROJECT_SOURCE_DIR}/client/profile/default_directory.c
             PROPERTY COMPILE_DEFINITIONS WITCHSPACE_DIRECTORY="") # a page cannot ask one

function(uses target)
    foreach(library ${ARGN})
        need(${library})
        target_link_libraries(${target} PUBLIC PkgConfig::${library})
    endforeach()
endfunction()
uses(shared UV INIH CJSON MSGPACK SODIUM UTF8PROC)
uses(client SDL SDL_IMAGE FREETYPE HARFBUZZ FRIBIDI)
uses(server SQLITE)
target_link_libraries(client PUBLIC shared)
target_link_libraries(server PUBLIC shared)
# The rules are small beside the renderer, and their speed matters less than the download.
target_compile_options(server PRIVATE -Os)

# Has each function of js.h call the page's own.
set(header ${PROJECT_SOURCE_DIR}/common/platform/browser/js.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} imports REGEX "^[A-Za-z_]+ js_[a-z_]+\\(")
string(REGEX MATCHALL "js_[a-z_]+" imports "${imports}")
list(TRANSFORM imports REPLACE "js_(.+)"
     "js_\\1: function() { return Module.page.\\1.apply(null, arguments) }")
list(JOIN imports ",\n" imports)
file(CONFIGURE OUTPUT imports.js CONTENT "mergeInto(LibraryManager.library, {\n${imports}\n});\n")

# Makes NAME.js and NAME.wasm.
function(add_program name environment)
    add_executable(${name}-page ${ARGN})
    set(imports ${CMAKE_CURRENT_BINARY_DIR}/imports.js)
    set_target_properties(${name}-page PROPERTIES OUTPUT_NAME ${name} LINK_DEPENDS ${imports})
    target_link_libraries(${name}-page PRIVATE ${name})
    target_link_options(${name}-page PRIVATE --js-library=${imports} -sENVIRONMENT=${environment}
        -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sWASM_BIGINT
        -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall,UTF8ToString,stringToUTF8)
endfunction()
add_program(client web main.c events.c)
add_program(server worker ${PROJECT_SOURCE_DIR}/server/host/browser/main.c)
# SDL's sound needs these, and this version of Emscripten does not find that out for itself.
file(CONFIGURE OUTPUT sound.json CONTENT [=[["$autoResumeAudioContext", "$dynCall"]]=])
target_link_options(client-page PRIVATE
                    -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@${CMAKE_CURRENT_BINARY_DIR}/sound.json)

# Copies a file into the site, with a compressed copy beside it for a server to send.
function(publish source name)
    set(file ${WITCHSPACE_SITE}/${name})
    add_custom_command(OUTPUT ${file} DEPENDS ${source} ${ARGN} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy ${source} ${file}
        COMMAND gzip --best --no-name --keep --force ${file})
    set(published ${published} ${file} PARENT_SCOPE)
endfunction()

publish(${CMAKE_CURRENT_SOURCE_DIR}/page/index.html index.html)
file(GLOB files CONFIGURE_DEPENDS page/*.js page/*.css ${PROJECT_SOURCE_DIR}/deploy/desktop/*.svg)
# The site carries each font that the client names and this machine has.
file(READ ${PROJECT_SOURCE_DIR}/client/render/typeface.c names)
string(REGEX MATCHALL "[A-Za-z_-]+\\.tt[fc]" names "${names}")
list(REMOVE_ITEM names NotoColorEmoji.ttf NotoSansCJK-Regular.ttc) # huge, and others stand in for them
list(TRANSFORM names PREPEND /usr/share/fonts/truetype/*/)
file(GLOB fonts ${names})
foreach(file ${files} ${fonts})
    get_filename_component(name ${file} NAME)
    publish(${file} app/${name})
endforeach()
foreach(program client server)
    set(built ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${program})
    set_property(TARGET ${program}-page PROPERTY SUFFIX .js)
    add_custom_command(OUTPUT ${built}.wasm DEPENDS ${program}-page COMMAND ${CMAKE_COMMAND} -E touch ${built}.wasm)
    publish(${built}.js app/${program}.js)
    publish(${built}.wasm app/${program}.wasm)
endforeach()
add_custom_target(site ALL DEPENDS ${published})
