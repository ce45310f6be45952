@echo off
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Kiln.exe" "%~dp0..\resources\app\out\main\cli.js" %*
exit /b %errorlevel%
