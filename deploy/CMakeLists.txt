# `cmake --install`, and two Debian packages from `cpack`: the server's, which needs no SDL, and the
# client's, which depends on it for solo and hosted games.
include(GNUInstallDirs)
find_program(HELP2MAN help2man)

# Installs a program with a manual page, which is made from its --help.
function(ship program component section summary)
    install(TARGETS ${program} COMPONENT ${component})
    if(NOT HELP2MAN OR CMAKE_CROSSCOMPILING)
        return()
    endif()
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.${section})
    add_custom_command(OUTPUT ${page}.gz DEPENDS ${program} VERBATIM
        COMMAND ${HELP2MAN} --no-info --section=${section} --name=${summary} --source=Witchspace
                --output=${page} $<TARGET_FILE:${program}>
        COMMAND gzip -9nf ${page})
    add_custom_target(manual-${program} ALL DEPENDS ${page}.gz)
    add_dependencies(programs manual-${program})
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} COMPONENT ${component})
endfunction()

if(WITCHSPACE_SERVER)
    ship(witchspace-server server 6 "host a game of Witchspace")
    ship(witchspace-ctl server 6 "administer a Witchspace server")
    ship(witchspace-directory server 6 "list Witchspace servers and introduce players to them")

    # The units name the prefix that is installed to, which `cpack` and `--prefix` may yet change.
    # The template, witchspace-server@NAME, is the server's unit with a folder for each name.
    foreach(unit witchspace-server witchspace-server@ witchspace-directory)
        string(REPLACE "@" "" source ${unit})
        set(suffix "")
        if(unit MATCHES "@")
            set(suffix -%i)
        endif()
        install(CODE "
            set(BIN \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\")
            set(SUFFIX \"${suffix}\")
            configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/systemd/${source}.service.in\"
                           \"${CMAKE_CURRENT_BINARY_DIR}/${unit}.service\" @ONLY)" COMPONENT server)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${unit}.service
                DESTINATION lib/systemd/system COMPONENT server)
    endforeach()
    install(FILES systemd/witchspace.sysusers RENAME witchspace.conf
            DESTINATION lib/sysusers.d COMPONENT server)
endif()
install(CODE "execute_process(COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/manual.sh\"
                  \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/doc/witchspace\")"
        COMPONENT server)
set(WITCHSPACE_INSTALL_SITE "" CACHE PATH "A folder to install that holds the browser client, as web/")
if(WITCHSPACE_INSTALL_SITE)
    install(DIRECTORY ${WITCHSPACE_INSTALL_SITE}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/witchspace
            COMPONENT server)
endif()

# Debian wants a copyright file and a changelog under each package's own name.
set(WITCHSPACE_MAINTAINER "The Witchspace developers <witchspace@example.org>" CACHE STRING
    "Whom the Debian packages name")
function(describe_package package component)
    string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${package})
    file(WRITE ${folder}/changelog "${package} (${PROJECT_VERSION}) stable; urgency=medium\n\n"
         "  * See /usr/share/doc/witchspace/CHANGELOG.md.\n\n -- ${WITCHSPACE_MAINTAINER}  ${date}\n")
    execute_process(COMMAND gzip -9nf ${folder}/changelog)
    set(destination DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${package} COMPONENT ${component})
    install(FILES ${folder}/changelog.gz ${destination})
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright ${destination})
endfunction()
describe_package(witchspace-server server)

if(WITCHSPACE_CLIENT)
    describe_package(witchspace client)
    ship(witchspace client 6 "trade and fight among the stars")
    install(FILES desktop/witchspace.desktop
            DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
    install(FILES desktop/witchspace.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${WITCHSPACE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Networked space trading and combat, after Elite")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc) # `games` would move the programs to /usr/games
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME witchspace-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, its administration tool and the directory.")
# libwebsockets loads this at run time, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS libwebsockets-evlib-uv)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst
                                              ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME witchspace)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game: trade and fight among the stars, alone or with friends.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "witchspace-server (= ${PROJECT_VERSION}), fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-symbola, fonts-wqy-microhei")
include(CPack)
