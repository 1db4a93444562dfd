@echo off
rem Double-click to {command}. The window stays open if something is wrong.
setlocal
pushd "%~dp0"
set "ENFILADE=enfilade"
if exist "enfilade.exe" set "ENFILADE=.\enfilade.exe"
"%ENFILADE%" {command} %*
set "STATUS=%errorlevel%"
if "%STATUS%"=="9009" echo Put enfilade.exe beside this script, or on the PATH.
popd
if "%STATUS%"=="0" (timeout /t 3 2>nul) else pause
exit /b %STATUS%
