# `cmake --install`, and two Debian packages from `cpack`: the server's, which needs no SDL, and the
# client's, which depends on it for solo and hosted games.
include(GNUInstallDirs)
find_program(HELP2MAN help2man)

# Installs a program with a manual page, which is made from its --help.
function(ship program component section summary)
    install(TARGETS ${program} COMPONENT ${component})
    if(NOT HELP2MAN)
        return()
    endif()
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.${section})
    add_custom_command(OUTPUT ${page} DEPENDS ${program} VERBATIM
        COMMAND ${HELP2MAN} --no-info --section=${section} --name=${summary} --source=Witchspace
                --output=${page} $<TARGET_FILE:${program}>)
    add_custom_target(manual-${program} ALL DEPENDS ${page})
    add_dependencies(programs manual-${program})
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} COMPONENT ${component})
endfunction()

if(WITCHSPACE_SERVER)
    ship(witchspace-server server 6 "host a game of Witchspace")
    ship(witchspace-ctl server 6 "administer a Witchspace server")
    ship(witchspace-directory server 6 "list Witchspace servers and introduce players to them")

    # The units name the prefix that is installed to, which `cpack` and `--prefix` may yet change.
    foreach(unit witchspace-server witchspace-directory)
        install(CODE "
            set(BIN \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\")
            configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/systemd/${unit}.service.in\"
                           \"${CMAKE_CURRENT_BINARY_DIR}/${unit}.service\" @ONLY)" COMPONENT server)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${unit}.service
                DESTINATION lib/systemd/system COMPONENT server)
    endforeach()
    install(FILES systemd/witchspace.sysusers RENAME witchspace.conf
            DESTINATION lib/sysusers.d COMPONENT server)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/witchspace
        COMPONENT server)
install(FILES witchspace.ini ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/witchspace COMPONENT server)

if(WITCHSPACE_CLIENT)
    ship(witchspace client 6 "trade and fight among the stars")
    install(FILES desktop/witchspace.desktop
            DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
    install(FILES desktop/witchspace.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Witchspace developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Networked space trading and combat, after Elite")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME witchspace-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, its administration tool and the directory.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst
                                              ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME witchspace)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "witchspace-server (= ${PROJECT_VERSION}), fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-symbola, fonts-wqy-microhei")
include(CPack)
