; Installs Mosaic for one user. "pack" defines VERSION, FILES, KILOBYTES, ICON, CLASHES, REMOVALS and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Mosaic"
!define CLASSES "Software\Classes"
!define PROJECT "Mosaic.Project"
!define APP "$INSTDIR\bin\mosaic-gui.exe"

Name Mosaic
OutFile "${OUTPUT}"
BrandingText "Mosaic ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Mosaic"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Mosaic
VIAddVersionKey FileDescription "Mosaic's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Mosaic project. GNU General Public License, version 3 or later."

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${APP}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Spanish
LangString project ${LANG_ENGLISH} "Mosaic project"
LangString project ${LANG_FRENCH} "Projet Mosaic"
LangString project ${LANG_GERMAN} "Mosaic-Projekt"
LangString project ${LANG_SPANISH} "Proyecto de Mosaic"
LangString running ${LANG_ENGLISH} "Mosaic is running. Close it, and try again."
LangString running ${LANG_FRENCH} "Mosaic est ouvert. Fermez-le, puis réessayez."
LangString running ${LANG_GERMAN} "Mosaic läuft noch. Schließen Sie es und versuchen Sie es erneut."
LangString running ${LANG_SPANISH} "Mosaic está abierto. Ciérrelo y vuelva a intentarlo."
LangString old ${LANG_ENGLISH} "Mosaic needs Windows 10, version 1903, or later."
LangString old ${LANG_FRENCH} "Mosaic nécessite Windows 10, version 1903, ou plus récent."
LangString old ${LANG_GERMAN} "Mosaic braucht Windows 10, Version 1903, oder neuer."
LangString old ${LANG_SPANISH} "Mosaic necesita Windows 10, versión 1903, o posterior."
LangString taken ${LANG_ENGLISH} "$INSTDIR holds files that Mosaic would replace. Choose an empty folder."
LangString taken ${LANG_FRENCH} "$INSTDIR contient des fichiers que Mosaic remplacerait. Choisissez un dossier vide."
LangString taken ${LANG_GERMAN} "$INSTDIR enthält Dateien, die Mosaic ersetzen würde. Wählen Sie einen leeren Ordner."
LangString taken ${LANG_SPANISH} "$INSTDIR contiene archivos que Mosaic reemplazaría. Elija una carpeta vacía."
LangString locked ${LANG_ENGLISH} "$INSTDIR cannot be written. Choose a folder of your own."
LangString locked ${LANG_FRENCH} "Impossible d’écrire dans $INSTDIR. Choisissez un de vos dossiers."
LangString locked ${LANG_GERMAN} "In $INSTDIR kann nicht geschrieben werden. Wählen Sie einen eigenen Ordner."
LangString locked ${LANG_SPANISH} "No se puede escribir en $INSTDIR. Elija una carpeta suya."

!macro Refuse message
  MessageBox MB_ICONSTOP "${message}" /SD IDOK
  Abort
!macroend

!macro RefuseIfTaken name
  ${If} ${FileExists} "$INSTDIR\${name}"
    !insertmacro Refuse "$(taken)"
  ${EndIf}
!macroend

; Every program loads GLib, and a library that is loaded cannot be opened for writing.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "$INSTDIR\bin\libglib-2.0-0.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\bin\libglib-2.0-0.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(running)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro TellExplorerOfFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  ; Earlier versions ignore the manifest's UTF-8 code page.
  ${IfNot} ${AtLeastBuild} 18362
    !insertmacro Refuse "$(old)"
  ${EndIf}
  !insertmacro WaitUntilClosed

  ${IfNot} ${FileExists} "$INSTDIR\uninstall.exe"
  ${OrIfNot} ${FileExists} "$INSTDIR\bin\mosaic-gui.exe"
    !include "${CLASHES}"
    !insertmacro RefuseIfTaken uninstall.exe
  ${EndIf}
  CreateDirectory $INSTDIR
  ClearErrors
  GetTempFileName $0 $INSTDIR
  ${If} ${Errors}
    !insertmacro Refuse "$(locked)"
  ${EndIf}
  Delete $0

  ; Only an earlier version's own uninstaller knows its files.
  ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\uninstall.exe"
    ExecWait '"$0\uninstall.exe" /S /UPGRADE _?=$0' $1
    ${If} $1 != 0
      Abort "$(running)"
    ${EndIf}
    Delete "$0\uninstall.exe"
    RMDir $0
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Mosaic.lnk" "${APP}"

  WriteRegStr HKCU "${CLASSES}\.mosaic" "" "${PROJECT}"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}" "" "$(project)"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}\shell\open\command" "" '"${APP}" "%1"'
  !insertmacro TellExplorerOfFileTypes

  WriteRegStr HKCU "${ENTRY}" DisplayName Mosaic
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${APP},0"
  WriteRegStr HKCU "${ENTRY}" Publisher "The Mosaic project"
  WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Mosaic.lnk"

  ; Another program may have taken the suffix since.
  ReadRegStr $0 HKCU "${CLASSES}\.mosaic" ""
  ${If} $0 == "${PROJECT}"
    DeleteRegKey HKCU "${CLASSES}\.mosaic"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${PROJECT}"
  !insertmacro TellExplorerOfFileTypes
  DeleteRegKey HKCU "${ENTRY}"

  ; An upgrade keeps the caches and the preferences. Unsaved work and what is known of libraries always stay.
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /UPGRADE $1
  ${If} ${Errors}
    DeleteRegKey HKCU "Software\GSettings\app\mosaic"
    DeleteRegKey /ifempty HKCU "Software\GSettings\app"
    DeleteRegKey /ifempty HKCU "Software\GSettings"
    RMDir /r "$INTERNET_CACHE\mosaic"
    RMDir /r "$LOCALAPPDATA\mosaic\fonts"
    RMDir "$LOCALAPPDATA\mosaic\unsaved"
    RMDir "$LOCALAPPDATA\mosaic"
  ${EndIf}
SectionEnd
