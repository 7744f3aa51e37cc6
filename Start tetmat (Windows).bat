@echo off
rem Double-click to start tetmat. This has not been tried on Windows.
chcp 65001 >nul
cd /d "%~dp0"

if not exist run.py (
    echo Extract the whole ZIP file first, then double-click this file in the new folder.
    echo Hãy giải nén toàn bộ tệp ZIP, rồi bấm đúp vào tệp này trong thư mục mới.
    goto wait
)

rem Each is asked for its version: a bare "python" may be only a signpost to the Microsoft Store.
for %%P in ("py -3.13" "py -3.14" "py -3.12" "py -3.11" "python") do (
    %%~P -c "import sys; sys.exit(sys.version_info[:2] < (3, 11))" >nul 2>&1 && (
        set "PYTHON=%%~P"
        goto start
    )
)

echo tetmat needs Python. Install Python 3.13 from the page that opens, then double-click this file again.
echo tetmat cần Python. Hãy cài Python 3.13 từ trang vừa mở, rồi bấm đúp lại vào tệp này.
start "" "https://www.python.org/downloads/windows/"
goto wait

:start
%PYTHON% run.py %* && exit /b

:wait
pause
