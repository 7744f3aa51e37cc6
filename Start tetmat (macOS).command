#!/bin/sh
# Double-click to start tetmat. This has not been tried on a Mac.
cd "$(dirname "$0")" || exit 1

# Never plain "python3": on a Mac without Python that asks to install Apple's developer tools, whose own is too old.
# 3.13 comes first because Intel Macs cannot use 3.14.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
for python in python3.13 python3.12 python3.11 python3.14; do
    if command -v "$python" >/dev/null; then
        exec "$python" run.py "$@"
    fi
done

echo "tetmat needs Python. Install Python 3.13 from the page that opens, then double-click this file again."
echo "tetmat cần Python. Hãy cài Python 3.13 từ trang vừa mở, rồi bấm đúp lại vào tệp này."
open "https://www.python.org/downloads/macos/"
exit 1
