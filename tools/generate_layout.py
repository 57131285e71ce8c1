"""Record the numbers of one TensorRT release, from its SDK headers, in headers/layouts/.

Clang parses the headers. Only slots, enum values and sizes are written. Each line of a table is
a class or an enum followed by name=number pairs.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import Cursor, CursorKind, Diagnostic, Index, TypeKind

ROOT = Path(__file__).resolve().parent.parent
ENUMS = """
    BuilderFlag ComputeCapability DataType DynamicShapesKernelSpecializationStrategy
    EngineInvalidityDiagnostics EngineStat EngineValidity ExecutionContextAllocationStrategy
    LayerType MemoryPoolType NetworkDefinitionCreationFlag OnnxParserFlag OptProfileSelector
    TensorFormat TensorIOMode TensorLocation
""".split()  # noqa: SIM905

# The little that NVIDIA's headers need of the C++ library and of CUDA, so that neither is needed.
PRELUDE = """
typedef __SIZE_TYPE__ size_t;
typedef __INT8_TYPE__ int8_t; typedef __UINT8_TYPE__ uint8_t;
typedef __INT16_TYPE__ int16_t; typedef __UINT16_TYPE__ uint16_t;
typedef __INT32_TYPE__ int32_t; typedef __UINT32_TYPE__ uint32_t;
typedef __INT64_TYPE__ int64_t; typedef __UINT64_TYPE__ uint64_t;
typedef struct Stream* cudaStream_t; typedef struct Event* cudaEvent_t;
#define UINT64_MAX __UINT64_MAX__
namespace std {
struct exception { char const* what() const; };
using ::size_t;
template <class T> class vector;
template <class A, class B> struct pair;
}
#include "NvOnnxParser.h"
enum class Version { kMAJOR = NV_TENSORRT_MAJOR, kMINOR = NV_TENSORRT_MINOR };
"""
STUBS = ("cstddef", "cstdint", "stddef.h", "string", "vector", "cuda_runtime_api.h")


def definitions(folder: Path) -> dict[str, Cursor]:
    """Every class and enum that the headers define, by name."""
    arguments = ["-xc++", "-std=c++17", "-nostdinc", "--target=x86_64-linux-gnu", "-I/stubs"]
    files = [("sdk.cpp", PRELUDE), *((f"/stubs/{name}", "") for name in STUBS)]
    unit = Index.create().parse("sdk.cpp", [*arguments, f"-I{folder}"], files)
    errors = [str(each) for each in unit.diagnostics if each.severity >= Diagnostic.Error]
    if errors:
        sys.exit("\n".join(errors))

    def walk(scope: Cursor) -> Iterator[Cursor]:
        for child in scope.get_children():
            if child.kind == CursorKind.NAMESPACE:
                yield from walk(child)
            elif child.kind.is_declaration() and child.is_definition():
                yield child

    found: dict[str, Cursor] = {}
    for cursor in walk(unit.cursor):
        found.setdefault(cursor.spelling, cursor)
    return found


def resolve(cursor: Cursor) -> Cursor:
    """The class behind an alias or a base specifier."""
    return cursor.type.get_canonical().get_declaration()


def vtable(cursor: Cursor) -> list[tuple[str, str]]:
    """A class's virtual table under the Itanium C++ ABI, as (name, signature) in slot order."""
    members = list(resolve(cursor).get_children())
    bases = [member for member in members if member.kind == CursorKind.CXX_BASE_SPECIFIER]
    if len(bases) > 1:
        sys.exit(f"{cursor.spelling} has several bases; the shim cannot call it")
    slots = vtable(bases[0]) if bases else []
    for member in members:
        if member.kind == CursorKind.DESTRUCTOR and member.is_virtual_method():
            added = [("destruct", ""), ("delete", "")]
        elif member.kind == CursorKind.CXX_METHOD and member.is_virtual_method():
            types = [each.type.get_canonical().spelling for each in member.get_arguments()]
            added = [(member.spelling, f"{types} {member.is_const_method()}")]
        else:
            continue
        slots += [slot for slot in added if slot not in slots]  # an override keeps its slot
    return slots


def wanted_methods() -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = {}
    header = (ROOT / "headers" / "trtshim.h").read_text()
    for owner, name in re.findall(r"^ +TRTSHIM_([IV][A-Za-z]+)_(\w+),", header, re.MULTILINE):
        wanted.setdefault(owner, []).append(name)
    return wanted


def check_assumptions(found: dict[str, Cursor], owners: list[str]) -> None:
    """Stop if the release breaks a layout rule that the shim has built in."""
    for owner in owners:
        if owner.startswith("V"):
            fields = found[f"I{owner[1:]}"].type.get_canonical().get_fields()
            offsets = [field.get_field_offsetof() for field in fields]
            word = 2 if owner == "VConstantLayer" else 1
            if offsets[:1] != [64 * word]:
                sys.exit(f"I{owner[1:]} does not point to its implementation in word {word}")
    for name, size in (("Weights", 24), ("InterfaceInfo", 16)):
        if name in found and found[name].type.get_size() != size:
            sys.exit(f"{name} is no longer {size} bytes")


def enum_values(cursor: Cursor) -> dict[str, int]:
    members = [m for m in cursor.get_children() if m.kind == CursorKind.ENUM_CONSTANT_DECL]
    return {member.spelling[1:]: member.enum_value for member in members}


def layout(found: dict[str, Cursor]) -> dict[str, dict[str, int]]:
    wanted = {owner: names for owner, names in wanted_methods().items() if owner in found}
    check_assumptions(found, list(wanted))
    profile = {m.spelling: m for m in found["VOptimizationProfile"].get_children()}
    dims_argument = list(profile["setDimensions"].get_arguments())[-1].type
    table = {
        "Dims": {
            "size": found["Dims"].type.get_size(),
            "by_value": int(dims_argument.kind != TypeKind.LVALUEREFERENCE),
        }
    }
    for owner, names in wanted.items():
        order = [name for name, _ in vtable(found[owner])]
        table[owner] = {name: order.index(name) for name in names if name in order}
    table.update({name: enum_values(found[name]) for name in ENUMS if name in found})
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="the folder with NvInfer.h and NvOnnxParser.h")
    found = definitions(parser.parse_args().include)
    version = enum_values(found["Version"])
    product = "rtx" if "ComputeCapability" in found else "tensorrt"
    target = ROOT / "headers" / "layouts" / f"{product}-{version['MAJOR']}.{version['MINOR']}.txt"
    lines = [
        " ".join([name, *(f"{key}={value}" for key, value in row.items())])
        for name, row in layout(found).items()
    ]
    target.write_text("\n".join(lines) + "\n")
    print(f"wrote {target.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
