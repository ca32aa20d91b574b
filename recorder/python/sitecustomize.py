"""Python imports this as it starts, since `fftcompare record` puts its folder in PYTHONPATH. It
then steps aside for any module of the same name. Every version of Python must be able to run it."""
import os
import sys

folder = os.path.dirname(os.path.abspath(__file__))
if sys.hexversion >= 0x03070000:
    try:
        __import__("fftcompare_recorder").start()
    except (ImportError, AttributeError):  # there is no ctypes, or the recorder is not preloaded
        pass
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]
ours = sys.modules.pop("sitecustomize")
try:
    __import__("sitecustomize")
except ImportError:
    sys.modules["sitecustomize"] = ours
