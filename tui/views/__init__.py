"""The main screen's tabs. Each `View` with a `KEY`, in any module here, is one."""

from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import iter_modules

from ppiscope.tui.views.base import View


def _find_views() -> list[type[View]]:
    views = set()
    for module_info in iter_modules(__path__):
        module = import_module(f"{__name__}.{module_info.name}")
        for _, member in getmembers(module, isclass):
            if issubclass(member, View) and hasattr(member, "KEY"):
                views.add(member)
    return sorted(views, key=lambda view: view.KEY)


VIEWS = _find_views()
