"""STEP files in millimetres, whose bytes follow from the model alone."""

import re
from io import BytesIO

import cadquery as cq
from OCP.Interface import Interface_Static
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer

_TRANSLATOR = re.compile(rb"'Open CASCADE STEP translator [^']*'")
_FILE_NAME = re.compile(rb"FILE_NAME\(\s*'[^']*',\s*'[^']*'")


def step_of(solid: cq.Shape, name: str) -> bytes:
    writer = STEPControl_Writer()
    Interface_Static.SetCVal_s("write.step.unit", "MM")
    # Curves in the parameters of each face would double the file, and readers work them out anyway.
    Interface_Static.SetIVal_s("write.surfacecurve.mode", 0)
    writer.Transfer(solid.wrapped, STEPControl_AsIs)
    written = BytesIO()
    writer.WriteStream(written)
    return steady(written.getvalue(), name)


def steady(step: bytes, name: str) -> bytes:
    """The file with the name in place of Open CASCADE's running numbers, and without the time."""
    text = b"'" + _escaped(name) + b"'"
    step = _FILE_NAME.sub(lambda _: b"FILE_NAME(" + text + b",'2000-01-01T00:00:00'", step, count=1)
    return _TRANSLATOR.sub(lambda _: text, step)


def _escaped(text: str) -> bytes:
    """As ISO 10303-21 spells a string."""

    def spelled(character: str) -> str:
        if " " <= character <= "~":
            return character * (2 if character in "'\\" else 1)
        code = ord(character)
        return f"\\X2\\{code:04X}\\X0\\" if code <= 0xFFFF else f"\\X4\\{code:08X}\\X0\\"

    return "".join(map(spelled, text)).encode("ascii")
