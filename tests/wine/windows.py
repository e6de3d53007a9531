"""A 64-bit Windows Python with Gambol's pins, under Wine. See docs/wine.md.

python -m tests.wine.windows FOLDER [ARGUMENTS]    sets FOLDER up, then runs that Python
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON = "3.11"
PINS = (ROOT / "requirements.txt", ROOT / "requirements-dev.txt")
COMPILER = "x86_64-w64-mingw32-gcc"
PROGRAMS = ("wine", COMPILER, "micromamba", "uv")
# No Mono or Gecko installer; and Microsoft's C library, since numpy crashes on Wine 8's.
OVERRIDES = "mscoree=;mshtml=;ucrtbase=n,b"
OPENXR_KEY = r"HKLM\SOFTWARE\Khronos\OpenXR\1"


class Wine:
    compiler, library = COMPILER, "shim.dll"

    def __init__(self, folder):
        self.folder = Path(folder).resolve()
        self._active = None  # OpenXR runtime

    def set_up(self):
        """Does only what has not been done."""
        if missing := [name for name in PROGRAMS if not shutil.which(name)]:
            raise SystemExit(f"Not installed: {', '.join(missing)}. See docs/wine.md.")
        python, site = self.folder / "python", self.folder / "site"
        if not (python / "python.exe").exists():
            create = "micromamba create -qy --platform win-64 --override-channels -c conda-forge"
            subprocess.run([*create.split(), "-p", python, f"python={PYTHON}"], check=True)
        pins, installed = b"".join(each.read_bytes() for each in PINS), self.folder / "pins"
        if not installed.exists() or installed.read_bytes() != pins:
            install = "uv pip install -q --python-platform windows --only-binary :all:"
            files = [f"--requirement={each}" for each in PINS]
            where = ["--python-version", PYTHON, "--target", site]
            subprocess.run([*install.split(), *where, *files], check=True)
            installed.write_bytes(pins)
        if not (self.folder / "prefix" / "system.reg").exists():
            _, env = self.python(os.environ | {"DISPLAY": ""})
            subprocess.run(["wine", "wineboot", "--init"], env=env, check=True)
        library = self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            source = Path(__file__).with_name("process_prng.c")
            subprocess.run([COMPILER, "-shared", "-o", library, source, "-ladvapi32"], check=True)
        return self

    def path(self, path):
        return "Z:" + str(Path(path).absolute()).replace("/", "\\")

    def python(self, env):
        """The command, and the environment to run it in."""
        python = self.folder / "python"
        ours = {
            "WINEPREFIX": str(self.folder / "prefix"),
            "WINEDEBUG": env.get("WINEDEBUG", "-all"),
            "WINEDLLOVERRIDES": OVERRIDES,
            "WINEPATH": f"{self.path(python)};{self.path(python / 'Library' / 'bin')}",
            "PYTHONPATH": f"{self.path(ROOT)};{self.path(self.folder / 'site')}",
        }
        if "GAMBOL_HOME" in env:
            ours["GAMBOL_HOME"] = self.path(env["GAMBOL_HOME"])
        env = {**env, **ours}
        if manifest := env.pop("XR_RUNTIME_JSON", None):
            self._activate(manifest, env)
        return ["wine", str(python / "python.exe")], env

    def _activate(self, manifest, env):
        """To the OpenXR loader Wine's user is an administrator, so it reads only the registry."""
        if manifest == self._active:
            return
        layers = self.folder / "site/xr/api_layer/windows_x86_64"
        layer = self.path(layers / "XrApiLayer_core_validation.json")
        for key, name, kind, value in (
            (OPENXR_KEY, "ActiveRuntime", "REG_SZ", manifest),
            (rf"{OPENXR_KEY}\ApiLayers\Explicit", layer, "REG_DWORD", "0"),
        ):
            command = ["wine", "reg", "add", key, "/f", "/v", name, "/t", kind, "/d", value]
            subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
        self._active = manifest


def main(folder, *arguments):
    python, env = Wine(folder).set_up().python(os.environ)
    if not arguments:
        return 0
    # Under Wine 8, Python cannot start if its output is a file.
    relay = not (sys.stdout.isatty() and sys.stderr.isatty())
    result = subprocess.run([*python, *arguments], env=env, capture_output=relay)
    sys.stdout.buffer.write(result.stdout or b"")
    sys.stderr.buffer.write(result.stderr or b"")
    return result.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
