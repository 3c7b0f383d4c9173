"""Joins a script and the modules that it imports into one text.

An exported file and a Streamlit component each take a single script, and users have no Node to build one with.
Each module becomes a function, so it keeps its own scope.
"""

import re
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import \{([\w\s,]+)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:(?:async )?function|class|const) (\w+))", re.MULTILINE)
_DEFAULT_EXPORT = re.compile(r"^export default ", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_TYPE_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


@cache
def bundled_script(entry: Path) -> str:
    """A JavaScript expression whose value holds the module's exports."""
    modules: dict[Path, str] = {}
    last = _add_module(entry.resolve(), modules, importers=())
    return "(() => {\n'use strict';\n" + "".join(modules.values()) + f"return {last};\n}})()"


@cache
def bundled_styles(*files: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _add_module(file: Path, modules: dict[Path, str], importers: tuple[Path, ...]) -> str:
    """Adds a module after those that it needs. Returns the name of the constant that holds its exports."""
    if file in importers:
        raise ValueError(f"{file.name} imports itself, through {importers[-1].name}")

    def linked(statement: re.Match[str]) -> str:
        names, target = statement.groups()
        exports = _add_module((file.parent / target).resolve(), modules, (*importers, file))
        return "const {" + re.sub(r"\s+as\s+", ": ", names) + f"}} = {exports};"

    if file not in modules:
        source = _TYPE_COMMENT.sub("", file.read_text(encoding="utf-8"))
        body = _returning_exports(_IMPORT.sub(linked, source))
        if statement := _OTHER_FORM.search(body):
            raise ValueError(f"{file.name} has a statement that cannot be bundled: {statement[0]}")
        modules[file] = f"const module{len(modules)} = (() => {{\n{body}}})();\n"
    return f"module{list(modules).index(file)}"


def _returning_exports(source: str) -> str:
    names = [name for _, name in _EXPORT.findall(source)]
    source = _EXPORT.sub(r"\1", source)
    source, has_default = _DEFAULT_EXPORT.subn("const defaultExport = ", source)
    if has_default:
        names.append("default: defaultExport")
    return f"{source}return {{ {', '.join(names)} }};\n"
