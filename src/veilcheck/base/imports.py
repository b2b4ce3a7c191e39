"""The user's own modules that a Python file imports, found without running any of them."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_IMPORT_CALLS = ("import_module", "__import__")


def imported_files(source: Path) -> list[Path]:
    """The files that `source` imports, directly or through each other. Installed packages are left out."""
    found = [source]
    for file in found:
        for module in _imports(file):
            for imported in _files_of(module, file):
                if imported not in found:
                    found.append(imported)
    return found[1:]


def _imports(file: Path) -> Iterator[str]:
    """Every name that may be a module, wherever in the file it is imported. A relative one starts with its dots."""
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # Importing the file will say what is wrong with it.
        return
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                package = "." * level + (f"{module}." if module else "")
                yield from (package + alias.name for alias in names)
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called), [ast.Constant(str(name)), *_]):
                if called in _IMPORT_CALLS:
                    yield name


def _files_of(module: str, importer: Path) -> Iterator[Path]:
    """The module's file, and that of each package on the way to it."""
    parts = module.lstrip(".").split(".")
    if level := len(module) - len(module.lstrip(".")):
        folders = list(importer.parents[level - 1 : level])
        yield from (file for folder in folders if (file := folder / "__init__.py").is_file())
    elif parts[0] in sys.stdlib_module_names or parts[0] == "veilcheck":
        return
    else:
        folders = [*_folders_above(importer, parts[0]), *_homes(parts[0])]
    for folder in folders:
        for depth in range(1, len(parts) + 1):
            stem = folder.joinpath(*parts[:depth])
            yield from (file for file in (Path(f"{stem}.py"), stem / "__init__.py") if file.is_file())


def _folders_above(importer: Path, package: str) -> Iterator[Path]:
    """Any of them may be on the path when the file runs. An installed plug-in counts with its own package alone."""
    for folder in importer.parents:
        if not _is_installed(folder) or importer.is_relative_to(folder / package):
            yield folder


def _homes(package: str) -> Iterator[Path]:
    """Where Python finds a package that is on PYTHONPATH, or installed as editable."""
    with suppress(ImportError, ValueError):
        if spec := importlib.util.find_spec(package):
            places = map(Path, spec.submodule_search_locations or filter(None, [spec.origin]))
            yield from (place.parent for place in places if not _is_installed(place))


def _is_installed(path: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
