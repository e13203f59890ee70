@echo off
rem launch.py does the work, here and for ./run on Linux and macOS.
setlocal
set "launcher=python"
where py >nul 2>nul && set "launcher=py -3"
if defined PYTHON set launcher="%PYTHON%"
if exist "%~dp0.venv\installed.toml" "%~dp0.venv\Scripts\python.exe" -c "" 2>nul && set launcher="%~dp0.venv\Scripts\python.exe"
%launcher% "%~dp0launch.py" %*
exit /b %errorlevel%
