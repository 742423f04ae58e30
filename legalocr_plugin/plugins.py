"""Find the plugins, and call their hooks."""

import logging
from functools import cache

import pluggy

from legalocr_plugin import builtin, engines, hookspecs
from legalocr_plugin.hookspecs import Additions, Content, Exporter

log = logging.getLogger(__name__)


@cache
def plugin_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("legalocr")
    manager.add_hookspecs(hookspecs)
    # pluggy calls the last registered first, so a court's plugins come before these.
    for plugin in (*engines.PLUGINS, *builtin.PLUGINS):
        manager.register(plugin)
    manager.load_setuptools_entrypoints("legalocr")
    return manager


def exporters() -> dict[str, Exporter]:
    """By name. A court's exporter replaces a built-in one of the same name."""
    offered = reversed(plugin_manager().hook.legalocr_exporters())
    return {exporter.name: exporter for group in offered for exporter in group}


def additions(content: Content) -> list[Additions]:
    """What each consumer hook asks for. One that fails is logged, and costs the others nothing."""
    manager, results = plugin_manager(), []
    plugins = [hook.plugin for hook in manager.hook.legalocr_consumed.get_hookimpls()]
    for plugin in plugins:
        alone = manager.subset_hook_caller(
            "legalocr_consumed", [other for other in plugins if other is not plugin]
        )
        try:
            results += [_checked(result) for result in alone(content=content)]
        except Exception:
            log.exception("The hook of %s failed on %s", manager.get_name(plugin), content.title)
    return results


def _checked(result: object) -> Additions:
    if not isinstance(result, Additions) or isinstance(result.notes, str) or isinstance(result.tags, str):
        raise TypeError("legalocr_consumed must return None, or Additions with lists of notes and tags")
    return result
