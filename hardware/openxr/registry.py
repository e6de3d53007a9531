"""Finds the active runtime's manifest where the Khronos loader would, without loading either."""

import os
import platform
import sys
from pathlib import Path

HOW_TO_CHANGE = (
    "To change runtime, use the OpenXR page of SteamVR's or Meta's settings, or XR_RUNTIME_JSON."
)


def active_manifest() -> Path | None:
    if chosen := os.environ.get("XR_RUNTIME_JSON"):
        return Path(chosen)
    if sys.platform == "win32":
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\Khronos\OpenXR\1") as key:
                return Path(winreg.QueryValueEx(key, "ActiveRuntime")[0])
        except OSError:
            return None
    folders = (
        os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"),
        *(os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":"),
        *("/usr/local/etc", "/etc"),
    )
    for folder in folders:
        for name in (f"active_runtime.{platform.machine()}.json", "active_runtime.json"):
            if os.path.exists(path := Path(folder, "openxr", "1", name)):
                return path.resolve()
    return None
