; Installs for one user, so it needs no administrator. deploy/package.sh defines VERSION, FILES (the
; folder to install), ICON and OUTPUT. Profiles and saved games are in %APPDATA%, and are never removed.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "Witchspace ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Witchspace"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Witchspace"
!define LINK_KEY "Software\Classes\witchspace"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\witchspace.exe"
!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Witchspace.lnk" "$INSTDIR\witchspace.exe"

    ; The two dashes keep anything in a link from being read as an option.
    WriteRegStr HKCU "${LINK_KEY}" "" "URL:Witchspace game"
    WriteRegStr HKCU "${LINK_KEY}" "URL Protocol" ""
    WriteRegStr HKCU "${LINK_KEY}\DefaultIcon" "" '"$INSTDIR\witchspace.exe",0'
    WriteRegStr HKCU "${LINK_KEY}\shell\open\command" "" '"$INSTDIR\witchspace.exe" -- "%1"'

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Witchspace
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\witchspace.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Only what was installed is removed, in case somebody keeps files of their own in the folder.
Section Uninstall
    Delete "$SMPROGRAMS\Witchspace.lnk"
    DeleteRegKey HKCU "${LINK_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    Delete "$INSTDIR\witchspace*.exe"
    Delete "$INSTDIR\uninstall.exe"
    Delete "$INSTDIR\certificates.pem"
    Delete "$INSTDIR\LICENSE.txt"
    RMDir /r "$INSTDIR\docs"
    RMDir /r "$INSTDIR\fonts"
    RMDir /r "$INSTDIR\licences"
    RMDir /r "$INSTDIR\web"
    RMDir "$INSTDIR"
SectionEnd
