"""Makes pyopenxr importable on a Windows that has no Visual Studio.

On import it loads XrApiLayer_python.dll, which 1.1.6501 ships as a debug build that needs Visual
Studio's own C runtime. Only API layers written in Python use it, and Gambol has none.
"""

import sys
from types import ModuleType

_LOADS_THE_LAYER = "xr.api_layer.raw_functions"


def leave_out_python_layers() -> None:
    """Call this before the first `import xr`."""
    stand_in = ModuleType(_LOADS_THE_LAYER)
    vars(stand_in)["insertXrApiLayer"] = None
    sys.modules.setdefault(_LOADS_THE_LAYER, stand_in)
